"""The `correct` command that is suggested under a doubtful result."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...solver.formats.word_list import parse_words
from ..terminal.console import as_argument, quoted
from .content import STDIN
from .inputs import Loaded
from .job import Job
from .outputs import is_document


def correct_command(job: Job, loaded: Loaded, written: Sequence[Path]) -> str | None:
    """Return the command, with every option that shaped the result, or None for piped input.

    If a document was saved, the command opens that, and needs no reading options.
    """
    read_options, drawing = job.read_options, job.draw_options
    options: list[tuple[str, object]] = []
    if not (source := next(filter(is_document, written), None)):
        if STDIN in (job.source, job.words_file):
            return None
        source, options = job.source, _reading_options(job, loaded)
    options += [
        ("--password", read_options.password and "PASSWORD"),  # not for the screen or a log
        ("--style", drawing.style != "fill" and drawing.style),
        ("--paper", drawing.paper),
        ("--no-doubts", not drawing.doubts),
        ("--upright", drawing.upright),
    ]
    given = [
        name if value is True else f"{name} {quoted(str(value))}"
        for name, value in options
        if value is not None and value is not False
    ]
    return " ".join(["glyph-photo correct", as_argument(source), *given])


def _reading_options(job: Job, loaded: Loaded) -> list[tuple[str, object]]:
    read_options = job.read_options
    is_book = loaded.kind == "picture" and loaded.page_number > 1
    return [
        ("--page", is_book and loaded.page_number),
        ("--puzzle", job.puzzle_number),
        ("--lang", read_options.lang != "auto" and read_options.lang),
        ("--encoding", read_options.encoding),
        ("--mode", read_options.mode != "auto" and read_options.mode),
        ("--game", read_options.game),
        ("--no-diagonals", not read_options.diagonals),
        ("--wrap", read_options.wrap),
        ("--rotate", read_options.rotate),
        ("--crop", _joined(read_options.crop, ",")),
        ("--corners", _joined(read_options.corners, ",")),
        ("--size", _joined(read_options.size, "x")),
        ("--words-file", job.words_file),
        ("--list-page", job.list_page),
        ("--words", job.words and ", ".join(parse_words(job.words))),
        ("--dictionary", read_options.dictionary),
        ("--min-length", read_options.min_length),
        *(("--set", setting) for setting in job.settings),
    ]


def _joined(numbers: Sequence[float] | None, separator: str) -> str | None:
    return separator.join(f"{number:g}" for number in numbers) if numbers else None
