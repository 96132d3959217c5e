"""Printing that survives hostile text, a closed pipe and a terminal that is not UTF-8."""

from __future__ import annotations

import codecs
import errno
import io
import json
import os
import re
import shlex
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

import typer

from ...solver.errors import OutputError

Colour = str | int  # a name, or a number of the 256-colour palette

# Controls, which could drive the terminal, and the marks that reorder a line.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
INDENT = "  "


@dataclass(frozen=True, slots=True)
class Span:
    """Text with a style, which is dropped where there is no colour."""

    text: str
    fg: Colour | None = None
    bg: Colour | None = None
    bold: bool = False
    dim: bool = False


Line = Sequence[str | Span]


def prepare_streams() -> None:
    """Write UTF-8 to pipes and files, where Windows would use its code page.

    A terminal keeps its own encoding, and shows a letter that it lacks as an escape.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def say(*parts: str | Span) -> None:
    """Print one line of results on standard output."""
    show([parts])


def show(lines: Iterable[Line]) -> None:
    """Print lines of results on standard output."""
    write("".join(_render(line, sys.stdout) for line in lines))


def write(text: str) -> None:
    """Print text unchanged on standard output. A pipe that closed, as with `head`, is no error."""
    failure = _send(text, sys.stdout)
    if failure and failure.errno not in (errno.EPIPE, errno.EINVAL):  # EINVAL is Windows's EPIPE
        raise OutputError(f"Cannot write to standard output: {failure.strerror}.") from failure


def write_json(text: str) -> None:
    """Print JSON, escaping control characters and, unless the output is UTF-8, all but ASCII."""
    unprintable = _UNSAFE if is_utf8() else re.compile("[^ -~]")
    write(unprintable.sub(lambda c: c[0] if c[0] == "\n" else json.dumps(c[0])[1:-1], text))


def note(*parts: str | Span) -> None:
    """Print one line that is not a result, on standard error."""
    tell([parts])


def tell(lines: Iterable[Line]) -> None:
    """Print lines that are not results, on standard error."""
    _send("".join(_render(line, sys.stderr) for line in lines), sys.stderr)


def warn(message: str) -> None:
    note(*warning_line(message))


def error(message: str) -> None:
    note(*error_line(message))


def warning_line(message: str) -> Line:
    return Span("Warning: ", fg="yellow", bold=True), message


def error_line(message: str) -> Line:
    return Span("Error: ", fg="red", bold=True), message


def safe(text: str) -> str:
    """Return `text` with the characters that could control a terminal written as escapes."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def is_terminal_output() -> bool:
    return is_terminal(sys.stdout)


def is_utf8() -> bool:
    return codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name == "utf-8"


def has_colour(stream: TextIO | None) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(stream)


def can_print(text: str) -> bool:
    """Return whether the encoding of standard output has every character of `text`."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def columns() -> int:
    return shutil.get_terminal_size().columns


def screen_size() -> os.terminal_size:
    """Return the size of the terminal in which questions are asked, even if results are piped."""
    with suppress(OSError, ValueError, AttributeError):
        if all(size := os.get_terminal_size(sys.stderr.fileno())):
            return size
    return shutil.get_terminal_size()


def wrapped(text: str) -> Iterator[Line]:
    """Indent `text`, and wrap it to the terminal's width. In a pipe it stays one line."""
    room = max(20, columns() - 2 * len(INDENT))
    lines = textwrap.wrap(text, room) if is_terminal_output() else [text]
    return ((INDENT, line) for line in lines if line)


def clipped(text: str, room: int) -> str:
    """Return as much of the start of `text` as fits in `room` columns."""
    text = text[: max(0, room)]
    while text and width(text) > room:
        text = text[:-1]
    return text


def width(line: Line | str) -> int:
    """Return the number of terminal columns that `line` takes."""
    text = safe(line if isinstance(line, str) else "".join(_text(part) for part in line))
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def as_argument(path: str | os.PathLike[str]) -> str:
    """Return a path as it must be typed in a command that we suggest."""
    text = os.fspath(path)
    return quoted(f".{os.sep}{text}" if text.startswith("-") else text)


def quoted(text: str) -> str:
    if sys.platform == "win32":
        return f'"{text}"' if re.search(r"[^\w.:\\/-]", text) else text
    return shlex.quote(text)


def _text(part: str | Span) -> str:
    return part if isinstance(part, str) else part.text


def _render(line: Line, stream: TextIO | None) -> str:
    if not has_colour(stream):
        return "".join(safe(_text(part)) for part in line).rstrip() + "\n"
    return "".join(_styled(part) for part in line) + "\n"


def _styled(part: str | Span) -> str:
    if isinstance(part, str):
        return safe(part)
    return typer.style(
        safe(part.text), fg=part.fg, bg=part.bg, bold=part.bold or None, dim=part.dim or None
    )


def _send(text: str, stream: TextIO | None) -> OSError | None:
    if stream is None:  # started with the descriptor closed
        return None
    try:
        typer.echo(text, stream, nl=False, color=True)  # translates colours on old Windows
    except OSError as failure:
        # Python flushes again at exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return failure
    return None
