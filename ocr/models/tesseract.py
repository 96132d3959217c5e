"""Every call to Tesseract, and every quirk of it and of pytesseract."""

from __future__ import annotations

import functools
import importlib
import os
import re
import shutil
import sys
import tempfile
import threading
from bisect import bisect_left
from collections import ChainMap
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from itertools import accumulate, filterfalse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...solver.errors import GlyphPhotoError, OutputError, TesseractError
from .process import Process
from .tesseract_table import TextBox, parse_table

TIMEOUT_VARIABLE = "GLYPH_PHOTO_TIMEOUT"  # seconds for one Tesseract process
_BASE_SECONDS = 30.0
_SECONDS_PER_MEGAPIXEL = 5.0
_STARTING = 4000  # pixels along the lines that a process reads in the time that it takes to start
_MOST_BEGUN = 6000  # pixels along the lines; any more are shared with a second process
# Mode 13, the raw line, reads as well as mode 7, but its confidences mean little.
_SETTINGS = ("tessedit_do_invert=0", "tessedit_create_tsv=1", "stream_filelist=1")
_CONFIG = ("--psm", "7", *(part for setting in _SETTINGS for part in ("-c", setting)))
_WINDOWS_HOMES = (("PROGRAMFILES", ""), ("LOCALAPPDATA", "Programs"))

_pytesseract: Any = importlib.import_module("pytesseract.pytesseract")  # it has no annotations
_stopping = threading.Event()
_cancelled = ContextVar[threading.Event | None]("cancelled", default=None)
_waiting = ContextVar["dict[tuple[int, str], _Reader] | None"]("waiting", default=None)


def read_lines(
    images: Sequence[NDArray[np.uint8]], lang: str, processes: int = 1
) -> list[list[TextBox]]:
    """The words of grey images that each hold one line of dark text.

    `lang` is Tesseract's own code.
    """
    waiting, own = _waiting.get() or {}, (threading.get_ident(), lang)
    if not images:
        if own in waiting:
            waiting[own].meanwhile()
        return []
    with ExitStack() as stack:
        first = stack.enter_context(closing(waiting.pop(own, None) or _Reader(lang)))
        readers, rest = [first], [image for image in images if not first.has(image)]
        ends = list(accumulate((image.shape[1] for image in rest), initial=first.load))
        is_shared = processes > 1 and ends[-1] > 2 * _STARTING
        # A second process starts late, so the first has the larger share.
        count = bisect_left(ends, (ends[-1] + _STARTING) / 2) if is_shared else len(rest)
        first.send(rest[:count])
        if rest[count:]:
            readers.append(stack.enter_context(closing(_Reader(lang))))
            readers[1].send(rest[count:])
        for reader in readers:
            reader.end()
        first.meanwhile()
        answers = ChainMap(*(reader.answers() for reader in readers))
        return [answers[id(image)] for image in images]


def begin_on(images: Sequence[NDArray[np.uint8]], lang: str | None) -> None:
    """Let a process that was started early read these now, as `read_lines` will likely ask."""
    if lang and (reader := (_waiting.get() or {}).get((threading.get_ident(), lang))):
        ends = list(accumulate(image.shape[1] for image in images))
        reader.send(images[: bisect_left(ends, _MOST_BEGUN)])


@contextmanager
def started_early(lang: str, meanwhile: Callable[[], None] = lambda: None) -> Generator[None]:
    """Let a process load its data now, for this thread's first `read_lines` in `lang`.

    That call does `meanwhile` while it waits.
    """
    waiting: dict[tuple[int, str], _Reader] = {}
    token = _waiting.set(waiting)
    try:
        with suppress(GlyphPhotoError):  # `read_lines` will meet the same fault, if it matters
            waiting[threading.get_ident(), lang] = _Reader(lang, meanwhile)
        yield
    finally:
        _waiting.reset(token)
        for reader in waiting.values():
            reader.close()


@contextmanager
def stopped_by(event: threading.Event) -> Generator[None]:
    """Within the block, setting `event` ends this thread's Tesseract with a TesseractError."""
    token = _cancelled.set(event)
    try:
        yield
    finally:
        _cancelled.reset(token)


def stop() -> None:
    """End the Tesseract processes of all threads, and any started later. For shutting down."""
    _stopping.set()


def executable() -> str | None:
    """The program that pytesseract is set to. Its installer for Windows leaves PATH alone."""
    places = [str(_pytesseract.tesseract_cmd)]
    if sys.platform == "win32":
        homes = (Path(os.environ[name], sub) for name, sub in _WINDOWS_HOMES if name in os.environ)
        places += [str(home / "Tesseract-OCR" / "tesseract.exe") for home in homes]
    return next((str(Path(path).absolute()) for path in map(shutil.which, places) if path), None)


def installed() -> bool:
    return executable() is not None


def version() -> str | None:
    """Such as "5.3.0"; None when Tesseract is not installed."""
    if not (program := executable()):
        return None
    if found := re.search(r"tesseract v?(\d\S*)", _ask(program, "--version")):
        return found[1]
    raise _rubbish()


def languages() -> set[str]:
    """Tesseract's codes of the installed languages; none when it is not installed."""
    program = executable()
    return set(_languages(program, os.environ.get("TESSDATA_PREFIX"))) if program else set()


def install_hint(lang: str | None = None) -> str:
    """The command that installs Tesseract, or its data for `lang` (Tesseract's own code)."""
    if sys.platform == "win32":
        if lang:
            return f"put {lang}.traineddata from github.com/tesseract-ocr/tessdata_fast in tessdata"
        return "winget install UB-Mannheim.TesseractOCR"
    if sys.platform == "darwin":
        return "brew install tesseract-lang" if lang else "brew install tesseract"
    if shutil.which("dnf"):
        return "sudo dnf install tesseract" + (f"-langpack-{lang}" if lang else "")
    if shutil.which("pacman"):
        return f"sudo pacman -S tesseract tesseract-data-{lang or 'eng'}"
    return "sudo apt install tesseract-ocr" + (f"-{lang.replace('_', '-')}" if lang else "")


@functools.cache
def _languages(program: str, tessdata_prefix: str | None) -> frozenset[str]:
    """Look where packages put the data, and start a process only if that is not conclusive."""
    share = Path(program).parent.parent / "share"
    places = ("tesseract-ocr/*/tessdata", "tesseract/tessdata", "tessdata")
    folders = [folder for place in places for folder in share.glob(place)]
    if tessdata_prefix:
        folders = [Path(tessdata_prefix)]
    if len(folders) == 1 and (files := list(folders[0].glob("*.traineddata"))):
        names = [file.stem for file in files]
    else:
        _, header, rest = _ask(program, "--list-langs").partition("List of available languages")
        if not header:
            raise _rubbish()
        names = [line.strip() for line in rest.splitlines()[1:] if line.strip()]
    return frozenset(names) - {"osd", "equ", "snum"}


def _ask(program: str, flag: str) -> str:
    with closing(_start([program, flag], None)) as process:
        process.send(None)
        return b"\n".join(_finish(process, 0)).decode(errors="replace")


class _Reader:
    """A process that reads each picture as it is named on its standard input.

    It works in their folder and is given no path, as on Windows it cannot open one outside the
    code page, and on macOS Leptonica rewrites those under /tmp.
    """

    def __init__(self, lang: str, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.meanwhile = meanwhile
        self._images: dict[int, NDArray[np.uint8]] = {}  # by identity
        if not (program := executable()):
            raise TesseractError(f"Tesseract is not installed. Install it: {install_hint(None)}")
        with ExitStack() as stack:
            with _writing():
                self._folder = stack.enter_context(
                    tempfile.TemporaryDirectory(prefix="glyph-photo-")
                )
            command = [program, "stdin", "lines", "-l", lang, *_CONFIG]
            self._process = stack.enter_context(closing(_start(command, self._folder)))
            self.close = stack.pop_all().close

    @property
    def load(self) -> int:
        """Pixels along the lines that it was sent."""
        return sum(image.shape[1] for image in self._images.values())

    def has(self, image: NDArray[np.uint8]) -> bool:
        return id(image) in self._images

    def send(self, images: Sequence[NDArray[np.uint8]]) -> None:
        import cv2  # not before, so that a process can start while it loads

        names = ""
        for image in filterfalse(self.has, images):
            name = str(len(self._images))  # short, so that a page's names fit in a pipe
            with _writing():
                Path(self._folder, name).write_bytes(cv2.imencode(".pgm", image)[1].tobytes())
            self._images[id(image)], names = image, f"{names}{name}\n"
        self._process.send(names.encode())

    def end(self) -> None:
        self._process.send(None)

    def answers(self) -> dict[int, list[TextBox]]:
        """By the identity of each image."""
        _finish(self._process, sum(image.size for image in self._images.values()) / 1e6)
        try:
            table = Path(self._folder, "lines.tsv").read_bytes().decode()
            return dict(zip(self._images, parse_table(table, len(self._images)), strict=True))
        except (FileNotFoundError, ValueError) as error:
            raise _rubbish() from error


@contextmanager
def _writing() -> Generator[None]:
    try:
        yield
    except OSError as error:
        cause = f"Cannot write a temporary file: {error.strerror}."
        raise OutputError(cause, "Free some space, or set TMPDIR.") from error


def _start(command: list[str], folder: str | None) -> Process:
    # pytesseract's own runner cannot be stopped, nor given an environment of its own.
    # Tesseract's threads cost more than they save, and far more beside other processes.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    if data := environment.get("TESSDATA_PREFIX"):
        environment["TESSDATA_PREFIX"] = str(Path(data).absolute())
    try:
        return Process(
            command, {**_pytesseract.subprocess_args(), "env": environment, "cwd": folder}
        )
    except OSError as error:
        raise _fault(f"Tesseract could not be started: {error.strerror}.") from error


def _finish(process: Process, megapixels: float) -> tuple[bytes, bytes]:
    """The output and the errors of a process that ends well."""
    seconds, events = (
        _seconds_allowed(megapixels),
        list(filter(None, (_stopping, _cancelled.get()))),
    )

    def is_stopped() -> bool:
        return any(event.is_set() for event in events)

    match process.finish(seconds, is_stopped):
        case 0, output, errors:
            return output, errors
        case status, _, errors:
            raise _crash(status, errors.decode(errors="replace"))
        case _ if is_stopped():
            raise TesseractError("Tesseract was stopped.")
        case _:
            advice = f"Try again, or allow more seconds in {TIMEOUT_VARIABLE}."
            raise TesseractError(f"Tesseract timed out after {seconds:.3g} s.", advice)


def _rubbish() -> TesseractError:
    return _fault("Tesseract gave an answer that makes no sense.")


def _seconds_allowed(megapixels: float) -> float:
    with suppress(KeyError, ValueError):
        if (seconds := float(os.environ[TIMEOUT_VARIABLE])) > 0:
            return seconds
    return _BASE_SECONDS + _SECONDS_PER_MEGAPIXEL * megapixels


def _crash(status: int, text: str) -> TesseractError:
    if missing := re.search(r"Failed loading language '(\w+)'", text):
        lang = missing[1]
        return TesseractError(f"Tesseract has no data for {lang}. Install it: {install_hint(lang)}")
    how = f"signal {-status}" if status < 0 else f"exit status {status}"
    last_words = "".join(f": {line.strip()[:120]}" for line in text.strip().splitlines()[-1:])
    return _fault(f"Tesseract crashed ({how}{last_words}).")


def _fault(cause: str) -> TesseractError:
    return TesseractError(cause, "Run `glyph-photo doctor` to check it.", "tesseract-fault")
