"""A puzzle's words, as the viewer takes them: in groups, each with its matches and its marks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..drawing.marks import entry_shapes, stroke_shapes, tag_shapes
from ..drawing.options import DrawOptions
from ..drawing.plan import Drawing
from ..drawing.shapes import Shape, Text
from ..drawing.style import css
from ..drawing.svg import svg_elements
from ..formats.json_fields import Json
from ..letters import spelling
from ..model.solution import Match, NearMiss, Solution
from ..wording import counted, name_position


def describe_groups(solution: Solution, drawing: Drawing, options: DrawOptions) -> Iterator[Json]:
    """Missing words first. A list keeps its order, unless it is scored; the rest go by length."""
    is_scored = solution.score is not None
    drawn, extras = _strokes(drawing, options), _extras(solution, drawing, options)
    matches: dict[str, list[Match]] = defaultdict(list)
    likely = set(solution.likely_words)
    for match in (*solution.likely, *(m for m in solution.own_matches if m.word not in likely)):
        matches[match.word].append(match)

    def found(word: str) -> Json:
        return {
            "text": word,
            "detail": _where(matches[word], is_scored),
            "direction": _first_direction(matches[word][0]),
            "matches": [{"cells": match.cells, **drawn.get(match, {})} for match in matches[word]],
            **extras.get(word, {}),
        }

    near = {miss.word: miss for miss in solution.near_misses}
    missing = [_missing(word, near.get(word)) | extras.get(word, {}) for word in solution.missing]
    yield _group("Not found", missing)
    if solution.dictionary is None and not is_scored:
        yield _group("Found", [found(word) for word in solution.words if word in matches])
        return
    if solution.is_guessed:
        yield _group("Likely words", [found(word) for word in solution.likely_words])
        others = [found(word) for word in matches if word not in likely]
        yield _group("Other finds, probably there by chance", others) | {"folded": True}
        return
    for length, group in groupby(matches, key=lambda word: len(spelling(word))):
        words = list(group)
        points = f" · {counted(matches[words[0]][0].points, 'point')} each"
        yield _group(counted(length, "letter") + points * is_scored, list(map(found, words)))


def _strokes(drawing: Drawing, options: DrawOptions) -> dict[Match, Json]:
    tags = {tag.match: _markup(tag_shapes(tag, options.pen)) for tag in drawing.tags}
    return {
        stroke.match: {
            "stroke": {
                "color": css(stroke.colour),
                "svg": _markup(stroke_shapes(stroke, options.pen)),
                "tag": tags.get(stroke.match),
            }
        }
        for stroke in drawing.strokes
    }


def _extras(solution: Solution, drawing: Drawing, options: DrawOptions) -> dict[str, Json]:
    """Return, for each word, the fields that only some words have."""
    extras: dict[str, Json] = defaultdict(dict)
    for entry in solution.puzzle.entries if solution.words else ():
        extras[entry.word].setdefault("printed", []).append(entry.corners)
    for mark in drawing.entries:
        markup = _markup(entry_shapes(mark, options.pen))
        extras[mark.word]["marks"] = extras[mark.word].get("marks", "") + markup
    for word in solution.uncertain_words:
        extras[word]["uncertain"] = True
    for flag, asked in (("hinted", options.hint), ("shown", options.show if options.hint else ())):
        for match in (match for word in asked for match in solution.matches_of(word)):
            extras[match.word][flag] = True
    return extras


def _markup(shapes: Iterable[Shape]) -> str:
    """Unblended: the marks lie in a layer of their own, and the editor allows no inline style."""
    return svg_elements(s if isinstance(s, Text) else s._replace(blend="normal") for s in shapes)


def _group(title: str, words: list[Json]) -> Json:
    return {"title": title, "note": counted(len(words), "word"), "words": words}


def _missing(word: str, miss: NearMiss | None) -> Json:
    if miss is None:
        return {"text": word, "detail": "Not in the grid", "matches": []}
    near = {"near": miss.found.cells, "direction": _first_direction(miss.found)}
    return {"text": word, "detail": miss.place, "matches": [], **near}


def _first_direction(match: Match) -> str | None:
    """Return the direction of a line, or of the first step of a path."""
    return match.direction or Match(match.word, match.cells[:2]).direction


def _where(matches: Sequence[Match], is_scored: bool) -> str:
    first = matches[0]
    if len(matches) > 1:
        return f"{len(matches):,} times"
    if is_scored:
        return f"{counted(first.points, 'point')}, from {name_position(first.cells[0])}"
    return ", ".join(filter(None, (name_position(first.cells[0]), first.direction)))
