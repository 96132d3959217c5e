"""The steps that `solve` and `correct` share, from the input to the last line printed."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...solver.editing.edits import parse_setting, set_cell
from ...solver.errors import UsageError
from ...solver.formats.word_list import parse_words
from ...solver.model.puzzle import Puzzle
from ...solver.search.dictionary import ENGLISH
from ...solver.wording import counted
from ..terminal import console, summary
from ..terminal.advice import advised, explained
from ..terminal.console import Span, as_argument
from . import outputs
from .inputs import STDIN, Loaded, load
from .job import Job


def load_input(job: Job) -> Loaded:
    """Check what can be checked at once, then read the input and pass on its warnings."""
    for setting in job.settings:
        parse_setting(setting)
    # A document may be saved over itself, so those paths wait until the input's kind is known.
    for path in job.outputs:
        outputs.check_paths([path], _inputs(job, with_source=not outputs.is_document(path)))
    will_draw = not all(map(outputs.is_document, job.outputs)) if job.outputs else not job.as_json
    loaded = load(job.source, job.reading, will_draw=will_draw)
    for warning in loaded.warnings:
        console.warn(warning)
    if problem := loaded.picture_problem:
        console.warn(f"{explained(problem)} Without it, the words are drawn on a rendered grid.")
    for option in ("page", "rotate", "crop", "corners", "debug"):
        if loaded.kind != "picture" and getattr(job.reading, option) is not None:
            console.warn(f"--{option} is for reading a picture, and is not used.")
    if (
        loaded.kind == "picture"
        and loaded.pages
        and loaded.pages.count > 1
        and not job.reading.page
    ):
        console.note(
            f"This is page {loaded.page_number} of {loaded.pages.count}. Choose another with "
            f"--page N, or solve them all: glyph-photo batch {as_argument(job.source)} --out solved"
        )
    return loaded


def choose_puzzle(job: Job, loaded: Loaded, needed_by: str | None) -> int | None:
    """The index of the one puzzle to work on; None for all of them."""
    count = len(loaded.document.puzzles)
    if job.puzzle_number is not None:
        if job.puzzle_number > count:
            there = counted(count, "puzzle")
            raise UsageError(f"There is no puzzle {job.puzzle_number}: the page has {there}.")
        return job.puzzle_number - 1
    if needed_by and count > 1:
        raise UsageError(
            f"The page has {count} puzzles, and {needed_by} works on one. "
            f"Choose it with --puzzle 1 to {count}."
        )
    return 0 if count == 1 else None


def set_cells(job: Job, loaded: Loaded, index: int) -> Puzzle:
    puzzle = loaded.document.puzzles[index]
    for setting in job.settings:
        puzzle = set_cell(puzzle, *parse_setting(setting))
    return puzzle


def with_puzzle(loaded: Loaded, index: int, puzzle: Puzzle) -> Loaded:
    """With a person's edits to one puzzle, if there are any."""
    document = loaded.document
    old = document.puzzles[index]
    if puzzle == old:
        return loaded
    puzzles = (*document.puzzles[:index], puzzle, *document.puzzles[index + 1 :])
    # Someone who edits the list means it to be used.
    dictionary = document.dictionary if puzzle.words == old.words else None
    edited = replace(document, puzzles=puzzles, dictionary=dictionary, edited=True)
    return replace(loaded, document=edited)


def output_paths(job: Job, loaded: Loaded) -> list[Path]:
    paths = list(job.outputs)
    if not (paths or job.as_json or loaded.kind == "typed"):
        paths.append(outputs.default_path(job.source, loaded, ".jpg"))
    dictionary = loaded.document.dictionary
    inputs = _inputs(job, with_source=loaded.kind != "document")
    inputs += [loaded.document.source, Path(dictionary) if dictionary else None]
    outputs.check_paths(paths, inputs)
    return paths


def write(job: Job, loaded: Loaded, index: int | None, paths: Sequence[Path]) -> Loaded:
    """Write the files, and return `loaded` with only the chosen puzzle in it."""
    # Saving a document over itself must not drop the puzzles that were not chosen.
    own = [p for p in paths if outputs.is_same_file(p, job.source) and loaded.kind == "document"]
    if own:
        loaded.document.save(job.source)
    if index is not None and len(loaded.document.puzzles) > 1:
        only = replace(loaded.document, puzzles=(loaded.document.puzzles[index],))
        loaded = replace(loaded, document=only)
    outputs.write_outputs((path for path in paths if path not in own), loaded, job.draw_options)
    return loaded


def finish(job: Job, loaded: Loaded, index: int | None, paths: Sequence[Path]) -> None:
    """Write the files first, so that a reader who leaves the pipe early does not lose them."""
    loaded = write(job, loaded, index, paths)
    solutions = loaded.document.solutions
    unmatched = summary.unmatched(solutions, (*job.draw_options.show, *job.draw_options.hint))
    if job.as_json:
        console.write(_printable_json(loaded.document.to_json(Path())))
    else:
        advice = _correct_command(job, loaded, paths)
        console.show(summary.describe(solutions, job.draw_options, job.print_all, advice))
        console.show([line] for sentence in unmatched for line in ("", sentence))
    warnings = [advised(concern) for solution in solutions for concern in solution.concerns]
    for warning in dict.fromkeys([*warnings, *(unmatched if job.as_json else ())]):
        console.warn(warning)
    if job.as_json and any(s.dictionary == ENGLISH for s in solutions):
        console.note("The words come from the built-in English dictionary.")
    if paths:
        if console.is_terminal_output():
            console.note()
        console.note("Wrote ", Span(", ".join(map(str, paths)), bold=True))


def _inputs(job: Job, with_source: bool) -> list[Path | None]:
    return [job.source if with_source else None, job.words_file]


def _printable_json(text: str) -> str:
    """JSON is UTF-8 or, which suits every other encoding, ASCII."""
    if console.is_utf8():
        return text
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)


def _correct_command(job: Job, loaded: Loaded, paths: Sequence[Path]) -> str | None:
    """A command that goes on from this result; a saved document needs no options."""
    if saved := next(filter(outputs.is_document, paths), None):
        return f"glyph-photo correct {as_argument(saved)}"
    if STDIN in (job.source, job.words_file):
        return None
    reading = job.reading
    is_book = loaded.kind == "picture" and loaded.page_number > 1
    options = [
        ("--page", loaded.page_number if is_book else None),
        ("--puzzle", job.puzzle_number),
        ("--lang", reading.lang if reading.lang != "auto" else None),
        ("--mode", reading.mode if reading.mode != "auto" else None),
        ("--rotate", reading.rotate),
        ("--crop", reading.crop and ",".join(f"{number:g}" for number in reading.crop)),
        ("--words-file", job.words_file),
        ("--words", job.words and ", ".join(parse_words(job.words))),
        ("--dictionary", reading.dictionary),
        ("--min-length", reading.min_length),
        *(("--set", setting) for setting in job.settings),
    ]
    given = [f"{name} {as_argument(str(value))}" for name, value in options if value is not None]
    return " ".join(["glyph-photo correct", as_argument(job.source), *given])
