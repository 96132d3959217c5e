"""From what a page shows to its puzzles: each list is chosen, and checked against its grid."""

from __future__ import annotations

from ..solver.model.concerns import concern
from ..solver.model.puzzle import PrintedEntry, Puzzle, Repair
from ..solver.model.words import tidy_words
from .assembly import assemble
from .crosscheck.list_choice import choose_lists, whole_list
from .crosscheck.proofreading import proofread
from .crosscheck.repair import settled_cells
from .crosscheck.spelling import Speller
from .observe import Observation
from .options import ReadOptions
from .text.reading import PageText


def reconcile(seen: Observation, options: ReadOptions) -> list[Puzzle]:
    entries, lang = list(seen.text.entries), seen.language.code
    pairs = list(zip(seen.grids, seen.letters, strict=True))
    spellers = [Speller(grid.cells, letters, options.mode) for grid, letters in pairs]
    candidates = [proofread(entries, speller, lang == "en") for speller in spellers]
    lists = choose_lists(candidates, seen.text.centers) if entries else candidates

    puzzles: list[Puzzle] = []
    for (grid, letters), speller, listed in zip(pairs, spellers, lists, strict=True):
        words = options.words or tuple(candidate.word for candidate in listed)
        # A word that was respelled from the grid cannot vouch for the grid.
        witnesses = options.words or [c.word for c in listed if not c.respelled]
        settled = settled_cells(witnesses, speller)
        cells, repairs, concerns = assemble(grid, letters, settled, seen.pyramid)
        repairs += [Repair(c.word, c.read, c.word) for c in listed if c.changed]
        # One line may end at the edge because the picture was cropped to it; several do not.
        if len({c.entry.line for c in listed if c.entry.line.at_edge}) > 1:
            concerns.append(concern("list-cut-off"))
        warnings = (*seen.concerns, *concerns)
        printed = tuple(PrintedEntry(c.word, seen.text.corners(c.entry)) for c in listed)
        puzzles.append(
            Puzzle(
                cells, words, options.mode, seen.number, lang, tuple(repairs), warnings, (), printed
            )
        )
    return puzzles


def lone_list(text: PageText) -> tuple[str, ...]:
    """The list of a page that has no grid to check it against."""
    return tidy_words(whole_list(list(text.entries)))
