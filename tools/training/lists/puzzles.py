"""Quick grids with words hidden in them, for the simulated pages."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from string import digits

from glyph_photo.solver.letters import fold

from .vocabulary import Vocabulary

_STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


@dataclass(frozen=True)
class Hidden:
    rows: list[list[str]]
    words: list[str]
    is_board: bool  # a game's board, whose words are played and not printed


def make_puzzle(rng: Random, vocabulary: Vocabulary, small: bool) -> Hidden:
    is_board = not small and rng.random() < 0.14
    bends = is_board or rng.random() < 0.04
    rows = (
        rng.choice((3, 4, 4, 4, 5, 5, 6))
        if is_board
        else round(rng.triangular(4, 16 if small else 26, 12))
    )
    columns = rows if is_board or rng.random() < 0.6 else max(5, rows + rng.randint(-5, 5))
    count = (
        rng.choice((1, 1, 1, 2, 3))
        if rng.random() < 0.1
        else round(rows * columns / rng.uniform(8, 22)) + 3
    )
    is_numbers = not bends and rng.random() < 0.02
    letters: dict[tuple[int, int], str] = {}
    words: list[str] = []
    for _ in range(min(count, 45) + 8 * is_board):
        word = vocabulary.entry(
            max(rows, columns) + 2 * bends if count > 1 else rng.choice((3, 4, columns, columns))
        )
        word = "".join(rng.choices(digits, k=rng.randint(4, 8))) if is_numbers else word
        if word not in words and _hide(rng, fold(word), letters, (rows, columns), bends):
            words.append(word)
    alphabet = digits if is_numbers else fold(vocabulary.language.alphabet)
    filler = rng.choice((alphabet, alphabet + 3 * "".join(letters.values())))
    if len(words) == 1 and rng.random() < 0.5:
        filler = fold(words[0])
    grid = [
        [letters.get((r, c)) or rng.choice(filler) for c in range(columns)] for r in range(rows)
    ]
    return Hidden(grid, words or [vocabulary.word()], is_board)


def _hide(
    rng: Random, key: str, letters: dict[tuple[int, int], str], shape: tuple[int, int], bends: bool
) -> bool:
    for _ in range(60):
        row, column, step = rng.randrange(shape[0]), rng.randrange(shape[1]), rng.choice(_STEPS)
        placed: dict[tuple[int, int], str] = {}
        for letter in key:
            cell = row, column
            is_inside = 0 <= row < shape[0] and 0 <= column < shape[1]
            if not is_inside or cell in placed or letters.get(cell, letter) != letter:
                break
            placed[cell] = letter
            step = rng.choice(_STEPS) if bends else step
            row, column = row + step[0], column + step[1]
        else:
            letters |= placed
            return True
    return False
