"""Puzzles with known answers."""

import random
import string
from dataclasses import replace

from glyph_photo.solver import Puzzle
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import PrintedEntry

FARM = ("HORSE", "SHEEP", "CHICKEN", "RABBIT", "DONKEY", "GOAT", "DUCK", "COW", "PIG")
SCHOOL = ("TEACHER", "LIBRARY", "NOTEBOOK", "CLASSROOM", "HOMEWORK", "SCIENCE", "PENCIL", "STUDENT")
STRANDS_WORDS = {"WAFFLE", "BUTTER", "COFFEE", "CEREAL", "BANANAS", "OMELETTE"}
# Only BREAKFAST touches two opposite sides.
STRANDS = ("BREAKF", "WAFTSA", "ELFBUT", "COFRET", "EEFCER", "BANLAE", "ANAOME", "SETTEL")


def rows_hiding(words, side=12, seed=0):
    """One word a row, in random filler."""
    rng = random.Random(seed)
    rows = ["".join(rng.choices(string.ascii_uppercase, k=side)) for _ in range(side)]
    for row, word in enumerate(word.replace(" ", "") for word in words):
        start = rng.randrange(side - len(word) + 1)
        rows[row] = rows[row][:start] + word + rows[row][start + len(word) :]
    return rows


def pictured(rows):
    """A puzzle whose cells have places, as those of a picture do."""
    cells = tuple(
        tuple(
            replace(cell, frame=Frame((40 * c + 40, 40 * r + 40), (40, 0), (0, 40)))
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(Puzzle.from_rows(rows).cells)
    )
    return Puzzle(cells)


def with_printed_list(rows, words, title=""):
    entries = tuple(PrintedEntry(word, ((0, 0), (9, 0), (9, 3), (0, 3))) for word in words)
    return replace(pictured(rows), words=tuple(words), entries=entries, title=title)


def codes(solution):
    return [concern.code for concern in solution.concerns]
