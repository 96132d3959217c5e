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
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...solver.errors import GlyphPhotoError, OutputError, TesseractError
from .process import Process

TIMEOUT_VARIABLE = "GLYPH_PHOTO_TIMEOUT"  # seconds for one Tesseract process
_BASE_SECONDS = 30.0
_SECONDS_PER_MEGAPIXEL = 5.0
_STARTING = 4000  # pixels along the lines that a process reads in the time that it takes to start
# Mode 13, the raw line, reads as well as mode 7, but its confidences mean little.
_CONFIG = ("--psm", "7", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1")
_WINDOWS_HOMES = (("PROGRAMFILES", ""), ("LOCALAPPDATA", "Programs"))

_pytesseract: Any = importlib.import_module("pytesseract.pytesseract")  # it has no annotations
_stopping = threading.Event()
_cancelled = ContextVar[threading.Event | None]("cancelled", default=None)
_waiting = ContextVar["dict[tuple[int, str], _Reader] | None"]("waiting", default=None)


@dataclass(frozen=True, slots=True)
class TextBox:
    """One word, with its place in pixels of its image."""

    text: str
    confidence: float  # 0 to 1
    left: int
    width: int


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
    early = waiting.pop(own, None)
    # A second process starts late, so the first has the larger share.
    ends = list(accumulate(int(image.shape[1]) for image in images))
    share = (ends[-1] + _STARTING) / 2 if processes > 1 and ends[-1] > 2 * _STARTING else ends[-1]
    count = bisect_left(ends, share) + 1
    with ExitStack() as stack:
        readers: list[_Reader] = []
        for part in filter(len, (images[:count], images[count:])):
            readers.append(stack.enter_context(closing(early or _Reader(lang))))
            readers[-1].send(part)
            early = None
        readers[0].meanwhile()
        return [words for reader in readers for words in reader.answers()]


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
        process.send(b"")
        return b"\n".join(_finish(process, 0)).decode(errors="replace")


class _Reader:
    """A process that waits for a TIFF on its standard input.

    It is given no path, as on Windows it cannot open one outside the code page, and on macOS
    Leptonica rewrites those under /tmp.
    """

    def __init__(self, lang: str, meanwhile: Callable[[], None] = lambda: None) -> None:
        self.meanwhile = meanwhile
        self._images: Sequence[NDArray[np.uint8]] = ()
        if not (program := executable()):
            raise TesseractError(f"Tesseract is not installed. Install it: {install_hint(None)}")
        with ExitStack() as stack:
            try:
                self._folder = stack.enter_context(
                    tempfile.TemporaryDirectory(prefix="glyph-photo-")
                )
            except OSError as error:
                raise OutputError(
                    f"Cannot write a temporary file: {error.strerror}.",
                    "Free some space, or set TMPDIR.",
                ) from error
            command = [program, "stdin", "lines", "-l", lang, *_CONFIG]
            self._process = stack.enter_context(closing(_start(command, self._folder)))
            self.close = stack.pop_all().close

    def send(self, images: Sequence[NDArray[np.uint8]]) -> None:
        import cv2  # not before, so that a process can start while it loads

        self._images = images
        plain = cv2.IMWRITE_TIFF_COMPRESSION, cv2.IMWRITE_TIFF_COMPRESSION_NONE
        self._process.send(cv2.imencodemulti(".tiff", images, plain)[1].tobytes())

    def answers(self) -> list[list[TextBox]]:
        _finish(self._process, sum(image.size for image in self._images) / 1e6)
        try:
            table = Path(self._folder, "lines.tsv").read_bytes().decode()
            return _parse_tsv(table, len(self._images))
        except (FileNotFoundError, ValueError) as error:
            raise _rubbish() from error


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


def _parse_tsv(table: str, count: int) -> list[list[TextBox]]:
    header, *rows = table.replace("\r\n", "\n").rstrip("\n").split("\n")
    if not header.startswith("level\tpage_num\t"):
        raise ValueError(header)
    pages: list[list[TextBox]] = [[] for _ in range(count)]
    for row in rows:
        *numbers, confidence, text = row.split("\t", 11)
        level, page, *_, left, _, width, _ = map(int, numbers)
        if not 1 <= page <= count:
            raise ValueError(row)
        if level == 5 and text.strip():
            sure = min(1.0, max(0.0, float(confidence) / 100))
            pages[page - 1].append(TextBox(text.strip(), sure, left, width))
    return pages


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
