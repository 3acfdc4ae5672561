"""The [oidc] table."""

from app.fields import Strict


class OpenIDConnect(Strict):
    issuer: str
