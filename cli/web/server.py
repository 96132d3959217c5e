"""Listen, say where, and serve the editor until interrupted."""

from __future__ import annotations

import ipaddress
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from ...solver.errors import UsageError
from ..terminal import console
from .app import create_app
from .guard import is_loopback
from .workspace import Workspace


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error


def run(workspace: Workspace, listener: socket.socket, host: str, open_browser: bool) -> None:
    token = secrets.token_urlsafe(18)
    url = f"http://{_name_in_url(host)}:{listener.getsockname()[1]}/{token}/"
    config = uvicorn.Config(
        create_app(workspace, token, host),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    if not is_loopback(host):
        console.warn(
            "Other machines can reach the editor, over plain HTTP. "
            "Anyone who has its address can use it."
        )
    console.note("The editor is at this address. Press Ctrl-C to stop it.")
    console.say(url)
    if open_browser:  # its request waits in the socket's queue until the server is up
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    try:
        uvicorn.Server(config).run([listener])
    finally:
        for path in workspace.saved:
            console.note(f"Wrote {path}")


def _name_in_url(host: str) -> str:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        if address.is_unspecified:  # a browser cannot go to 0.0.0.0
            address = ipaddress.ip_address("127.0.0.1" if address.version == 4 else "::1")
        return f"[{address}]" if address.version == 6 else str(address)
    return host
