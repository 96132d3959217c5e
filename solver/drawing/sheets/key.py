"""An answer key: the title, the grid redrawn with its answers outlined, and the list."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ...model.sentences import marked_if_spanning
from ...model.solution import Solution
from ...wording import counted
from .. import style
from ..board import is_right_to_left, laid_out, letters, tiles
from ..choice import choose_matches
from ..marks import on_white, shapes_of
from ..options import DrawOptions, Paper
from ..plan import missing_words, plan_drawing
from ..shapes import Box, Figure, Shape
from .sheet import Sheet, empty_sheet, heading, label
from .word_columns import Columns, Item

_LIST_SHARE = 0.36  # of the height under the title, at most
_MOST_LISTED = 2_000
_LARGEST_PITCH = {"line": 56, "path": 96}  # points
_RIM = 0.3  # pitches between the letters and the frame round them
_LINE_SPACING, _CAPITAL_WIDTH = 1.5, 0.65  # ems
_GUTTER = 28  # points between the keys of a section
_UNCHECKED = "UNCHECKED: compare this key with its puzzle."


@dataclass(frozen=True, slots=True)
class _Type:
    title: float  # points
    words: Sequence[float]  # the first size at which the list fits is taken


_WHOLE_PAGE = _Type(22, (12, 11, 10, 9, 8, 7, 6.5))
_QUARTER_PAGE = _Type(12, (8, 7, 6, 5, 4.5))


@dataclass(frozen=True, slots=True)
class _Layout:
    """How one key fills its box."""

    heading: list[Shape]
    box: Box  # what is left under the heading
    gap: float  # between the grid and the list
    pitch: float  # the largest that leaves room for the list
    columns: Columns
    items: list[Item]
    overflow: list[Item]  # the list, if it must go on pages of its own


def key_sheets(solution: Solution, options: DrawOptions) -> Iterator[Sheet]:
    """Yield the key's page, and more pages if the puzzle's list does not fit on it."""
    sheet, box = empty_sheet(options.paper)
    note = "Hints" if options.hint and not options.show else "Answer key"
    layout = _lay_out(solution, options, note, box, _WHOLE_PAGE, runs_on=bool(solution.words))
    yield replace(sheet, shapes=_key_shapes(solution, options, layout))
    rest = layout.overflow
    columns = Columns.fitting(rest, box[2] - box[0], box[3] - box[1], _WHOLE_PAGE.words[-3:])
    room = columns.room(box[3] - box[1])
    for first in range(0, len(rest), room):
        more = columns.shapes(rest[first : first + room], box, is_right_to_left(solution.puzzle))
        yield replace(sheet, shapes=list(more))


def key_section(keys: Iterable[tuple[Solution, str]], paper: Paper | None) -> Iterator[Sheet]:
    """Four keys to a page and all at one scale, each with a caption such as "Page 12"."""
    sheet, (left, top, right, bottom) = empty_sheet(paper)
    width, height = (right - left - _GUTTER) / 2, (bottom - top - _GUTTER) / 2
    corners = [(x, y) for y in (top, bottom - height) for x in (left, right - width)]
    boxes = [(x, y, x + width, y + height) for x, y in corners]
    waiting, options = iter(keys), DrawOptions("key")
    while four := list(islice(waiting, 4)):
        layouts = [
            _lay_out(solution, options, caption, box, _QUARTER_PAGE, runs_on=False)
            for (solution, caption), box in zip(four, boxes, strict=False)
        ]
        pitch = min(layout.pitch for layout in layouts)
        shapes: list[Shape] = []
        for (solution, _), layout in zip(four, layouts, strict=True):
            shapes += _key_shapes(solution, options, replace(layout, pitch=pitch))
        yield replace(sheet, shapes=shapes)


def _lay_out(
    solution: Solution, options: DrawOptions, note: str, box: Box, sizes: _Type, *, runs_on: bool
) -> _Layout:
    items, count = _items(solution, options)
    shapes, (left, top, right, bottom) = heading(
        solution, " · ".join([note, *_facts(solution, options)]), box, sizes.title
    )
    size = sizes.words[1]
    if solution.status == "check" and not options.hint:
        shapes.append(
            label(_UNCHECKED, left, right, top, size, colour=style.DOUBT_COLOUR, bold=True)
        )
        top += _LINE_SPACING * size
    for line in _message_lines(solution, options, (right - left) / size):
        shapes.append(label(line, left, right, top, size, bold=True))
        top += _LINE_SPACING * size
    (rows, across), width, gap = solution.puzzle.shape, right - left, 0.8 * sizes.title
    widest = min(width / (across + 2 * _RIM), _LARGEST_PITCH[solution.mode])
    spare = bottom - top - gap
    most = max(_LIST_SHARE * spare, spare - widest * (rows + 2 * _RIM))
    columns = Columns.fitting(items, width, most, sizes.words)
    overflow: list[Item] = []
    if not runs_on:
        items = items[: columns.room(most)]
    if count > len(items):
        items[-1] = Item(f"+ {count - len(items) + 1:,} more", colour=style.FAINT_INK)
    if len(items) > columns.room(most):
        items, overflow = [], items
    pitch = min(widest, (spare - columns.height(len(items))) / (rows + 2 * _RIM))
    return _Layout(shapes, (left, top, right, bottom), gap, pitch, columns, items, overflow)


def _key_shapes(solution: Solution, options: DrawOptions, layout: _Layout) -> list[Shape]:
    (left, top, right, bottom), pitch = layout.box, layout.pitch
    rows, across = solution.puzzle.shape
    x, under = (left + right - across * pitch) / 2, top + (rows + 2 * _RIM) * pitch
    placed = laid_out(solution, (x, top + _RIM * pitch), pitch)
    shapes = [*layout.heading, *_answers(placed, options)]
    if solution.mode == "line":
        a, b = x - _RIM * pitch, x + (across + _RIM) * pitch
        frame = [(a, top), (b, top), (b, under), (a, under)]
        shapes.append(Figure([frame], style.RULE_COLOUR, 0.8, rounding=0.4 * pitch))
    list_box, leftwards = (
        (left, under + layout.gap, right, bottom),
        is_right_to_left(solution.puzzle),
    )
    return [*shapes, *layout.columns.shapes(layout.items, list_box, leftwards)]


def _message_lines(solution: Solution, options: DrawOptions, ems: float) -> list[str]:
    """Wrap the hidden message, if there is one to give away, to a width in ems."""
    if options.is_partial or not solution.message:
        return []
    return textwrap.wrap(f"Hidden message: {solution.message}", int(ems / _CAPITAL_WIDTH))


def _answers(placed: Solution, options: DrawOptions) -> Iterator[Shape]:
    """Yield the answers' marks. Only paths get tags, as they cannot be read off the grid."""
    is_path = placed.mode == "path"
    clean = replace(options, doubts=False, upright=False)
    drawing = plan_drawing(
        replace(placed, missing=(), message="", findings=None),
        clean,
        tagged=is_path or bool(options.hint),
    )
    if is_path:
        yield from tiles(placed.puzzle)
    cells = [cell for stroke in drawing.strokes for cell in stroke.match.cells]
    is_tangled = is_path and len(set(cells)) < len(cells)  # only colour can tell those apart
    yield from shapes_of(drawing, "fill" if is_tangled else "outline", on_white)
    yield from letters(placed.puzzle, style.LETTER_SIZE if is_path else style.SMALL_LETTER_SIZE)


def _items(solution: Solution, options: DrawOptions) -> tuple[list[Item], int]:
    """Return the words to list, up to a limit, and how many there are in all."""
    missing = missing_words(solution, options)
    if options.is_partial:
        asked = choose_matches(solution, (*options.show, *options.hint))
        words = [*dict.fromkeys(match.word for match in asked), *missing]
    elif solution.words or (solution.mode == "path" and not solution.is_guessed):
        words = solution.words or solution.found
    else:  # most of a dictionary's finds in a word search are chance
        words = sorted({match.word for match in choose_matches(solution)})
    scored = solution.matches if solution.score is not None else ()
    points, absent = {match.word: f"{match.points:,}" for match in scored}, set(missing)
    items = [
        Item(f"✕ {word}", colour=style.MISSING_COLOUR)
        if word in absent
        else Item(marked_if_spanning(word, solution), points.get(word, ""))
        for word in words[:_MOST_LISTED]
    ]
    return items, len(words)


def _facts(solution: Solution, options: DrawOptions) -> Iterator[str]:
    if options.is_partial:
        return
    if solution.is_guessed:
        yield "These words are guesses" + ": no list was found" * (solution.mode == "line")
    if solution.spanning:
        yield "★ spans the board"
    if solution.score is not None:
        yield f"{counted(len(solution.found), 'word')}, {counted(solution.score, 'point')}"
    if solution.missing:
        yield f"✕ {counted(len(solution.missing), 'word')} not found"
