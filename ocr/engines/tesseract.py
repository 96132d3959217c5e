"""Every call to Tesseract, and every quirk of it and of pytesseract."""

from __future__ import annotations

import functools
import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin

from ...solver.errors import OutputError, TesseractError

TIMEOUT_VARIABLE = "GLYPH_PHOTO_TIMEOUT"  # seconds for one Tesseract process
_BASE_SECONDS = 30.0
_SECONDS_PER_MEGAPIXEL = 5.0
_POLL_SECONDS = 0.1
# Mode 13, the raw line, reads as well as mode 7, but its confidences mean little.
_CONFIG = "--psm 7 -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
NEXT_STEP = "Run `glyph-photo doctor` to check it."
_WINDOWS_DEFAULT = Path(os.environ.get("PROGRAMFILES", ""), "Tesseract-OCR", "tesseract.exe")

_pytesseract: Any = importlib.import_module("pytesseract.pytesseract")  # it has no annotations
_stopping = threading.Event()


@dataclass(frozen=True, slots=True)
class TextBox:
    """One word, with its place in pixels of its image."""

    text: str
    confidence: float  # 0 to 1
    left: int
    width: int


def read_lines(images: Sequence[NDArray[np.uint8]], lang: str) -> list[list[TextBox]]:
    """The words of grey images that each hold one line of dark text, all read by one process.

    `lang` is Tesseract's own code.
    """
    if not images:
        return []
    if not installed():
        raise TesseractError(f"Tesseract is not installed. Install it: {install_hint(None)}")
    megapixels = sum(image.size for image in images) / 1e6
    deadline = _Deadline(_seconds_allowed(megapixels))
    # Tesseract's threads cost more than they save, and far more beside other processes.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    with _as_tiff(images) as tiff, _running():
        # Not image_to_data, which starts a second process to ask for the version.
        _pytesseract.run_tesseract(
            str(tiff), str(tiff.with_suffix("")), "tsv", lang, _CONFIG, timeout=deadline
        )
        table = tiff.with_suffix(".tsv")
        answer = table.read_bytes() if table.exists() else b""
    try:
        return _parse_tsv(answer.decode(), len(images))
    except ValueError as error:
        raise _rubbish() from error


def stop() -> None:
    """End the Tesseract processes of all threads, and any started later. For shutting down."""
    _stopping.set()


def executable() -> str | None:
    if sys.platform == "win32" and not shutil.which(str(_pytesseract.tesseract_cmd)):
        _pytesseract.tesseract_cmd = str(_WINDOWS_DEFAULT)  # its installer leaves PATH alone
    return shutil.which(str(_pytesseract.tesseract_cmd))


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
    # pytesseract's own get_languages and get_tesseract_version have no time-out.
    with _running():
        process = subprocess.Popen([program, flag], stdin=PIPE, stdout=PIPE, stderr=PIPE)
        return b"\n".join(_wait(process, _Deadline(_seconds_allowed(0)))).decode(errors="replace")


@contextmanager
def _as_tiff(images: Sequence[NDArray[np.uint8]]) -> Generator[Path, None, None]:
    first, *rest = (Image.fromarray(image) for image in images)
    try:
        with tempfile.TemporaryDirectory(prefix="glyph-photo-") as folder:
            path = Path(folder, "lines.tif")
            tiff = TiffImagePlugin.TiffImageFile.format
            first.save(path, tiff, save_all=True, append_images=rest)
            yield path
    except OSError as error:
        raise OutputError(
            f"Cannot write a temporary file: {error.strerror}. Free some space, or set TMPDIR."
        ) from error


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
    return TesseractError(f"Tesseract gave an answer that makes no sense. {NEXT_STEP}")


def _seconds_allowed(megapixels: float) -> float:
    with suppress(KeyError, ValueError):
        if (seconds := float(os.environ[TIMEOUT_VARIABLE])) > 0:
            return seconds
    return _BASE_SECONDS + _SECONDS_PER_MEGAPIXEL * megapixels


@dataclass(frozen=True, slots=True)
class _Deadline:
    seconds: float


@contextmanager
def _running() -> Generator[None, None, None]:
    try:
        yield
    except OSError as error:  # not chained: TesseractNotFoundError breaks process pools
        reason = error.strerror or "not found"
        raise TesseractError(f"Tesseract could not be started: {reason}. {NEXT_STEP}") from None


def _wait(process: subprocess.Popen[bytes], deadline: _Deadline) -> tuple[bytes, bytes]:
    """The output of a process that ends well. However this returns, the process is gone."""
    end = time.monotonic() + deadline.seconds
    with process:
        try:
            while not _stopping.is_set() and time.monotonic() < end:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=_POLL_SECONDS)
                    if process.returncode:
                        raise _crash(process.returncode, errors)
                    return output, errors
        finally:
            if process.poll() is None:
                _kill(process)
    if _stopping.is_set():
        raise TesseractError("Tesseract was stopped.")
    raise TesseractError(
        f"Tesseract timed out after {deadline.seconds:.3g} s. "
        f"Try again, or allow more seconds in {TIMEOUT_VARIABLE}."
    )


def _kill(process: subprocess.Popen[bytes]) -> None:
    # `tesseract` may be a wrapper script. Linux lists a process's children here.
    children: list[str] = []
    with suppress(OSError):
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    process.kill()
    for child in children:
        with suppress(OSError):
            os.kill(int(child), signal.SIGTERM)


def _crash(status: int, errors: bytes) -> TesseractError:
    text = errors.decode(errors="replace")
    if missing := re.search(r"Failed loading language '(\w+)'", text):
        lang = missing[1]
        return TesseractError(f"Tesseract has no data for {lang}. Install it: {install_hint(lang)}")
    how = f"signal {-status}" if status < 0 else f"exit status {status}"
    last_words = "".join(f": {line.strip()[:120]}" for line in text.strip().splitlines()[-1:])
    return TesseractError(f"Tesseract crashed ({how}{last_words}). {NEXT_STEP}")


# pytesseract hands out its process only to this function, whose own version leaves it running on
# Ctrl-C, cannot be stopped from another thread and raises a bare RuntimeError on expiry.
_stock_timeout_manager = _pytesseract.timeout_manager


@contextmanager
def _timeout_manager(
    process: subprocess.Popen[bytes], seconds: object = None
) -> Generator[bytes, None, None]:
    if isinstance(seconds, _Deadline):
        yield _wait(process, seconds)[1]
    else:  # another user of pytesseract in this program
        with _stock_timeout_manager(process, seconds) as errors:
            yield errors


_pytesseract.timeout_manager = _timeout_manager
