import shutil
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack

import httpx
import pytest
import uvicorn
from glyph_photo.cli.web.app import create_app
from glyph_photo.cli.web.server_state import ServerState
from glyph_photo.cli.web.workspace import Workspace
from glyph_photo.ocr.options import ReadOptions
from glyph_photo.solver.drawing.options import DrawOptions
from playwright.sync_api import expect, sync_playwright

from tests.cli.misread import save_misread
from tests.cli.web.calls import PETS

PATIENCE_MS = 30_000
# What an iPhone of a few years ago lacks, or gets wrong.
OLD_IOS = """
const { get } = Object.getOwnPropertyDescriptor(PointerEvent.prototype, "pointerType");
Object.defineProperty(PointerEvent.prototype, "pointerType", {
    get() { return this.type === "click" ? "mouse" : get.call(this); },
});
delete HTMLElement.prototype.showPopover;
delete HTMLElement.prototype.hidePopover;
delete Array.prototype.toReversed;
"""
QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on PATH. scripts/test installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)


@pytest.fixture
def visit(browser):
    """Open an address. No page may throw, or ask for anything outside its own address."""
    contexts, faults = [], []

    def open_page(url, script="", **options):
        def check(request):
            if not request.url.startswith((url.partition("#")[0], "data:", "blob:")):
                faults.append(request.url)

        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("request", check)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.add_init_script(script)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def serve(glyph, tmp_path):
    """Start `glyph-photo serve` in `tmp_path`, and give the address that it prints."""
    servers = []

    def start(*arguments):
        server = subprocess.Popen(
            [*glyph.command, "serve", "--no-browser", *map(str, arguments)],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        servers.append(server)
        url = server.stdout.readline().strip()
        assert url, server.stderr.read()
        return url

    start.servers = servers
    yield start
    for server in servers:
        server.send_signal(signal.SIGTERM)
    for server in servers:
        _, errors = server.communicate(timeout=30)
        assert "Traceback" not in errors
        assert server.returncode == 130


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Like `serve`, but in this process. It is on loopback whatever `host` says."""
    monkeypatch.chdir(tmp_path)
    servers = []

    def start(source=None, host="127.0.0.1", phone_urls=()):
        workspace = Workspace(ServerState(ReadOptions(), DrawOptions()))
        workspace.server_state.phone_urls = dict(phone_urls)
        if source:
            workspace.open_path(tmp_path / source, ReadOptions())
        application = create_app(workspace, "token", host)
        servers.append(uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None)))
        listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=servers[-1].run, args=([listener],), daemon=True).start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}/token/"

    yield start
    for server in servers:
        server.should_exit = True


@pytest.fixture
def client(editor, pets):
    """A script's connection to a new editor, or to the one at `url`."""

    def connect(source=pets, host="127.0.0.1", url=None):
        url = url or editor(source, host)
        return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))

    with ExitStack() as stack:
        yield connect


@pytest.fixture
def phone(visit):
    def open_page(url, width=390, height=720, **options):
        size = {"width": width, "height": height}
        return visit(url, OLD_IOS, viewport=size, has_touch=True, is_mobile=True, **options)

    return open_page


@pytest.fixture
def pets(tmp_path):
    (tmp_path / "pets.txt").write_text(PETS)
    return "pets.txt"


@pytest.fixture
def misread(tmp_path):
    return save_misread(tmp_path)
