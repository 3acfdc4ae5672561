"""oidc-provider-mock, a complete OpenID Connect provider for tests. Run as a script."""

if __name__ == "__main__":
    from authlib.oauth2 import OAuth2Request
    from oidc_provider_mock.__main__ import run

    # The provider still reads these where Authlib kept them before 1.10.
    OAuth2Request.redirect_uri = property(lambda request: request.payload.redirect_uri)
    OAuth2Request.data = property(lambda request: request.payload.data)
    run()
