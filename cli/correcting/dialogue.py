"""The questions that `correct` asks in a terminal. All of it goes to standard error."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from ...solver.drawing.strokes import choose_matches
from ...solver.editing.edits import doubts_in_order, look_alikes, parse_setting, set_cell
from ...solver.errors import GlyphPhotoError, UsageError
from ...solver.letters import is_tile
from ...solver.model.frames import Position
from ...solver.model.puzzle import Cell
from ...solver.model.sentences import other_readings, title
from ...solver.model.solution import Solution
from ...solver.wording import counted, name_position
from ..terminal import console, summary
from ..terminal.cell_view import SIDE, cell_lines
from ..terminal.console import Line, Span
from ..terminal.grid_view import colours_of, grid_lines
from .correction import QUIT, Correction

_HELP = (
    ("3,7=Q", "row 3, column 7 is Q; 3,7=. for no cell"),
    ("add WORD, remove WORD", "change the list"),
    ("fix OLD=NEW", "respell a listed word"),
    ("delete row 1", "also: delete column 1"),
    ("insert column 4 ABCD", "also: insert row 4 ABCD"),
    ("undo, redo", ""),
    ("skip, skip all", "leave this doubtful cell, or all of them, for later"),
    ("grid", "show the grid again"),
    ("save", "write the document now"),
    ("quit", "save and end; Ctrl-D does too"),
)
_MOST_WORDS_NAMED = 8


def ask_which_puzzle(solutions: Sequence[Solution]) -> int:
    console.note(f"The page has {len(solutions)} puzzles:")
    for number, solution in enumerate(solutions, 1):
        first_row = " ".join(text or "." for text in solution.puzzle.grid[0][:10])
        console.note(f"  {number}  {title(solution)}, starting {first_row}")
    choices = [str(number + 1) for number in range(len(solutions))]
    while (answer := _ask(f"Which one, 1 to {len(solutions)}? ")) not in choices:
        if answer.lower() in QUIT:
            raise UsageError("No puzzle was chosen. Choose one here, or with --puzzle N.")
    return choices.index(answer)


class Dialogue:
    """Walks the doubtful cells. Every prompt also takes every line command."""

    def __init__(self, correction: Correction) -> None:
        self._correction = correction
        self._skipped: set[Position] = set()
        self._waiting: str | None = None  # a command that was typed in answer to a question

    def run(self) -> None:
        with suppress(ImportError):
            importlib.import_module("readline")  # gives `input` line editing and history
        self._show_grid()
        for warning in self._correction.puzzle.warnings:
            console.warn(warning)
        console.note(Span("Type help for the commands, and quit to save and end.", dim=True))
        asked: Position | None = None
        while True:
            doubts = self._doubts()
            if doubts and doubts[0] != asked and self._waiting is None:
                self._show_doubt(doubts[0], len(doubts))
            elif asked and not doubts:
                self._show_grid()
                console.note("No doubtful cell is left to ask about. Type a command, or quit.")
            asked = doubts[0] if doubts else None
            line, self._waiting = self._waiting or _ask(self._prompt(asked)), None
            if line.lower() in QUIT:
                console.note()
                return
            try:
                self._answer(line, asked)
            except GlyphPhotoError as error:
                console.error(str(error))

    def _doubts(self) -> list[Position]:
        return [at for at in doubts_in_order(self._correction.solution) if at not in self._skipped]

    def _cell(self, position: Position) -> Cell:
        return dict(self._correction.puzzle.placed_cells())[position]

    def _prompt(self, doubt: Position | None) -> str:
        return f"Enter keeps {self._cell(doubt).text}, a letter replaces it > " if doubt else "> "

    def _answer(self, line: str, doubt: Position | None) -> None:
        if line.lower() in ("help", "?"):
            console.tell(("  ", Span(f"{name:24}", bold=True), what) for name, what in _HELP)
        elif line.lower() == "grid":
            self._show_grid(doubt)
        elif line.lower() in ("skip", "skip all"):
            self._skipped.update(self._doubts()[: 1 if line.lower() == "skip" else None])
        elif doubt and (text := self._reading_in(line, doubt)):
            self._set(doubt, text)
        elif line[:1].isdigit():
            self._set(*parse_setting(line))
        elif line:
            before = self._correction.solution
            self._correction.run(line)
            if self._correction.puzzle.shape != before.puzzle.shape:
                self._skipped.clear()
            if self._correction.puzzle.cells != before.puzzle.cells:
                self._show_grid()
            else:
                self._show_change(before)

    def _reading_in(self, line: str, doubt: Position) -> str | None:
        """What an answer says the doubtful cell is; None when it is a command."""
        cell = self._cell(doubt)
        numbered = {str(n): text for n, text in enumerate(other_readings(cell), 1)}
        if line == "." or is_tile(line, 2):
            return line
        return {"": cell.text, **numbered}.get(line)

    def _set(self, position: Position, text: str) -> None:
        before = self._correction.solution
        puzzle = set_cell(self._correction.puzzle, position, text)
        self._correction.change(puzzle)
        row, column = position
        old, new = before.puzzle.grid[row][column], puzzle.grid[row][column]
        if new != old:
            console.note(f"{name_position(position).capitalize()} is now {new or 'empty'}.")
            self._show_change(before)
            if new and (alike := look_alikes(before.puzzle, position)):
                self._offer_same_fix(alike, new)

    def _offer_same_fix(self, alike: Sequence[Position], text: str) -> None:
        shown = alike[: max(1, console.columns() // (SIDE + 2))]
        pictures = [self._picture(position) for position in shown]
        console.note()
        console.tell(
            [part for row in rows for part in ("  ", *row)] for rows in zip(*pictures, strict=False)
        )
        if any(pictures):
            console.note(*(f"  {name_position(position):{SIDE}}" for position in shown))
        places = " ".join(f"{row + 1},{column + 1}" for row, column in alike)
        old = self._cell(alike[0]).text
        console.note(f"Read as {old} too, and looking the same: {places}")
        which = "it" if len(alike) == 1 else f"all {len(alike)}"
        answer = _ask(f"Change {which} to {text}? [y/N] ")
        if answer.lower() in ("y", "yes"):
            before = self._correction.solution
            puzzle = self._correction.puzzle
            for position in alike:
                puzzle = set_cell(puzzle, position, text)
            self._correction.change(puzzle)
            self._show_change(before)
        elif len(answer) > 1 and answer.lower() != "no":
            self._waiting = answer

    def _picture(self, position: Position) -> list[Line]:
        loaded, frame = self._correction.loaded, self._cell(position).frame
        if loaded.pages is None or frame is None:
            return []
        with suppress(GlyphPhotoError):  # a damaged picture need not stop the corrections
            return cell_lines(*loaded.pages.picture(loaded.page_number), frame)
        return []

    def _show_grid(self, pointed: Position | None = None) -> None:
        solution = self._correction.solution
        colours = colours_of(choose_matches(solution)) if solution.mode == "line" else {}
        console.tell([(), *grid_lines(solution.puzzle, colours, [pointed] if pointed else [])])
        console.tell([(), (summary.tally(solution),), *summary.missing_words(solution)])

    def _show_doubt(self, position: Position, left: int) -> None:
        picture, facts = self._picture(position), self._facts(position, left)
        beside = "   " if picture else ""
        rows = zip_longest(picture, facts)
        console.note()
        console.tell(("  ", *(part or ()), beside, *(fact or ())) for part, fact in rows)

    def _facts(self, position: Position, left: int) -> Iterator[Line]:
        cell = self._cell(position)
        yield (Span(name_position(position).capitalize(), bold=True),)
        yield (Span(f"{counted(left, 'doubtful cell')} left", dim=True),)
        yield ()
        yield "Read as ", Span(cell.text, bold=True)
        if others := other_readings(cell):
            yield ("May be  " + "   ".join(f"{text} ({n})" for n, text in enumerate(others, 1)),)
        yield ()
        for miss in self._correction.solution.near_misses:
            if miss.fix and miss.fix[0] == position:
                yield (Span(f"{miss.fix[1]} would complete {miss.word}", fg="green"),)

    def _show_change(self, before: Solution) -> None:
        after = self._correction.solution
        if (before.found, before.words) == (after.found, after.words):
            return
        for label, colour, these, those in (
            ("Now found", "green", after.found, before.found),
            ("Not found", "red", after.missing, before.missing),
        ):
            known = set(those)
            if new := [word for word in these if word not in known]:
                rest = ", ..." if len(new) > _MOST_WORDS_NAMED else ""
                console.note(
                    Span(f"{label}: ", fg=colour), ", ".join(new[:_MOST_WORDS_NAMED]), rest
                )
        console.note(summary.tally(after))


def _ask(prompt: str) -> str:
    """The end of input reads as `quit`."""
    try:
        if console.is_terminal_output():
            return input(console.safe(prompt)).strip()
        print(console.safe(prompt), end="", file=sys.stderr, flush=True)
        return input().strip()
    except UnicodeDecodeError:
        return _ask(prompt)
    except (EOFError, OSError):
        console.note()
        return QUIT[0]
    except KeyboardInterrupt:
        console.note()
        raise
