"""How a phone on the same network finds the editor."""

from __future__ import annotations

import io
from ipaddress import IPv4Address

import ifaddr
import segno

from ..terminal import console
from ..terminal.console import Span

# Containers, virtual machines and tunnels, which no phone on the Wi-Fi can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "bridge")
_VIRTUAL_WORDS = ("virtual", "vpn", "hyper-v")  # in Windows's names
_QUIET_ZONE = 2  # modules around the code
_BLACK, _WHITE = 16, 231  # of the 256-colour palette, which no theme changes


def local_addresses() -> list[str]:
    """This machine's, the likeliest first. The system is asked, and nothing is sent."""
    ranked: list[tuple[bool, bool, bool, str]] = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = IPv4Address(text)
            if not (address.is_loopback or address.is_link_local):
                is_home = text.startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_home, text))
    return [text for *_, text in sorted(ranked)]


def print_code(url: str) -> None:
    """White blocks on black, so that it scans on any background."""
    code, text = segno.make(url), io.StringIO()
    if console.can_print("▀▄█"):
        code.terminal(text, border=_QUIET_ZONE, compact=True)
        console.show([Span(line, fg=_WHITE, bg=_BLACK)] for line in text.getvalue().splitlines())
    else:
        code.terminal(text, border=_QUIET_ZONE)
        console.write(text.getvalue())


def code_as_svg(url: str) -> bytes:
    image = io.BytesIO()
    segno.make(url).save(image, kind="svg", border=_QUIET_ZONE, light="white", omitsize=True)
    return image.getvalue()
