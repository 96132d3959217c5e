"""Open the listening socket, print its address, and serve the editor until interrupted."""

from __future__ import annotations

import ipaddress
import secrets
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from ...solver.errors import OutputError, UsageError
from ..cleanup import start_independent_process
from ..jobs.outputs import rescue
from ..terminal import console
from .app import create_app
from .guard import is_loopback
from .network import local_addresses
from .phone import print_code
from .server_state import ServerState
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


def addresses_for_a_phone(host: str) -> list[str]:
    """Return where a phone can reach a server that listens on `host`, the likeliest first."""
    if is_loopback(host):
        raise UsageError(f"No phone can reach {host}. With --phone, leave --host out.")
    addresses = local_addresses() if is_loopback(_name_in_url(host).strip("[]")) else [host]
    if not addresses:
        raise UsageError("This computer is on no network. Join the one that the phone is on.")
    return addresses


def run(
    first: Workspace,
    listener: socket.socket,
    host: str,
    open_browser: bool,
    phone_hosts: Sequence[str] = (),
) -> None:
    token, server_state = secrets.token_urlsafe(18), first.server_state
    url, *phone_urls = (
        f"http://{_name_in_url(name)}:{listener.getsockname()[1]}/{token}/"
        for name in (host, *phone_hosts)
    )
    config = uvicorn.Config(
        create_app(first, token, host),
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
    console.say(phone_urls[0] if phone_urls else url)
    if phone_urls:
        server_state.phone_urls = dict(zip(phone_hosts, phone_urls, strict=True))
        print_code(phone_urls[0])
        console.note("Scan the code with a phone that is on the same network as this computer.")
        for other in phone_urls[1:]:
            console.note(f"If it does not open, try {other}")
    if open_browser:  # its request waits in the socket's queue until the server is up
        _open_in_browser(url)
    try:
        uvicorn.Server(config).run([listener])
    finally:
        _rescue_and_list_files(server_state)


def _open_in_browser(url: str) -> None:
    """Open it from another process, so that stopping the editor does not close the browser."""
    program = "import sys, webbrowser; webbrowser.open(sys.argv[1])"
    with suppress(OSError):  # the address has been printed
        start_independent_process([sys.executable, "-P", "-c", program, url])


def _rescue_and_list_files(server_state: ServerState) -> None:
    """Save unsaved corrections elsewhere, then name the documents that were written."""
    for file in [file for file in server_state.files if file.is_at_risk]:
        try:
            path = rescue(file.with_its_picture(), file.name)
            console.warn(f"{file.save_problem} The corrections are in {path}.")
        except OutputError as error:
            console.error(f"{file.save_problem} {error}")
    for path in server_state.written:
        console.note(f"Wrote {path}")


def _name_in_url(host: str) -> str:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        if address.is_unspecified:  # a browser cannot go to 0.0.0.0
            address = ipaddress.ip_address("127.0.0.1" if address.version == 4 else "::1")
        return f"[{address}]" if address.version == 6 else str(address)
    return host
