"""From what a page shows to its puzzles: each list is chosen, and checked against its grid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..solver.formats.word_list import as_words
from ..solver.language_choice import choose_language
from ..solver.letters import fold, spelling
from ..solver.model.concerns import Concern, concern
from ..solver.model.frames import Point
from ..solver.model.puzzle import PrintedEntry, Puzzle, Repair
from ..solver.model.words import words_and_repeats
from ..solver.search.dictionary import english_with_names
from ..solver.wording import counted
from .cells.assembly import Rows, assemble
from .cells.doubt import SEVERAL
from .imaging.geometry import Array
from .options import ReadOptions
from .recognition import Observation
from .text.page_text import PageText
from .text.title import titles
from .wordlist.cell_corrections import settled_cells
from .wordlist.grid_index import Speller
from .wordlist.lone_list import whole_list
from .wordlist.matched_entry import Candidate
from .wordlist.printed_list import PrintedList, printed_lists


def get_ready() -> None:
    """Load what nearly every list needs."""
    english_with_names()
    choose_language([], ["WORD"])


def reconcile(seen: Observation, options: ReadOptions) -> list[Puzzle]:
    pairs = list(zip(seen.grids, seen.letters, strict=True))
    as_read = [assemble(grid, letters, {}, seen.pyramid) for grid, letters in pairs]
    spellers = [
        Speller(Puzzle(cells, (), options.mode, seen.number, seen.language.code))
        for cells, _, _ in as_read
    ]
    lists, named = _lists_and_titles(spellers, seen.text)

    puzzles: list[Puzzle] = []
    for index, (speller, printed, title) in enumerate(zip(spellers, lists, named, strict=True)):
        # A word that was respelled from the grid cannot vouch for the grid.
        witnesses = options.words or [c.word for c in printed.listed if not c.respelled]
        settled = settled_cells(witnesses, speller)
        changes = any(speller.cells[cell].text != text for cell, (text, _) in settled.items())
        cells, repairs, concerns = as_read[index]
        if changes or (settled and speller.puzzle.uncertain):
            cells, repairs, concerns = assemble(*pairs[index], settled, seen.pyramid)
        warnings = (*seen.concerns, *(concerns or _misfit(printed, cells)))
        puzzle = replace(
            speller.puzzle, cells=cells, repairs=tuple(repairs), warnings=warnings, title=title
        )
        if options.words:
            puzzles.append(replace(puzzle, words=options.words))
        else:
            puzzles.append(_with_list(puzzle, printed, seen.text))
    return puzzles


def _misfit(printed: PrintedList, cells: Rows) -> list[Concern]:
    """A fold can swallow a whole row, and leave only a few doubtful cells to show for it."""
    missing = sum(not candidate.found for candidate in printed.listed)
    if missing < 2 or sum(cell.uncertain for row in cells for cell in row if cell) < SEVERAL:
        return []
    return [concern("poor-picture", cause="listed words are missing, and a row or column may be")]


def with_printed_lists(puzzles: Sequence[Puzzle], text: PageText) -> list[Puzzle]:
    """All the puzzles of a page, their cells known, with lists and titles from its text."""
    lists, named = _lists_and_titles([Speller(puzzle) for puzzle in puzzles], text)
    return [
        _with_list(replace(puzzle, title=title), printed, text)
        for puzzle, printed, title in zip(puzzles, lists, named, strict=True)
    ]


def with_list_from(puzzle: Puzzle, text: PageText) -> Puzzle:
    """The puzzle with the list that another page prints; itself, if that is not its list."""
    (printed,) = printed_lists([Speller(puzzle)], text, [np.zeros(1)])
    if not printed.is_proven:
        return puzzle
    _, twice = words_and_repeats((c.word for c in printed.listed), puzzle.alphabet)
    return replace(_with_list(puzzle, printed, text), entries=(), listed_twice=twice)


def lone_list(text: PageText) -> tuple[str, ...]:
    """The list of a page that has no grid to check it against."""
    words, unread = whole_list(text)
    listed = as_words(words)
    listed.concerns = (concern("unread-lines", lines=counted(unread, "line")),) * (unread > 0)
    return listed


def _lists_and_titles(
    spellers: list[Speller], text: PageText
) -> tuple[list[PrintedList], list[str]]:
    centers = [text.placing.back(_centers(speller.puzzle)) for speller in spellers]
    lists = printed_lists(spellers, text, centers)
    listed = {read.first or read for printed in lists for read in printed.lines}
    return lists, titles([read for read in text.lines if read not in listed], centers)


def _centers(puzzle: Puzzle) -> Array:
    return np.array([complex(*c.frame.center) for _, c in puzzle.placed_cells() if c.frame] or [0j])


def _with_list(puzzle: Puzzle, printed: PrintedList, text: PageText) -> Puzzle:
    first = {spelling(c.word): c for c in reversed(printed.listed)}
    words = {c: first[spelling(c.word)].word for c in printed.listed}
    repairs = dict.fromkeys(_repair(c) for c in printed.listed if _was_changed(c))
    return replace(
        puzzle,
        words=tuple(dict.fromkeys(words.values())),
        uncertain_words=tuple(dict.fromkeys(word for c, word in words.items() if c.doubtful)),
        entries=tuple(PrintedEntry(word, _corners(c, text)) for c, word in words.items()),
        repairs=(*puzzle.repairs, *repairs),
        warnings=(*puzzle.warnings, *printed.concerns),
    )


def _was_changed(candidate: Candidate) -> bool:
    """Whether it is not as it was first read."""
    first = candidate.entry.read.first
    overruled = first is not None and candidate.found and candidate.key not in fold(first.lettered)
    return overruled or candidate.respelled


def _repair(candidate: Candidate) -> Repair:
    """With what was printed only if that was clear, since it may then be the page's own mistake."""
    return Repair(candidate.word, candidate.printed.upper() * candidate.misprint, candidate.word)


def _corners(candidate: Candidate, text: PageText) -> tuple[Point, ...]:
    entry, onto, line = candidate.entry, candidate.onto, candidate.entry.read.line
    same_row = onto and abs((onto.start - entry.end).imag) < line.height
    start, end = entry.start, onto.end if onto and same_row else entry.end
    up = -0.5j * line.height * line.direction
    box = map(text.placing.of, (start + up, end + up, end - up, start - up))
    return tuple((round(point.real, 2), round(point.imag, 2)) for point in box)
