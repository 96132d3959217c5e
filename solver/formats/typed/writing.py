"""Write a puzzle as the typed text that `parse_typed` reads."""

from __future__ import annotations

import re

from ...errors import GlyphPhotoError
from ...letters import spelling
from ...model.puzzle import Puzzle
from ...model.solution import Solution
from ...search.which_rules import choose_rules
from .parse import parse_typed

_LIST_PUNCTUATION = re.compile(r"[,;:()#/]")  # inside an entry, it would split or end the entry


def typed_text(puzzle: Puzzle) -> str:
    """Return the title, the grid and the list, with a blank line between them."""
    rows = (" ".join(text or "." for text in row) for row in puzzle.grid)
    words = (" ".join(_LIST_PUNCTUATION.sub(" ", word).split()) for word in puzzle.words)
    title = f"Title: {puzzle.title}" if puzzle.title else ""
    word_list = "\n".join(["Words:", *words]) if puzzle.words else ""
    return "\n\n".join(filter(None, (title, "\n".join(rows), word_list))) + "\n"


def lost_in_text(solution: Solution) -> str | None:
    """Return a sentence if solving the typed text would not give the same puzzle."""
    puzzle = solution.puzzle
    try:
        reread = parse_typed(typed_text(puzzle))
    except GlyphPhotoError as error:
        return f"The text needs an edit before it can be solved. {error}"
    same_words = list(map(spelling, reread.words)) == list(map(spelling, puzzle.words))
    if reread.grid != puzzle.grid or not same_words:
        return (
            "The text reads back with another grid or list. Save a document to keep them exactly."
        )
    if puzzle.wrap or choose_rules(reread, bool(solution.words)) != solution.rules:
        rules = solution.rules.title + (", with lines that wrap" if puzzle.wrap else "")
        return f"The text does not hold the rules ({rules}). Choose them again when you solve it."
    return None
