"""Keep other people, and other sites open in the same browser, away from the editor."""

from __future__ import annotations

import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ipaddress.ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    """Admits a request only under /TOKEN/, with a Host of this server and no foreign Origin."""

    def __init__(self, app: ASGIApp, token: str, host: str) -> None:
        self._app, self._token, self._host = app, token, host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope)
        respond = PlainTextResponse(refusal, status_code=403) if refusal else self._app
        await respond(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_own_host(host):
            return "This server does not answer to that name. Open the address that it printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Requests from other sites are refused."
        given: str = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            return "The token is missing or old. Open the address that glyph-photo serve printed."
        return None

    def _is_own_host(self, host_header: str) -> bool:
        # Any port passes, so that the editor works through a forwarded one.
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if name == self._host or is_loopback(name):
            return True
        if is_loopback(self._host):
            return False
        # DNS rebinding needs a name of the attacker's, so a bare address is safe.
        machine = socket.gethostname().lower()
        return _is_address(name) or name in (machine, f"{machine}.local")
