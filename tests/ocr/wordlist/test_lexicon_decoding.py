"""The search for a grid's likeliest runs, against trying each run in turn."""

from itertools import product

import numpy as np
import pytest
from glyph_photo.ocr.wordlist.cell_corrections import correct_cells
from glyph_photo.ocr.wordlist.grid_index import GridIndex
from glyph_photo.ocr.wordlist.lexicon_decoding import LETTER_BONUS, likeliest_runs
from glyph_photo.solver import Puzzle


def read_as(path, letters):
    kept = [c for c, before in zip(path, (None, *path), strict=False) if c != before]
    return "".join(letters[c] for c in kept if c < len(letters))


@pytest.mark.parametrize("seed", range(6))
def test_the_best_run_is_the_best_of_all_alignments(seed):
    rng = np.random.default_rng(seed)
    index = GridIndex(Puzzle.from_rows(rng.choice(list("ABC"), (4, 4)).tolist()))
    logs = np.log(rng.dirichlet([0.3] * 4, 6) + 1e-9)
    gaps = {}
    for path in product(range(4), repeat=len(logs)):
        if len(run := read_as(path, "ABC")) > 2 and run in index.text:
            gap = logs.max(axis=1).sum() - logs[range(len(logs)), path].sum()
            gaps[run] = min(gap, gaps.get(run, np.inf))
    best = min(gaps, key=lambda run: gaps[run] - LETTER_BONUS * len(run))
    assert likeliest_runs(logs, "ABC", index)[best] == pytest.approx(gaps[best])


def test_a_word_runs_through_a_covered_cell_and_offers_its_letter():
    index = GridIndex(Puzzle.from_rows([list("WA?RUS"), list("QXZJKV")]))
    assert index.has("walrus") and not index.has("walnut")
    assert correct_cells(index, {"WALRUS": True}).cells[0][2].alternatives[0][0] == "L"


def test_a_word_does_not_end_inside_a_tile():
    index = GridIndex(Puzzle.from_rows([["I", "R", "A", "QU", "E"]]))
    assert index.has("QUE") and not index.has("IRAQ")
