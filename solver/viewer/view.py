"""Solutions as the browser's viewer takes them: every sentence, order and shape worked out."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from ..drawing.canvas import stacked
from ..drawing.strokes import PALETTE, Colour, Stroke, Style, make_strokes, plan_drawing, radius
from ..editing.edits import doubts_in_order
from ..letters import spelling
from ..model import sentences
from ..model.frames import Frame, Position
from ..model.puzzle import Cell, Puzzle
from ..model.solution import Match, NearMiss, Solution
from ..search.dictionary import ENGLISH
from ..wording import counted, name_position

Json = dict[str, Any]

_LANES = 3  # paths that can be lit side by side
_STATUS = {"person": "Set by you", "repair": "Repaired from the list"}


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The picture under the overlays."""

    url: str
    size: tuple[float, float]  # in document units


def describe_page(
    solutions: Sequence[Solution],
    backdrop: Backdrop | None,
    style: Style = "fill",
    show: Sequence[str] = (),
    hint: Sequence[str] = (),
) -> Json:
    """With no backdrop, the viewer draws the letters itself."""
    if backdrop and all(map(_is_placed, solutions)):
        url, size = backdrop.url, backdrop.size
    else:
        url, (size, solutions) = None, stacked(solutions)
    return {
        "picture": url,
        "size": size,
        "turn": _turn_upright(solutions[0].puzzle),
        "style": style,
        "palette": [_css(colour) for colour in PALETTE],
        "puzzles": [
            _puzzle(solution, f"Puzzle {number}: " * (len(solutions) > 1), show, hint)
            for number, solution in enumerate(solutions, 1)
        ],
    }


def _is_placed(solution: Solution) -> bool:
    return all(cell.frame and radius(cell.frame) for _, cell in solution.puzzle.placed_cells())


def _turn_upright(puzzle: Puzzle) -> int:
    """Degrees clockwise, in quarter turns, so that the arrow keys move as the grid is seen."""
    x, y = next(cell.frame.across for _, cell in puzzle.placed_cells() if cell.frame)
    return -90 * round(math.degrees(math.atan2(y, x)) / 90) % 360


def _puzzle(solution: Solution, prefix: str, show: Sequence[str], hint: Sequence[str]) -> Json:
    puzzle = solution.puzzle
    is_listed = solution.dictionary is None
    rows, columns = puzzle.shape
    pens = _pens(solution)
    ring = pens[0].ring
    return {
        "mode": solution.mode,
        "startRing": ring and radius(ring) / radius(pens[0].nibs[0]),
        "rows": rows,
        "columns": columns,
        "listed": is_listed,
        "found": len(solution.found),
        "facts": prefix + sentences.title(solution),
        "headline": _headline(solution),
        "dictionary": _dictionary_note(solution.dictionary),
        "warnings": [*puzzle.warnings, *solution.warnings],
        "repairs": [sentences.repair_sentence(repair) for repair in puzzle.repairs],
        "leftover": solution.leftover if solution.matches else "",
        "doubtful": doubts_in_order(solution),
        "cells": list(_cells(solution, pens)),
        "groups": list(_groups(solution, show, hint)),
    }


def _headline(solution: Solution) -> str:
    points = "" if solution.score is None else f", {counted(solution.score, 'point')}"
    if solution.dictionary is None:
        return f"{len(solution.found):,} of {counted(len(solution.words), 'word')} found{points}"
    return counted(len(solution.found), "word") + points


def _dictionary_note(dictionary: str | None) -> str | None:
    if dictionary == ENGLISH:
        return "From the built-in English dictionary"
    return dictionary and f"From {Path(dictionary).name}"  # a shared page gives away no folder


def _cells(solution: Solution, pens: Sequence[Stroke]) -> Iterator[Json]:
    """Holes too, so that a person can fill in a cell that was missed."""
    puzzle = solution.puzzle
    nibs = {
        at: [_matrix(pen.nibs[index]) for pen in pens]
        for index, at in enumerate(pens[0].match.cells)
    }
    suggested: dict[Position, list[str]] = defaultdict(list)
    for position, text in (miss.fix for miss in solution.near_misses if miss.fix):
        suggested[position].append(text)
    for row, line in enumerate(puzzle.cells):
        for column, cell in enumerate(line):
            at = row, column
            if frame := cell.frame if cell else puzzle.frame_at(row, column):
                place = {"row": row, "column": column, "frame": _matrix(frame)}
                yield place | _reading(cell, suggested.get(at, [])) | {"nibs": nibs.get(at, [])}


def _reading(cell: Cell | None, suggested: list[str]) -> Json:
    if cell is None:
        return {"text": None, "status": "No cell", "alternatives": suggested}
    return {
        "text": cell.text,
        "uncertain": cell.uncertain,
        "changed": cell.origin in _STATUS,
        "status": "Doubtful" if cell.uncertain else _STATUS.get(cell.origin),
        "alternatives": list(dict.fromkeys([*suggested, *sentences.other_readings(cell)])),
    }


def _pens(solution: Solution) -> list[Stroke]:
    """A stroke through every cell's centre, then one in each lane: enough to draw any match."""
    everywhere = Match("", tuple(at for at, _ in solution.puzzle.placed_cells()))
    pens = make_strokes(solution.puzzle, [everywhere], solution.mode)
    if solution.mode == "path":
        pens += make_strokes(solution.puzzle, [everywhere] * _LANES, "path")
    return pens


def _groups(solution: Solution, show: Sequence[str], hint: Sequence[str]) -> Iterator[Json]:
    """Missing words first. A word search keeps its list's order; all else goes by length."""
    drawing = plan_drawing(solution, show)
    strokes = {stroke.match: stroke for stroke in drawing.strokes}
    hinted = {match.word for word in hint for match in solution.matches_of(word)}
    matches: dict[str, list[Match]] = defaultdict(list)
    for match in solution.matches:
        matches[match.word].append(match)

    def found(word: str) -> Json:
        return {
            "text": word,
            "detail": _where(matches[word], solution.mode == "path"),
            "matches": [_match(match, strokes.get(match)) for match in matches[word]],
            **({"hinted": True} if word in hinted else {}),
        }

    near = {miss.word: miss for miss in solution.near_misses}
    yield _group("Not found", [_missing(word, near.get(word)) for word in solution.missing])
    if solution.dictionary is None and solution.mode == "line":
        yield _group("Found", [found(word) for word in matches])
        return
    for length, group in groupby(matches, key=lambda word: len(spelling(word))):
        words = list(group)
        points = f" · {counted(matches[words[0]][0].points, 'point')} each"
        title = counted(length, "letter") + points * (solution.mode == "path")
        yield _group(title, [found(word) for word in words])


def _group(title: str, words: list[Json]) -> Json:
    return {"title": title, "note": counted(len(words), "word"), "words": words}


def _missing(word: str, miss: NearMiss | None) -> Json:
    detail = str(miss).removeprefix(f"{word}: ") if miss else "Not in the grid"
    return {"text": word, "detail": detail, "matches": [], "near": miss.found.cells if miss else []}


def _where(matches: Sequence[Match], is_path: bool) -> str:
    first = matches[0]
    if len(matches) > 1:
        return f"{len(matches):,} times"
    if is_path:
        return f"{counted(first.points, 'point')}, from {name_position(first.cells[0])}"
    return ", ".join(filter(None, (name_position(first.cells[0]), first.direction)))


def _match(match: Match, stroke: Stroke | None) -> Json:
    if stroke is None:
        return {"cells": match.cells}
    drawn = {"color": _css(stroke.colour), "nibs": [_matrix(nib) for nib in stroke.nibs]}
    return {"cells": match.cells, "stroke": drawn}


def _matrix(frame: Frame) -> list[float]:
    return [round(number, 2) for number in (*frame.across, *frame.down, *frame.center)]


def _css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
