"""The search for a grid's likeliest runs, against trying each run in turn."""

from itertools import product

import numpy as np
import pytest
from glyph_photo.ocr.wordlist.cell_corrections import settled_cells
from glyph_photo.ocr.wordlist.grid_index import Speller
from glyph_photo.ocr.wordlist.lexicon_decoding import PER_LETTER, likeliest_runs
from glyph_photo.solver import Puzzle


def read_as(path, letters):
    kept = [c for c, before in zip(path, (None, *path), strict=False) if c != before]
    return "".join(letters[c] for c in kept if c < len(letters))


@pytest.mark.parametrize("seed", range(6))
def test_the_best_run_is_the_best_of_all_alignments(seed):
    rng = np.random.default_rng(seed)
    speller = Speller(Puzzle.from_rows(rng.choice(list("ABC"), (4, 4)).tolist()))
    logs = np.log(rng.dirichlet([0.3] * 4, 6) + 1e-9)
    gaps = {}
    for path in product(range(4), repeat=len(logs)):
        if len(run := read_as(path, "ABC")) > 2 and run in speller.text:
            gap = logs.max(axis=1).sum() - logs[range(len(logs)), path].sum()
            gaps[run] = min(gap, gaps.get(run, np.inf))
    best = min(gaps, key=lambda run: gaps[run] - PER_LETTER * len(run))
    assert likeliest_runs(logs, "ABC", speller)[best] == pytest.approx(gaps[best])


def test_a_word_runs_through_a_covered_cell_and_offers_its_letter():
    speller = Speller(Puzzle.from_rows([list("WA?RUS"), list("QXZJKV")]))
    assert speller.has("walrus") and not speller.has("walnut")
    assert settled_cells(["WALRUS"], speller)[2] == ("L", "WALRUS")


def test_a_word_does_not_end_inside_a_tile():
    speller = Speller(Puzzle.from_rows([["I", "R", "A", "QU", "E"]]))
    assert speller.has("QUE") and not speller.has("IRAQ")
