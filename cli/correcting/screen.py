"""The screen above each prompt of `correct`: the grid, the doubt's pixels and the latest notes.

It is laid out to fit the terminal, so the grid never scrolls away.
"""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from PIL import Image

from ...solver.drawing.choice import choose_matches
from ...solver.editing.doubts import cells_confirmed_with
from ...solver.editing.edits import has_digits
from ...solver.errors import GlyphPhotoError
from ...solver.letters import spelling
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN, Puzzle
from ...solver.model.sentences import other_readings
from ...solver.model.solution import Match, Solution
from ...solver.wording import counted, name_position
from ..jobs.inputs import Loaded
from ..terminal import checks, console, summary
from ..terminal.cell_view import SIDE, cell_lines, word_lines
from ..terminal.console import INDENT, Line, Span
from ..terminal.grid_view import DOUBT_MARK, colours_of, grid_lines, grid_window

HELP: list[Line] = [
    (INDENT, Span(f"{name:24}", bold=True), what)
    for name, what in (
        ("3,7=Q", "row 3, column 7 is Q; 3,7=. for no cell"),
        ("add A, B   remove A, B", "change the list; fix OLD=NEW respells a word"),
        ("words", "show the list; words A, B replaces it"),
        ("delete row 1", "also columns, and insert row 4 ABCD"),
        ("keep all", "everything in doubt was read right"),
        ("skip, skip all", "leave this doubtful cell or word, or all, for later"),
        ("undo, redo, grid", "step back and forward; show the whole grid"),
        ("save, quit", "write the document; quit or Ctrl-D also ends"),
    )
]
_LEAST_GRID = 5  # lines, however much else there is to say
_OTHER_LINES = 6  # of a word's question: column numbers, the tally, its facts and the prompt
_GRID_MARGINS = 8  # columns
_LEAST_LETTER = 4.5  # columns, in which a letter can still be made out
_MOST_NAMED = 8  # words or cells


@dataclass(frozen=True, slots=True)
class Screen:
    loaded: Loaded
    solution: Solution
    notes: Sequence[Line]  # what came of the last answer

    def show_grid(self, focus: Position) -> None:
        self._show(focus)

    def show_whole_grid(self, pointed: Position | None) -> None:
        grid = grid_lines(self.solution.puzzle, self._colours(), [pointed] if pointed else [])
        console.tell([(), *grid, self._tally()])

    def show_cell(self, position: Position, left: int) -> None:
        self._show(
            position, [position], self._pixels(position), list(self._describe_cell(position, left))
        )

    def show_look_alikes(self, alike: Sequence[Position]) -> None:
        row, column = alike[0]
        text = self.solution.puzzle.grid[row][column]
        facts = [(f"Read as {text} too, and looking the same: {_places(alike)}",)]
        self._show(alike[0], alike, self._pixels(alike[0]), facts)

    def show_word(self, word: str, left: int) -> None:
        solution = self.solution
        entry = next((entry for entry in solution.puzzle.entries if entry.word == word), None)
        picture = self._picture() if entry else None
        columns, lines = console.screen_size()
        pixels = word_lines(*picture, entry, columns - 2 * len(INDENT)) if picture and entry else []
        beside: list[Line] = []
        rows, across = solution.puzzle.shape
        spare = columns - 2 * across - _GRID_MARGINS
        is_crowded = rows + len(pixels) + len(self.notes) + _OTHER_LINES > lines
        if picture and entry and is_crowded and spare >= _LEAST_LETTER * len(word):
            pixels, beside = [], word_lines(*picture, entry, spare)
        near = [miss for miss in solution.near_misses if miss.word == word]
        match = next(iter([*solution.matches_of(word), *(miss.found for miss in near)]), None)
        if word not in solution.missing:
            where = "It is in the grid."
        else:
            where = "It is not in the grid" + "".join(f", but {m.place}" for m in near) + "."
        heading = "The list was read as ", Span(word, bold=True), _doubts_left(left)
        facts = [*((INDENT, *line) for line in pixels), heading, (where,)]
        self._show(match.cells[0] if match else (0, 0), match.cells if match else (), beside, facts)

    def _show(
        self,
        focus: Position,
        pointed: Collection[Position] = (),
        beside: Sequence[Line] = (),
        facts: Sequence[Line] = (),
    ) -> None:
        columns, lines = console.screen_size()
        below = [self._tally(), *self.notes, *facts]
        taken = sum(max(1, -(-console.width(line) // columns)) for line in below)
        height = max(_LEAST_GRID, lines - taken - 1)
        beside = beside if height >= len(beside) and columns >= 2 * SIDE else ()
        size = columns - 1 - max((len(INDENT) + len(line) for line in beside), default=0), height
        grid = grid_window(self.solution.puzzle, self._colours(), pointed, focus, size)
        edge = max(map(console.width, grid)) + len(INDENT)
        rows = [
            (*left, " " * (edge - console.width(left)), *right) if right else left
            for left, right in zip_longest(grid, beside, fillvalue=())
        ]
        console.tell([(), *rows, *below])

    def _tally(self) -> Line:
        tally, missing = summary.tally(self.solution), ", ".join(self.solution.missing[:40])
        room = console.screen_size().columns - console.width(tally) - len(" Missing: ...") - 1
        shown = console.clipped(missing, room)
        missing = f" Missing: {shown}{'...' * (shown != missing)}" if shown else ""
        return Span(tally, bold=True), Span(missing, fg="red")

    def _colours(self) -> dict[Match, int]:
        return colours_of(choose_matches(self.solution)) if self.solution.mode == "line" else {}

    def _picture(self) -> tuple[Image.Image, float] | None:
        with suppress(GlyphPhotoError):  # a damaged picture need not stop the corrections
            return self.loaded.pages and self.loaded.pages.picture(self.loaded.page_number)
        return None

    def _pixels(self, position: Position) -> list[Line]:
        frame = dict(self.solution.puzzle.placed_cells())[position].frame
        picture = frame and self._picture()
        return cell_lines(*picture, frame) if picture and frame else []

    def _describe_cell(self, position: Position, left: int) -> Iterator[Line]:
        solution, (row, column) = self.solution, position
        text = solution.puzzle.grid[row][column] or ""
        reading = (
            [" cannot be seen"] if text == UNSEEN else [" was read as ", Span(text, bold=True)]
        )
        others = [
            other if key == other else f"{other} ({key})"
            for key, other in alternatives_by_key(solution.puzzle, position).items()
        ]
        maybe = f". May be {'  '.join(others)}" if others else ""
        place = Span(name_position(position).capitalize(), bold=True)
        yield place, *reading, maybe, _doubts_left(left)
        needs = [(m.fix[1], m.word) for m in solution.near_misses if m.fix and m.fix[0] == position]
        for match in solution.matches if text == UNSEEN else ():
            if position in match.cells and len(letters := spelling(match.word)) == len(match.cells):
                needs.append((letters[match.cells.index(position)], match.word))
        for letter, word in needs[:2]:
            yield (Span(f"{letter} would complete {word}", fg="green"),)
        if alike := cells_confirmed_with(solution, position):
            yield (Span(f"Keeping it also keeps its look-alikes: {_places(alike)}", dim=True),)


def alternatives_by_key(puzzle: Puzzle, position: Position) -> dict[str, str]:
    """Return a cell's other readings by their keys: 1, 2 and 3, unless the cells are digits."""
    cell = puzzle.cells[position[0]][position[1]]
    others = other_readings(cell) if cell else []
    return {
        text if has_digits(puzzle) else str(number): text for number, text in enumerate(others, 1)
    }


def describe_changes(before: Solution, after: Solution) -> list[Line]:
    """Describe the words that an edit found or lost."""
    lines: list[Line] = []
    for label, colour, these, those in (
        ("Now found", "green", after.found, set(before.found)),
        ("Not found", "red", after.missing, set(before.missing)),
        ("Off the list", "yellow", before.words, set(after.words)),
    ):
        if new := [word for word in these if word not in those]:
            rest = ", ..." if len(new) > _MOST_NAMED else ""
            lines.append((Span(f"{label}: ", fg=colour), ", ".join(new[:_MOST_NAMED]), rest))
    return lines


def list_lines(solution: Solution) -> list[Line]:
    """Describe the whole list, with its doubtful words marked, and then the missing words."""
    doubtful, words = set(solution.uncertain_words), solution.puzzle.words
    if not words:
        return [("There is no list. Start one with add WORD.",)]
    marked = ", ".join(word + DOUBT_MARK * (word in doubtful) for word in words)
    text = f"The list has {counted(len(words), 'word')}: {marked}"
    lines = textwrap.wrap(text, max(20, console.screen_size().columns - 1))
    return [*((line,) for line in lines), *checks.missing_words(solution, print_all=True)]


def _doubts_left(count: int) -> Span:
    return Span(f"  ({counted(count, 'doubt')} left)", dim=True)


def _places(positions: Sequence[Position]) -> str:
    named = " ".join(f"{row + 1},{column + 1}" for row, column in positions[:_MOST_NAMED])
    return named + " ..." * (len(positions) > _MOST_NAMED)
