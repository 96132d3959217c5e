"""A solution as a person reads it in the terminal."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ...solver.drawing.options import DrawOptions
from ...solver.drawing.strokes import choose_matches
from ...solver.editing.edits import doubts_in_order
from ...solver.model.frames import Position
from ...solver.model.sentences import other_readings, repair_sentence, title
from ...solver.model.solution import Match, Solution
from ...solver.search.dictionary import ENGLISH
from ...solver.search.near_misses import why_no_match
from ...solver.wording import counted, name_position
from . import console
from .console import Line, Span
from .grid_view import DOUBT_MARK, colours_of, grid_lines

# How many of each kind are printed without --all.
_MOST_LISTED = 300
_MOST_LINES = 30  # of a dictionary
_MOST_PATHS = 10
_MOST_MISSING = 60
_MOST_DETAILS = 8
_MOST_LEFTOVER = 2500

_STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
_ARROWS = dict(zip(_STEPS, "↖↑↗←→↙↓↘", strict=True))
_COMPASS = dict(zip(_STEPS, ("NW", "N", "NE", "W", "E", "SW", "S", "SE"), strict=True))
_INDENT = "  "


def describe(
    solutions: Sequence[Solution],
    draw_options: DrawOptions,
    print_all: bool,
    correct_command: str | None,
) -> Iterator[Line]:
    """Each puzzle's grid and findings, then how to correct doubtful cells, if there are any."""
    for number, solution in enumerate(solutions, 1):
        if number > 1:
            yield ()
        place = f"Puzzle {number} of {len(solutions)}: " if len(solutions) > 1 else ""
        yield (Span(place + title(solution), bold=True),)
        for section in _sections(solution, draw_options, print_all):
            if lines := list(section):
                yield ()
                yield from lines
    yield from _how_to_correct(solutions, correct_command)


def tally(solution: Solution) -> str:
    """One sentence on what was found."""
    found = len(solution.found)
    points = "" if solution.score is None else f", worth {counted(solution.score, 'point')}"
    if solution.dictionary is None:
        return f"Found {found:,} of {counted(len(solution.words), 'word')}{points}."
    is_built_in = solution.dictionary == ENGLISH
    name = "the built-in English dictionary" if is_built_in else solution.dictionary
    return f"Found {counted(found, 'word')} of {name}{points}."


def missing_words(solution: Solution, print_all: bool = False) -> Iterator[Line]:
    if not solution.missing:
        return
    yield (Span(f"Not found ({len(solution.missing):,}):", fg="red", bold=True),)
    near = {miss.word: miss for miss in solution.near_misses}
    others = [word for word in solution.missing if word not in near]
    shown = others if print_all else others[:_MOST_MISSING]
    yield from _wrapped(", ".join(shown))
    yield from _more(len(others) - len(shown))
    for miss in near.values():
        fix = f" ({setting(*miss.fix)} would complete it)" if miss.fix else ""
        yield _INDENT, str(miss), Span(fix, dim=True)


def unmatched(solutions: Sequence[Solution], words: Iterable[str]) -> list[str]:
    """For each of `words` that no puzzle has, the reason."""
    return [
        f"Puzzle {number}: " * (len(solutions) > 1) + why_no_match(solution, word)
        for word in dict.fromkeys(words)
        if not any(solution.matches_of(word) for solution in solutions)
        for number, solution in enumerate(solutions, 1)
    ]


def setting(position: Position, text: str) -> str:
    """As --set and `correct` take it."""
    return f"{position[0] + 1},{position[1] + 1}={text}"


def _sections(
    solution: Solution, draw_options: DrawOptions, print_all: bool
) -> Iterator[Iterable[Line]]:
    """With --show or --hint, nothing but those words is given away."""
    drawn = (
        []
        if draw_options.hint and not draw_options.show
        else choose_matches(solution, draw_options.show)
    )
    colours = colours_of(drawn)
    hinted = [match for word in draw_options.hint for match in solution.matches_of(word)[:1]]
    # Paths cross too much to colour more than one.
    in_grid = dict(list(colours.items())[:1]) if solution.mode == "path" else colours
    yield grid_lines(solution.puzzle, in_grid, {match.cells[0] for match in hinted})
    yield [(f"{match.word} starts at {name_position(match.cells[0])}.",) for match in hinted]
    if draw_options.show or draw_options.hint:
        yield _table(solution, drawn, colours)
    else:
        yield _finds(solution, drawn, colours, print_all)
        yield missing_words(solution, print_all)
        yield _leftover(solution, print_all)
        yield _repairs(solution, print_all)
    yield _doubts(solution, print_all)


def _finds(
    solution: Solution, drawn: Sequence[Match], colours: Mapping[Match, int], print_all: bool
) -> Iterator[Line]:
    yield (Span(tally(solution), bold=True),)
    if print_all:
        shown = solution.matches
    elif solution.dictionary and solution.mode == "path":
        shown = solution.matches[:_MOST_PATHS]
    else:
        shown = drawn[: _MOST_LINES if solution.dictionary else _MOST_LISTED]
    yield from _table(solution, shown, colours)
    yield from _more(len(solution.matches) - len(shown))


def _table(
    solution: Solution, matches: Sequence[Match], colours: Mapping[Match, int]
) -> Iterator[Line]:
    """A match a line; in a wide terminal, in several columns."""
    rows = [_fields(match, solution.mode == "path") for match in matches]
    if not rows:
        return
    widths = [max(map(console.width, column)) for column in zip(*rows, strict=True)]
    swatch = "●" if console.can_print("●") else "*"
    has_swatches = console.has_colour(sys.stdout)
    entries: list[Line] = []
    for match, row in zip(matches, rows, strict=True):
        word, *rest = (t + " " * (w - console.width(t)) for t, w in zip(row, widths, strict=True))
        key = Span(f"{swatch} ", fg=colours[match]) if match in colours else "  "
        entries.append((_INDENT, key if has_swatches else "", word, "  " + "  ".join(rest)))
    across = console.columns() // console.width(entries[0]) if console.is_terminal_output() else 1
    down = -(-len(entries) // max(1, across)) if len(entries) > _MOST_PATHS else len(entries)
    for first in range(down):
        yield [part for entry in entries[first::down] for part in entry]


def _fields(match: Match, is_path: bool) -> tuple[str, ...]:
    start = name_position(match.cells[0])
    if not is_path:
        return match.word, start, match.direction or ""
    names = _ARROWS if console.can_print("↖") else _COMPASS
    steps = " ".join(names[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(match.cells))
    return match.word, counted(match.points, "point").rjust(len("11 points")), start, steps


def _leftover(solution: Solution, print_all: bool) -> Iterator[Line]:
    if solution.leftover and solution.matches:
        shown = solution.leftover if print_all else solution.leftover[:_MOST_LEFTOVER]
        yield (Span(f"Leftover letters ({len(solution.leftover):,}):", bold=True),)
        yield from _wrapped(shown)
        yield from _more(len(solution.leftover) - len(shown))


def _repairs(solution: Solution, print_all: bool) -> Iterator[Line]:
    repairs = solution.puzzle.repairs
    if not repairs:
        return
    yield (Span(f"Repaired ({len(repairs)}):", bold=True),)
    shown = repairs if print_all else repairs[: 3 * _MOST_DETAILS]
    yield from ((_INDENT, repair_sentence(repair)) for repair in shown)
    yield from _more(len(repairs) - len(shown))


def _doubts(solution: Solution, print_all: bool) -> Iterator[Line]:
    doubts = doubts_in_order(solution)
    if not doubts:
        return
    heading = f"Check {counted(len(doubts), 'doubtful cell')}, marked {DOUBT_MARK} in the grid:"
    yield (Span(heading, fg="yellow", bold=True),)
    shown = doubts if print_all else doubts[:_MOST_DETAILS]
    cells = dict(solution.puzzle.placed_cells())
    for position in shown:
        others = " or ".join(other_readings(cells[position]))
        reading = f"{name_position(position)}: read as {cells[position].text}"
        yield _INDENT, reading, f", may be {others}" if others else ""
    yield from _more(len(doubts) - len(shown))


def _how_to_correct(solutions: Sequence[Solution], command: str | None) -> Iterator[Line]:
    for number, solution in enumerate(solutions, 1):
        for position in doubts_in_order(solution)[:1]:
            cell = dict(solution.puzzle.placed_cells())[position]
            example = setting(position, (*other_readings(cell), cell.text)[0])
            which = f"--puzzle {number} " if len(solutions) > 1 else ""
            yield ()
            yield "To correct a cell, add ", Span(f"{which}--set {example}", bold=True)
            if command:
                yield "To go through them, run ", Span(command, bold=True)
            return


def _wrapped(text: str) -> Iterator[Line]:
    """Broken to fit a terminal, but whole in a pipe."""
    width = max(20, console.columns() - 2 * len(_INDENT))
    for line in textwrap.wrap(text, width) if console.is_terminal_output() else [text]:
        if line:
            yield _INDENT, line


def _more(count: int) -> Iterator[Line]:
    if count > 0:
        yield _INDENT, Span(f"and {count:,} more (--all prints them)", dim=True)
