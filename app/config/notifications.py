"""The [[notifications]] tables."""

from app.fields import Strict


class Notification(Strict):
    url: str
