import shutil
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cli.misread import save_misread

PATIENCE_MS = 30_000
QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Chromium is not on PATH. scripts/test installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)


@pytest.fixture
def visit(browser):
    """Open an address. No page may throw, or ask for anything outside its own address."""
    contexts, faults = [], []

    def open_page(url, **options):
        def check(request):
            if not request.url.startswith((url.partition("#")[0], "data:", "blob:")):
                faults.append(request.url)

        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("request", check)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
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
def misread(tmp_path):
    return save_misread(tmp_path)
