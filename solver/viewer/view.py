"""Solutions as the browser's viewer takes them: every sentence, order and shape worked out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..drawing.canvas import stack_grids
from ..drawing.options import DrawOptions
from ..drawing.plan import plan_drawing
from ..drawing.shapes import Size, radius
from ..drawing.style import DEEP, PALETTE, css
from ..drawing.upright import Turn, turn_of
from ..editing.doubts import doubts_in_order
from ..formats.json_fields import Json
from ..languages import LANGUAGES
from ..model import sentences
from ..model.concerns import SPOILER_FREE, as_concern
from ..model.puzzle import Puzzle
from ..model.solution import Solution
from ..search.dictionary import built_in_language
from ..search.near_misses import word_meant
from ..wording import counted
from .cells import describe_cells, highlight_strokes
from .findings import describe_findings
from .words import describe_groups

_GUESSED = "These are guesses: the words that seem to be hidden on purpose."


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The picture under the overlays."""

    url: str
    size: Size  # in document units


@dataclass(frozen=True, slots=True)
class Scene:
    """Solutions whose cells have places: on their picture, or else on clean grids."""

    solutions: Sequence[Solution]
    url: str | None
    size: Size
    turn: Turn  # by quarters, so that the arrow keys move as the grid is seen

    @classmethod
    def of(cls, solutions: Sequence[Solution], backdrop: Backdrop | None) -> Scene:
        if backdrop and all(map(_is_placed, solutions)):
            return cls(solutions, backdrop.url, backdrop.size, replace(turn_of(solutions), tilt=0))
        size, placed = stack_grids(solutions)
        return cls(placed, None, size, Turn())


def describe_page(scene: Scene, options: DrawOptions) -> Json:
    """Return all that the viewer shows. With no picture, it draws the letters itself."""
    several = len(scene.solutions) > 1
    puzzles = [
        _puzzle(solution, f"Puzzle {number}: " * several, scene, options)
        for number, solution in enumerate(scene.solutions, 1)
    ]
    puzzles[0]["notes"] += [
        {"text": _no_hint_note(word, scene.solutions)}
        for word in options.hint
        if not any(solution.matches_of(word) for solution in scene.solutions)
    ]
    return {
        "picture": scene.url,
        "size": scene.size,
        "turn": 90 * scene.turn.quarters,
        "mirrored": scene.turn.mirrored,
        "hidden": bool(options.hint),
        "marksDoubts": options.doubts,
        "puzzles": puzzles,
    }


def describe_concern(warning: str) -> Json:
    """Return a concern's sentence, and any other that stands for it while answers are hidden."""
    return {"text": warning, "spoilerFree": SPOILER_FREE.get(as_concern(warning).code)}


def _no_hint_note(word: str, solutions: Sequence[Solution]) -> str:
    meant = word_meant(solutions, word)
    question = f" Did you mean {meant}?" if meant else ""
    return f"{word.upper()} has no match, so there is no hint for it.{question}"


def _is_placed(solution: Solution) -> bool:
    return all(cell.frame and radius(cell.frame) for _, cell in solution.puzzle.placed_cells())


def _puzzle(solution: Solution, prefix: str, scene: Scene, options: DrawOptions) -> Json:
    puzzle, is_path = solution.puzzle, solution.mode == "path"
    is_listed = solution.dictionary is None
    rows, columns = puzzle.shape
    pens = highlight_strokes(solution)
    ring = pens[0].ring
    # The viewer keeps a hint itself. Beside a list, a straight word needs no tag to name it.
    whole = replace(options, hint=(), upright=scene.url is not None)
    drawing = plan_drawing(solution, whole, scene.size, tagged=is_path or not is_listed)
    ringed = len({stroke.match.word for stroke in drawing.strokes})
    return {
        "mode": solution.mode,
        "startRing": ring and radius(ring) / radius(pens[0].nibs[0]),
        "palette": [css(DEEP[colour] if is_path else colour) for colour in PALETTE],
        "rows": rows,
        "columns": columns,
        "leftwards": scene.url is None and turn_of([solution]).mirrored,
        "listed": is_listed,
        "list": solution.words,
        "wraps": puzzle.wrap,
        "trusted": is_listed and solution.list_is_trusted,
        "found": len(solution.found),
        "status": solution.status,
        "facts": prefix + sentences.title(solution),
        "language": _language_name(puzzle),
        "headline": _headline(solution),
        "dictionary": _GUESSED if solution.is_guessed else _dictionary_note(solution.dictionary),
        "ringed": None if solution.is_guessed else _ringed_note(ringed, len(solution.found)),
        # What to install is of no use to someone who is sent the page.
        "notes": [describe_concern(c) for c in solution.concerns if c.about != "setup"],
        "repairs": sentences.repair_sentences(puzzle.repairs),
        "leftover": solution.leftover if solution.matches else "",
        "message": solution.message,
        "unlisted": solution.unlisted_words,
        "spanning": solution.spanning and solution.spanning.word,
        "findings": describe_findings(solution, drawing),
        "doubtful": doubts_in_order(solution),
        "cells": list(describe_cells(solution, pens)),
        "groups": list(describe_groups(solution, drawing, options)),
    }


def _language_name(puzzle: Puzzle) -> str | None:
    """Return the language's name, or None for a grid in a script of no known language."""
    fitting = (known for known in LANGUAGES if puzzle.alphabet & set(known.alphabet))
    return next((known.name for known in fitting if known.code == puzzle.lang), None)


def _headline(solution: Solution) -> str:
    if solution.is_guessed:
        return counted(len(solution.likely_words), "likely word")
    found = len(solution.found)
    points = "" if solution.score is None else f", {counted(solution.score, 'point')}"
    if solution.dictionary is not None:
        return counted(found, "word") + points
    if solution.list_is_trusted:
        return f"{found:,} of {counted(len(solution.words), 'word')} found{points}"
    return f"Check the list: {counted(found, 'word')} found{points}"


def _dictionary_note(dictionary: str | None) -> str | None:
    if dictionary and (language := built_in_language(dictionary)):
        return f"From the built-in {language.name} dictionary."
    return dictionary and f"From {Path(dictionary).name}."  # a shared page gives away no folder


def _ringed_note(ringed: int, found: int) -> str | None:
    if ringed == found:
        return None
    verb = "is" if ringed == 1 else "are"
    return f"Only {ringed:,} of {counted(found, 'word')} {verb} ringed. Choose any word to see it."
