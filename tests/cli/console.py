"""The command line in a pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
import time

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
# The child makes the terminal its own, so that Ctrl-C reaches it as a signal.
_TAKE_TERMINAL = (
    "import fcntl, os, signal, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "signal.signal(signal.SIGINT, signal.SIG_DFL);"
    "os.execv(sys.executable, [sys.executable, '-m', 'glyph_photo.cli', *sys.argv[1:]])"
)


def hear_ctrl_c():
    """For `preexec_fn`: under a shell's `&`, a child would inherit that Ctrl-C is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Console:
    def __init__(self, folder, *arguments, env=None, columns=100, lines=50, stdout=None):
        self._terminal, child = pty.openpty()
        termios.tcsetwinsize(child, (lines, columns))
        settings = {"TERM": "xterm-256color", "NO_COLOR": "", "COLUMNS": "", "PYTHONUTF8": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-c", _TAKE_TERMINAL, *map(str, arguments)],
            cwd=folder,
            env={**os.environ, **settings, **(env or {})},
            stdin=child,
            stdout=stdout or child,
            stderr=child,
            start_new_session=True,
        )
        os.close(child)
        self.raw = b""
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)

    @property
    def text(self):
        return _ESCAPE.sub("", self.raw.decode(errors="replace")).replace("\r", "")

    def expect(self, wanted):
        """All that is printed from the last thing expected up to `wanted`."""
        while wanted not in self.text[self._seen :]:
            assert self._read(), f"{wanted!r} never came:\n{self.text}"
        start, self._seen = self._seen, self.text.index(wanted, self._seen) + len(wanted)
        return self.text[start : self._seen]

    def answer(self, prompt, keys):
        shown = self.expect(prompt)
        os.write(self._terminal, keys.encode())
        return shown

    def interrupt(self, prompt):
        self.expect(prompt)
        time.sleep(0.5)  # Python's readline misses a signal that comes before it starts to wait
        os.write(self._terminal, b"\x03")

    def finish(self):
        while self._read():
            pass
        assert "Traceback" not in self.text
        return self._process.wait(timeout=30)

    def _read(self):
        if not select.select([self._terminal], [], [], 60)[0]:
            return False
        try:
            data = os.read(self._terminal, 65536)
        except OSError:  # how Linux says that the other end has closed
            return False
        self.raw += data
        return bool(data)
