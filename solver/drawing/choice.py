"""Which matches are drawn, and in which colours."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..model.frames import Position
from ..model.solution import Match, Solution
from .style import BLUE, GREEN, ORANGE, PINK, SKY, VERMILION, Colour

# A board has only a few paths, so the colours that show best on wood come first.
_COLOUR_ORDER = (BLUE, PINK, GREEN, ORANGE, SKY, VERMILION)
# The pairs that are hardest to tell apart.
_SIMILAR_COLOUR: dict[Colour, Colour] = {BLUE: SKY, SKY: BLUE, ORANGE: VERMILION, VERMILION: ORANGE}

# Dictionary finds are drawn until their lengths add up to so many cells.
_ROOM_PER_CELL = {"line": 0.6, "path": 0.7}
_LEAST_ROOM, _MOST_ROOM = 16, 3_000
_MOST_SHARED = 1  # steps that a path may share with, or cross, those already chosen


def choose_matches(solution: Solution, show: Sequence[str] = ()) -> list[Match]:
    """Return the matches to draw: those asked for, the list, the guesses, or the best finds."""
    if show:
        return list(dict.fromkeys(m for word in show for m in own_matches_of(solution, word)))
    if solution.dictionary is None:
        return list(solution.own_matches)
    if solution.is_guessed:
        return list(solution.likely)
    cell_count = sum(1 for _ in solution.puzzle.placed_cells())
    room = min(max(_LEAST_ROOM, _ROOM_PER_CELL[solution.mode] * cell_count), _MOST_ROOM)
    chosen: list[Match] = []
    starts: set[Position] = set()
    taken: set[Position] = set()
    covering: dict[Position, list[set[Position]]] = defaultdict(list)
    for match in solution.matches:  # the longest first
        cells = set(match.cells)
        if any(cells <= other for other in covering[match.cells[0]]):
            continue
        steps = _step_midpoints(match)
        is_tangled = match.cells[0] in starts or len(taken.intersection(steps)) > _MOST_SHARED
        if solution.mode == "path" and is_tangled:
            continue
        if solution.mode == "path" and len(chosen) > 1 and len(cells) > room:
            break
        chosen.append(match)
        starts.add(match.cells[0])
        taken.update(steps)
        room -= len(cells)
        if room <= 0:
            break
        for position in cells:
            covering[position].append(cells)
    return chosen


def own_matches_of(solution: Solution, word: str) -> list[Match]:
    own = set(solution.own_matches)
    return [match for match in solution.matches_of(word) if match in own]


def choose_colours(matches: Sequence[Match]) -> list[Colour]:
    """Give each word a colour. Crossing words differ, and so do neighbours if colours allow."""
    by_word: dict[str, list[Match]] = defaultdict(list)
    for match in matches:
        by_word[match.word].append(match)
    colours: dict[str, Colour] = {}
    # In half cells, because two diagonals can cross between cells.
    used_at: dict[Position, set[Colour]] = defaultdict(set)
    for i, (word, places) in enumerate(by_word.items()):
        centres = [(2 * row, 2 * column) for match in places for row, column in match.cells]
        track = centres + [at for match in places for at in _step_midpoints(match)]
        around = {(y + r, x + c) for y, x in centres for r in (-2, 0, 2) for c in (-2, 0, 2)}
        crossing = {colour for at in track for colour in used_at.get(at, ())}
        beside = {colour for at in around for colour in used_at.get(at, ())}
        turn = i % len(_COLOUR_ORDER)
        colours[word] = min(
            _COLOUR_ORDER[turn:] + _COLOUR_ORDER[:turn],
            key=lambda c: (c in crossing, c in beside, _SIMILAR_COLOUR.get(c) in beside),
        )
        for at in track:
            used_at[at].add(colours[word])
    return [colours[match.word] for match in matches]


def _step_midpoints(match: Match) -> list[Position]:
    """Return the midpoint of each step of a match, in half cells."""
    return [(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(match.cells)]
