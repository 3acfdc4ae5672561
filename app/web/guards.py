"""What holds for every request: limits on its size and on concurrent writes, and the browser's security headers."""

import logging
from http import HTTPMethod
from time import perf_counter

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import limits
from app.errors import Busy, TooLarge
from app.web.metrics import REQUEST_SECONDS
from app.web.prefix import API_PREFIX, own_path
from app.web.problems import problem_document

log = logging.getLogger(__name__)

SECURITY_HEADERS = {
    # Plotly sets styles inline, and draws a downloaded PNG through a blob.
    "Content-Security-Policy": "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
READS = ("GET", "HEAD")
SMALL_BODY = 1024**2
BUSY = "too many writes at once; try again shortly"
TOO_LARGE = f"the request body is larger than the limit of {limits.BODY_BYTES // 1024**2} MiB"


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.writes = self.bytes_held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        status, began = 500, perf_counter()

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                for name, value in SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._within_limits(scope, receive, send_with_headers)
        finally:
            _record(scope, status, perf_counter() - began)

    async def _within_limits(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limits.BODY_BYTES:
                raise HTTPException(TooLarge.status, TOO_LARGE)
            return message

        is_write = scope["method"] not in READS
        size = int(Headers(scope=scope).get("content-length", 0))
        if size > limits.BODY_BYTES:
            return await problem_document(TooLarge.status, TOO_LARGE)(scope, receive, send)
        # Parsed, a body takes ten times its size, so large uploads take turns. Small ones never wait for them.
        held = size if size > SMALL_BODY else 0
        if is_write and (self.bytes_held + held > limits.BODY_BYTES or self.writes >= limits.CONCURRENT_WRITES):
            return await problem_document(Busy.status, BUSY)(scope, receive, send)
        self.writes, self.bytes_held = self.writes + is_write, self.bytes_held + held
        try:
            await self.app(scope, receive_within_limit, send)
        finally:
            self.writes, self.bytes_held = self.writes - is_write, self.bytes_held - held


def _record(scope: Scope, status: int, seconds: float) -> None:
    """Counts every request, and logs writes. A query string is never logged: it can hold a sign-in code."""
    method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
    route, actor = _route(scope), scope.get("state", {}).get("actor")
    REQUEST_SECONDS.labels(method, route, status).observe(seconds)
    if method not in READS:
        fields = {"method": method, "route": route, "status": status, "seconds": seconds, "actor": actor and actor.name}
        log.info("%s %s: %s for %s", method, route, status, actor.name if actor else "a visitor", extra=fields)


def _route(scope: Scope) -> str:
    if "route" not in scope:
        return "unmatched"
    # A route's own path lacks the prefix that it was included under.
    is_api = own_path(Request(scope)).startswith(f"{API_PREFIX}/")
    return f"{API_PREFIX if is_api else ''}{scope['route'].path}"
