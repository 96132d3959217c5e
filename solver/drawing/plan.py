"""What to mark for a solution, in document units. Every drawing starts here."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from ..letters import fold
from ..model.frames import Point
from ..model.puzzle import PrintedEntry
from ..model.sentences import marked_if_spanning
from ..model.solution import Solution
from . import style
from .choice import choose_matches, own_matches_of
from .findings import FindingMark, plan_findings
from .options import DrawOptions
from .outlines import between
from .shapes import Size, corners_of
from .strokes import Stroke, make_hints, make_strokes
from .style import Colour
from .tags import Tag, Tagger

_MOST_TAGS = 2_000


@dataclass(frozen=True, slots=True)
class EntryMark:
    """A word of the printed list."""

    word: str
    corners: tuple[Point, ...]  # clockwise from the top left of the text as it reads
    colour: Colour | None  # of its ring, if that is drawn
    missing: bool = False
    doubtful: bool = False
    cramped: bool = False  # the next entry, or the page's edge, leaves no room for a badge


@dataclass(frozen=True)
class Drawing:
    strokes: tuple[Stroke, ...] = ()
    doubts: tuple[tuple[Point, ...], ...] = ()  # the four corners of each uncertain cell
    hints: tuple[Stroke, ...] = ()  # each of one point: a ring round a word's first cell
    entries: tuple[EntryMark, ...] = ()
    tags: tuple[Tag, ...] = ()  # for the words that have no printed entry
    findings: tuple[FindingMark, ...] = ()


def plan_drawing(
    solution: Solution,
    options: DrawOptions | None = None,
    size: Size | None = None,
    pixel: float = 0,
    *,
    tagged: bool = True,
) -> Drawing:
    """Decide the marks for a solution whose cells have frames.

    Tags keep within a page of this `size`, and stay legible where a pixel is `pixel` units wide.
    """
    options, puzzle = options or DrawOptions(), solution.puzzle
    matches = [] if options.hint and not options.show else choose_matches(solution, options.show)
    strokes = make_strokes(puzzle, matches, solution.mode)
    starts = (match for word in options.hint for match in own_matches_of(solution, word)[:1])
    hints = make_hints(puzzle, list(dict.fromkeys(starts)))
    # A hint that stands alone needs no name.
    named = [*hints, *strokes] if strokes or len(hints) > 1 else []
    colours = {stroke.match.word: stroke.colour for stroke in named}
    missing = missing_words(solution, options)
    doubtful = set(solution.uncertain_words if options.doubts else ())
    if options.is_partial:
        doubtful &= {*colours, *missing}
    entries = list(_entries(solution, colours, set(missing), doubtful, size))
    printed = {entry.word for entry in entries}
    nameless = [stroke for stroke in named if stroke.match.word not in printed][:_MOST_TAGS]
    unlisted = [word for word in missing if word not in printed]
    tags: list[Tag] = []
    message = "" if options.is_partial else solution.message
    has_findings = bool(solution.findings) and not options.is_partial
    findings: tuple[FindingMark, ...] = ()
    if has_findings or (tagged and (nameless or unlisted or message)):
        is_path = solution.mode == "path"
        tagger = Tagger(
            puzzle, named, is_path=is_path, upright=options.upright, size=size, pixel=pixel
        )
        findings = tuple(plan_findings(solution, tagger)) if has_findings else ()
        if tagged:
            tags += tagger.write_message(message)
            tags += tagger.list_missing(unlisted)
            for stroke in nameless:
                word = stroke.match.word
                text = marked_if_spanning(word, solution)
                tags.append(tagger.name(stroke, f"{text} ?" if word in doubtful else text))
    side = 2 * style.DOUBT_REACH
    doubts = (
        corners_of(cell.frame, side, side)
        for _, cell in (puzzle.placed_cells() if options.doubts else ())
        if cell.uncertain and cell.frame
    )
    return Drawing(
        tuple(strokes), tuple(doubts), tuple(hints), tuple(entries), tuple(tags), findings
    )


def _entries(
    solution: Solution,
    colours: Mapping[str, Colour],
    missing: Set[str],
    doubtful: Set[str],
    size: Size | None,
) -> Iterator[EntryMark]:
    printed = solution.puzzle.entries if solution.words else ()
    for entry in printed:
        word, badges = entry.word, (entry.word in missing) + (entry.word in doubtful)
        if badges or word in colours:
            cramped = bool(badges) and _is_cramped(entry, badges, printed, size)
            colour = colours.get(word)
            yield EntryMark(word, entry.corners, colour, word in missing, word in doubtful, cramped)


def _is_cramped(
    entry: PrintedEntry, badges: int, printed: Sequence[PrintedEntry], size: Size | None
) -> bool:
    """Return whether an entry's badges would run into the next entry or off the page."""
    a, b, c, _ = entry.corners
    height = math.dist(b, c)
    room = (style.ENTRY_PADDING[0] + 2 * style.BADGE_RADIUS * badges) * height
    x, y = between(a, b, 1 + room / (math.dist(a, b) or 1))
    if size and not (0 <= x <= size[0] and 0 <= y <= size[1]):
        return True
    middle = between(b, (x, y), 0.5)
    reach = max(room / 2, 0.7 * height)
    return any(other != entry and math.dist(other.corners[0], middle) < reach for other in printed)


def missing_words(solution: Solution, options: DrawOptions) -> list[str]:
    """Return the words to mark as missing. In a partial drawing, only those in `show`."""
    if not options.is_partial:
        return list(solution.missing)
    asked = set(map(fold, options.show)) - {""}
    return [word for word in solution.missing if fold(word) in asked]
