"""Find the addresses at which a phone may reach this computer. Nothing is sent to find them."""

from __future__ import annotations

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil

# A VPN often takes the default route, but no phone on the Wi-Fi can reach its address.
_VPN_NAME = re.compile(r"^(u?tun|tap|wg|ppp|zt)|vpn|wireguard|tailscale|nordlynx", re.IGNORECASE)
# Containers and virtual machines. A bridge that has the default route is the real network.
_VIRTUAL_NAME = re.compile(r"^(docker|br-|bridge|veth|virbr|vm|vbox)|virtual", re.IGNORECASE)


def local_addresses() -> list[str]:
    """Return the IPv4 addresses of the interfaces that are up, the likeliest first."""
    statuses, default_routes = psutil.net_if_stats(), _default_routes()
    ranks: dict[str, tuple[int, ...]] = {}
    for name, assigned in psutil.net_if_addrs().items():
        status = statuses.get(name)
        if not (status and status.isup):
            continue
        is_vpn = "pointopoint" in status.flags or bool(_VPN_NAME.search(name))
        for text in (entry.address for entry in assigned if entry.family == socket.AF_INET):
            address = IPv4Address(text)
            if address.is_loopback or address.is_link_local:
                continue
            routes = (i for i, fields in enumerate(default_routes) if {name, text} & set(fields))
            route_rank = next(routes, len(default_routes))
            is_virtual, is_home = bool(_VIRTUAL_NAME.search(name)), text.startswith("192.168.")
            ranks[text] = is_vpn, route_rank, is_virtual, not address.is_private, not is_home
    return sorted(ranks, key=ranks.__getitem__)


def _default_routes() -> list[list[str]]:
    """Return the default routes as rows of the routing table, the preferred one first.

    A row names its interface or, on Windows, gives the interface's address.
    """
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            table = Path("/proc/net/route").read_bytes()
            default_route = rb"(?m)^\S+\t0{8}\t(?:\S+\t){5}0{8}\t.*"  # no destination and no mask
        else:
            table = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5).stdout
            default_route = rb"(?m)^(?:default| *0\.0\.0\.0 +0\.0\.0\.0) .*"
        return [row.decode(errors="replace").split() for row in re.findall(default_route, table)]
    return []
