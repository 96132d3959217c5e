"""`serve --phone` in a network namespace of its own, which no other machine can reach."""

import json
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has namespaces.")

NEW_NAMESPACE = ["unshare", "--map-root-user", "--net"]
GET = """
import httpx, json, sys
response = httpx.get(sys.argv[1], headers=json.loads(sys.argv[2]), trust_env=False, timeout=60)
print(json.dumps([response.status_code, response.text]))
"""


def interface(name, address, state="up", cable="up"):
    """The `ip` commands that make it. The other end of its veth pair stands for the cable."""
    return [
        f"link add {name} type veth peer name to-{name}",
        f"address add {address}/24 dev {name}",
        f"link set to-{name} {cable}",
        f"link set {name} {state}",
    ]


def default_route(name, metric):
    return f"route add default dev {name} metric {metric}"


@pytest.fixture
def serve_on(glyph, tmp_path):
    """Start `serve --phone` in a new namespace, after running these `ip` commands there."""

    def start(*commands):
        script = " && ".join(f"ip {command}" for command in ("link set lo up", *commands))
        script = f'PATH="$PATH:/usr/sbin:/sbin"; {script} && exec "$@"'
        serve = [*glyph.command, "serve", "--no-browser", "--phone"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = [*NEW_NAMESPACE, "sh", "-c", script, "sh", *serve]
        server = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **pipes))
        stack.callback(server.terminate)
        return server

    with ExitStack() as stack:
        yield start


def printed_url(server):
    url = server.stdout.readline().strip()
    assert url, server.stderr.read()
    return url


def get(server, url, **headers):
    """The status and the text of a request that is made inside the server's namespace."""
    enter = ["nsenter", "--target", str(server.pid), "--user", "--net", "--preserve-credentials"]
    command = [*enter, sys.executable, "-c", GET, url, json.dumps(headers)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def scanned(lines):
    """The text of a QR code that a terminal shows in half blocks."""
    rows = [[character in half for character in line] for line in lines for half in ("▀█", "▄█")]
    light = np.pad(np.array(rows[:-1], np.uint8) * 255, 4, constant_values=255)
    detector = cv2.QRCodeDetectorAruco()  # The plain one misses one sound code in a hundred.
    return detector.detectAndDecode(np.kron(light, np.ones((8, 8), np.uint8)))[0]


def test_it_prints_a_code_of_its_address_and_keeps_its_guards(serve_on):
    server = serve_on(*interface("wlan0", "192.168.1.20"))
    url = printed_url(server)
    assert urlsplit(url).hostname == "192.168.1.20"
    first = server.stdout.readline().rstrip("\n")
    rest = [server.stdout.readline().rstrip("\n") for _ in range(len(first) // 2)]
    assert scanned([first, *rest]) == url
    assert get(server, f"{url}phone.svg")[1].count("<svg") == 1
    assert get(server, urlsplit(url)._replace(path="/api/state").geturl())[0] == 403
    for headers in ({"Host": "other.example"}, {"Origin": "http://other.example"}):
        assert get(server, f"{url}api/state", **headers)[0] == 403


def test_the_default_route_comes_first_and_a_vpn_last_and_no_dead_link_at_all(serve_on):
    server = serve_on(
        *interface("tun0", "192.168.9.2"),
        *interface("docker0", "172.17.0.1"),
        *interface("corp", "192.168.7.2"),
        *interface("eth0", "192.168.1.2", state="down"),
        *interface("eth1", "192.168.2.2", cable="down"),
        *interface("eth2", "169.254.3.4"),
        *interface("wwan0", "192.168.8.2"),
        *interface("wlan0", "10.0.0.20"),
        default_route("tun0", 50),
        default_route("wwan0", 700),
        default_route("wlan0", 600),
    )
    url = printed_url(server)
    codes = json.loads(get(server, f"{url}api/state")[1])["phoneCodes"]
    hosts = [code["host"] for code in codes]
    assert hosts == ["10.0.0.20", "192.168.8.2", "192.168.7.2", "172.17.0.1", "192.168.9.2"]
    assert urlsplit(url).hostname == hosts[0]
    assert get(server, url.replace(hosts[0], hosts[1]))[0] == 200


def test_with_no_network_it_says_so(serve_on):
    server = serve_on(*interface("wlan0", "192.168.1.20", state="down"))
    assert "on no network" in server.communicate(timeout=60)[1]
    assert server.returncode == 2
