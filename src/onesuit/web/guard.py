"""Who may talk to the server: this page, from this address, and with the secret if there is one."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse, RedirectResponse

MAX_REQUEST_BYTES = 200_000
LOOPBACK_NAMES = ("127.0.0.1", "localhost")

_COOKIE = "onesuit-key"
_A_DAY = 24 * 60 * 60
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


@dataclass(frozen=True)
class Guard:
    hosts: tuple[str, ...] = LOOPBACK_NAMES
    secret: str | None = None

    async def check(
        self, request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = self._foreign(request) or self._without_secret(request) or _too_large(request)
        response = response or await proceed(request)
        response.headers.update(_HEADERS)
        return response

    def _foreign(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in self.hosts or not (port.isdecimal() or port == ""):
            return refusal(400, "That is not this server's address.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return refusal(403, "Only onesuit's own page may use this server.")
        return None

    def _without_secret(self, request: Request) -> Response | None:
        if self.secret is None:
            return None
        if self._is_secret(request.query_params.get("key", "")):
            response = RedirectResponse("/", 303)  # So that the secret leaves the address bar.
            response.set_cookie(_COOKIE, self.secret, _A_DAY, httponly=True, samesite="lax")
            return response
        if self._is_secret(request.cookies.get(_COOKIE, "")):
            return None
        message = "Scan the QR code that onesuit serve printed."
        return PlainTextResponse(message, 403) if request.url.path == "/" else refusal(403, message)

    def _is_secret(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), str(self.secret).encode())


def _too_large(request: Request) -> Response | None:
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers:
        return refusal(411, "A request must state its length.")
    if not length.isdecimal() or len(length) > 9 or int(length) > MAX_REQUEST_BYTES:
        return refusal(413, f"A request may have at most {MAX_REQUEST_BYTES:,} bytes.")
    return None
