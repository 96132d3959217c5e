"""An interrupted command leaves no Tesseract running and no temporary file."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests.cli.console import hear_ctrl_c
from tools.generator import print_page, word_search


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    return print_page(word_search(1, 10)).save(tmp_path_factory.mktemp("input") / "page.png")


@contextmanager
def running(command, folder, **variables):
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "GLYPH_PHOTO_TIMEOUT": "90", **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=hear_ctrl_c,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def still_running(pids):
    """Zombies are left out: in a container, nothing may reap an orphan."""
    everything = psutil.process_iter(["status"])
    return [p.pid for p in everything if p.pid in pids and p.info["status"] != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("command", ["solve", "batch", "serve"])
def test_an_interrupt_ends_tesseract_too(
    glyph, tmp_path, picture, stand_in, scratch, command, number
):
    stand_in.hangs()
    arguments = {"solve": [picture], "batch": [picture, "--out", "o"], "serve": ["--no-browser"]}
    with running([*glyph.command, command, *arguments[command]], tmp_path) as process:
        if command == "serve":
            address = process.stdout.readline().strip()
            upload = {"content": picture.read_bytes(), "timeout": 60, "trust_env": False}
            httpx.post(f"{address}api/open?name=page.png", **upload).raise_for_status()
        stand_in.wait_until_started()
        process.send_signal(number)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in errors) == (130, False), errors
    assert (list(scratch.iterdir()), still_running(stand_in.started)) == ([], [])


def test_an_interrupt_while_tesseract_is_being_started(tmp_path, picture, stand_in, scratch):
    """The signal comes when the child exists, and before `Popen` has returned it."""
    stand_in.hangs()
    program = (
        "import os, signal, subprocess, sys\n"
        "start = subprocess.Popen.__init__\n"
        "def start_and_interrupt(self, command, *args, **options):\n"
        "    start(self, command, *args, **options)\n"
        "    if '-l' in command:\n"
        "        print(self.pid, flush=True)\n"
        "        os.kill(os.getpid(), signal.SIGTERM)\n"
        "subprocess.Popen.__init__ = start_and_interrupt\n"
        "from glyph_photo.cli.main import main; main()"
    )
    with running([sys.executable, "-c", program, "solve", picture], tmp_path) as process:
        pids, errors = process.communicate(timeout=60)
    assert (process.returncode, errors, bool(pids)) == (130, "", True)
    assert still_running([int(pid) for pid in pids.split()]) == []
    assert list(tmp_path.iterdir()) == list(scratch.iterdir()) == []


def test_stopping_the_editor_leaves_the_browser_open(glyph, tmp_path):
    browser, pid_file = tmp_path / "browser", tmp_path / "pid"
    browser.write_text("#!/bin/sh\necho $$ > pid.new; mv pid.new pid; exec sleep 120\n")
    browser.chmod(0o755)
    with running([*glyph.command, "serve"], tmp_path, BROWSER=str(browser)) as process:
        deadline = time.monotonic() + 60
        while not pid_file.exists():
            assert time.monotonic() < deadline, "No browser was opened"
            time.sleep(0.02)
        process.terminate()
        assert process.wait(timeout=60) == 130
    pid = int(pid_file.read_text())
    assert still_running([pid]) == [pid]
    os.kill(pid, signal.SIGKILL)
