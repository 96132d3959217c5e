"""Word cards: small boards, each with one word and its points, the best first."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...letters import spelling
from ...model.solution import Match, Solution
from ...wording import counted, name_position
from .. import style
from ..board import laid_out, letters, tiles
from ..choice import choose_matches
from ..marks import on_white, stroke_shapes
from ..options import DrawOptions
from ..shapes import Box, Figure, Shape
from ..strokes import make_hints, make_strokes
from .sheet import Sheet, empty_sheet, heading, label

_MOST_CARDS = 200
_ACROSS = ((6, 4), (15, 3), (math.inf, 2))  # cards in a row, by the longer side of their board
_WINDOW = 20  # rows and columns; a card shows only so much of a larger grid, round its word
_GUTTER, _PADDING, _CAPTION = 10, 7, 28  # points
_SMALLEST = 0.72  # of its size: a board may shrink this far to fit another row of cards


def card_sheets(solution: Solution, options: DrawOptions) -> Iterator[Sheet]:
    """Yield a card for each listed or chosen word, or one page of a dictionary's best words."""
    sheet, box = empty_sheet(options.paper)
    _, (left, top, right, bottom) = heading(solution, "", box, 22)
    rows, columns = (min(side, _WINDOW) for side in solution.puzzle.shape)
    across = next(count for side, count in _ACROSS if max(solution.puzzle.shape) <= side)
    step_x = (right - left + _GUTTER) / across
    board = (step_x - _GUTTER - 2 * _PADDING) * rows / max(rows, columns)
    frame = _CAPTION + 2 * _PADDING + _GUTTER
    down = max(1, int((bottom - top + _GUTTER) / (_SMALLEST * board + frame)))
    step_y = min((bottom - top + _GUTTER) / down, board + frame)
    best, room = _best_first(solution, options), across * down
    cards = best[
        : _MOST_CARDS if solution.words or solution.is_guessed or options.is_partial else room
    ]
    is_guessed = solution.is_guessed and not options.is_partial
    note = counted(len(best), "guessed word" if is_guessed else "word")
    if len(cards) < len(best):
        note = f"The best {len(cards)} of {note}"
    if solution.missing and not options.is_partial:
        note += f" · ✕ Not found: {', '.join(solution.missing[:_MOST_CARDS])}"
    shown = {match.word for match in choose_matches(solution, options.show)} if options.show else ()
    for first in range(0, max(len(cards), 1), room):
        shapes, _ = heading(solution, note, box, 22)
        for i, match in enumerate(cards[first : first + room]):
            x, y = left + i % across * step_x, top + i // across * step_y
            card = x, y, x + step_x - _GUTTER, y + step_y - _GUTTER
            shapes += _card(solution, match, card, bool(options.hint) and match.word not in shown)
        yield replace(sheet, shapes=shapes)


def _best_first(solution: Solution, options: DrawOptions) -> list[Match]:
    """Return one match for each word, with the most points first and then the longest."""
    asked = (*options.show, *options.hint)
    firsts: dict[str, Match] = {}
    is_chosen = bool(asked) or solution.is_guessed
    for match in choose_matches(solution, asked) if is_chosen else solution.own_matches:
        firsts.setdefault(match.word, match)
    is_scored = solution.score is not None
    return sorted(firsts.values(), key=lambda m: (-m.points * is_scored, -len(spelling(m.word))))


def _card(solution: Solution, match: Match, box: Box, is_hint: bool) -> Iterator[Shape]:
    left, top, right, bottom = box
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    yield Figure([corners], style.RULE_COLOUR, 0.6, rounding=6)
    left, top, right, bottom = left + _PADDING, top + _PADDING, right - _PADDING, bottom - _PADDING
    if solution.score is not None:
        detail = counted(match.points, "point")
    else:
        way = None if is_hint else match.direction
        detail = ", ".join(filter(None, (name_position(match.cells[0]), way)))
    yield label(match.word, left, right, top + 6, 12, "centre", bold=True)
    yield label(detail, left, right, top + 19, 8, "centre", style.FAINT_INK)
    part, match = _window(solution, replace(match, cells=match.cells[:1]) if is_hint else match)
    rows, columns = part.puzzle.shape
    top += _CAPTION
    pitch = min((right - left) / columns, (bottom - top) / rows)
    corner = (left + right - columns * pitch) / 2, (top + bottom - rows * pitch) / 2
    puzzle = laid_out(part, corner, pitch).puzzle
    if solution.mode == "path":
        yield from tiles(puzzle)
    marked = make_hints(puzzle, [match]) if is_hint else make_strokes(puzzle, [match], part.mode)
    yield from (shape for stroke in marked for shape in stroke_shapes(stroke, "fill", on_white))
    yield from letters(
        puzzle, style.LETTER_SIZE if part.mode == "path" else style.SMALL_LETTER_SIZE
    )


def _window(solution: Solution, match: Match) -> tuple[Solution, Match]:
    """Return the part of the grid that a card shows, and the match's position within it."""
    puzzle = solution.puzzle
    rows, columns = (_span([at[i] for at in match.cells], puzzle.shape[i]) for i in (0, 1))
    part = replace(puzzle, cells=tuple(row[columns] for row in puzzle.cells[rows]), words=())
    cells = tuple((row - rows.start, column - columns.start) for row, column in match.cells)
    return replace(solution, puzzle=part), replace(match, cells=cells)


def _span(places: Sequence[int], side: int) -> slice:
    length = min(side, max(_WINDOW, max(places) - min(places) + 1))
    start = min(max(0, (min(places) + max(places) + 1 - length) // 2), side - length)
    return slice(start, start + length)
