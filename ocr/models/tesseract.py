"""Read lines of text with Tesseract, through pytesseract."""

from __future__ import annotations

import functools
import importlib
import os
import re
import shutil
import sys
import tempfile
import threading
from collections import ChainMap
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...solver.errors import OutputError, TesseractError

TIMEOUT_VARIABLE = "GLYPH_PHOTO_TIMEOUT"  # seconds that one call may take
_BASE_SECONDS = 30.0
_SECONDS_PER_MEGAPIXEL = 5.0
# Mode 7 reads one line. Mode 13 reads as well, but its confidences mean little.
# The two settings skip a second try in light ink, and a search for typewriter spacing.
_CONFIG = "--psm 7 -c tessedit_do_invert=0 -c textord_all_prop=1"
_WORD_LEVEL = 5  # of a row in Tesseract's table
_WINDOWS_HOMES = (("PROGRAMFILES", ""), ("LOCALAPPDATA", "Programs"))

_pytesseract: Any = importlib.import_module("pytesseract.pytesseract")  # it has no annotations


class _OneThreadLimit:
    """Makes Tesseract use one thread inside a `with` block. More make it several times slower.

    pytesseract has no argument for the child's environment, and os.environ belongs to the calling
    program. So pytesseract's reference to it is replaced until the last such block has ended.
    """

    def __init__(self) -> None:
        self._lock, self._blocks = threading.Lock(), 0
        self._original: Any = None

    def __enter__(self) -> None:
        with self._lock:
            if not self._blocks:
                self._original = _pytesseract.environ
                _pytesseract.environ = ChainMap({"OMP_THREAD_LIMIT": "1"}, os.environ)
            self._blocks += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._blocks -= 1
            if not self._blocks:
                _pytesseract.environ = self._original


_one_thread = _OneThreadLimit()


@dataclass(frozen=True)
class TextBox:
    """One word that Tesseract read, with its ends as shares of its image's width."""

    text: str
    confidence: float  # from 0 to 1
    left: float
    right: float


def read_lines(images: Sequence[NDArray[np.uint8]], lang: str) -> list[list[TextBox]]:
    """Return the words of each image. An image is grey, and holds one line of dark text.

    The images go to one process as a multi-page TIFF, since starting Tesseract takes as long as
    reading twenty words. `lang` is Tesseract's own code.
    """
    if not images:
        return []
    _point_pytesseract_at_program()
    seconds = _seconds_allowed(sum(image.size for image in images) / 1e6)
    with _as_tiff(images) as path, _clear_errors(seconds), _one_thread:
        table = _pytesseract.image_to_data(
            str(path), lang, _CONFIG, output_type=_pytesseract.Output.DICT, timeout=seconds
        )
        widths = {page: int(image.shape[1]) for page, image in enumerate(images, 1)}
        words: dict[int, list[TextBox]] = {page: [] for page in widths}
        columns = (table[name] for name in ("level", "page_num", "text", "conf", "left", "width"))
        for level, page, text, confidence, left, width in zip(*columns, strict=True):
            if level == _WORD_LEVEL and text.strip():
                ends = int(left) / widths[page], int(left + width) / widths[page]
                words[page].append(TextBox(text.strip(), max(confidence, 0) / 100, *ends))
    return list(words.values())


def executable() -> str | None:
    """Return the program's path, if it is installed. Its Windows installer leaves PATH alone."""
    places = [str(_pytesseract.tesseract_cmd)]
    if sys.platform == "win32":
        homes = (Path(os.environ[name], sub) for name, sub in _WINDOWS_HOMES if name in os.environ)
        places += [str(home / "Tesseract-OCR" / "tesseract.exe") for home in homes]
    return next(filter(None, map(shutil.which, places)), None)


def installed() -> bool:
    return executable() is not None


def version() -> str:
    _point_pytesseract_at_program()
    with _clear_errors(_BASE_SECONDS):
        return str(_pytesseract.get_tesseract_version())


def languages() -> frozenset[str]:
    """Return Tesseract's codes of the installed languages, or none if it is not installed."""
    program = executable()
    return _languages(program, os.environ.get("TESSDATA_PREFIX")) if program else frozenset()


def install_hint(lang: str | None = None) -> str:
    """Return the command that installs Tesseract, or its data for `lang` (Tesseract's own code)."""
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
def _languages(program: str, data_folder: str | None) -> frozenset[str]:
    """Ask Tesseract for its languages. The arguments are only the key of the cache."""
    _point_pytesseract_at_program()
    with _clear_errors(_BASE_SECONDS):
        return frozenset(_pytesseract.get_languages()) - {"osd", "equ", "snum"}


def _point_pytesseract_at_program() -> None:
    if not (program := executable()):
        raise TesseractError(f"Tesseract is not installed. Install it: {install_hint()}")
    if not shutil.which(str(_pytesseract.tesseract_cmd)):
        _pytesseract.tesseract_cmd = program


@contextmanager
def _as_tiff(images: Sequence[NDArray[np.uint8]]) -> Generator[Path]:
    uncompressed = cv2.IMWRITE_TIFF_COMPRESSION, cv2.IMWRITE_TIFF_COMPRESSION_NONE
    _, tiff = cv2.imencodemulti(".tif", images, uncompressed)
    try:
        with tempfile.TemporaryDirectory(prefix="glyph-photo-") as folder:
            (path := Path(folder, "lines.tif")).write_bytes(tiff.data)
            yield path
    except OSError as error:
        cause = f"Cannot write a temporary file: {error.strerror}."
        raise OutputError(cause, "Free some space, or set TMPDIR.") from error


@contextmanager
def _clear_errors(seconds: float) -> Generator[None]:
    """Turn pytesseract's many exceptions into a TesseractError that names the next step."""
    try:
        yield
    except _pytesseract.TesseractError as error:
        raise _crash(error.status, error.message) from error
    except RuntimeError as error:
        advice = f"Try again, or allow more seconds in {TIMEOUT_VARIABLE}."
        raise TesseractError(f"Tesseract timed out after {seconds:.3g} s.", advice) from error
    except Exception as error:
        raise _fault("Tesseract did not run, or gave an answer that makes no sense.") from error
    except SystemExit as error:  # pytesseract exits when it cannot parse the version
        raise _fault("Tesseract gave a version that makes no sense.") from error


def _seconds_allowed(megapixels: float) -> float:
    with suppress(KeyError, ValueError):
        if (seconds := float(os.environ[TIMEOUT_VARIABLE])) > 0:
            return seconds
    return _BASE_SECONDS + _SECONDS_PER_MEGAPIXEL * megapixels


def _crash(status: int, message: str) -> TesseractError:
    if missing := re.search(r"Failed loading language '(\w+)'", message):
        lang = missing[1]
        return TesseractError(f"Tesseract has no data for {lang}. Install it: {install_hint(lang)}")
    how = f"signal {-status}" if status < 0 else f"exit status {status}"
    return _fault(f"Tesseract crashed ({how}{f': {message[-120:]}' if message else ''}).")


def _fault(cause: str) -> TesseractError:
    return TesseractError(cause, "Run `glyph-photo doctor` to check it.", "tesseract-fault")
