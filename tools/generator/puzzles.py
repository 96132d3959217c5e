"""Hide words in a grid of letters."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from random import Random

from .scene import Answer, Position
from .vocabulary import VOCABULARIES, Vocabulary

Letters = dict[Position, str]

_STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
_STARTS = 150  # tried for a word in each direction
_REFILLS = 20

# Whether a point lies in the shape; x and y run from -1 to 1.
_INSIDE: dict[str, Callable[[float, float], bool]] = {
    "rectangle": lambda x, y: True,
    "circle": lambda x, y: math.hypot(x, y) <= 1.02,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.2,
    "ring": lambda x, y: 0.3 <= math.hypot(x, y) <= 1.05,
    "cross": lambda x, y: min(abs(x), abs(y)) <= 0.5,
    "frame": lambda x, y: max(abs(x), abs(y)) >= 0.3,
}
SHAPES = tuple(_INSIDE)


def word_search(
    seed: int = 0,
    rows: int = 12,
    columns: int | None = None,
    *,
    words: int | Sequence[str] | None = None,
    phrases: int = 0,
    absent: int = 0,
    shape: str = "rectangle",
    lang: str = "en",
) -> Answer:
    """A word search in which no listed word is spelt a second time by the filler letters.

    `words` is the words to hide, or how many to pick (fewer if no more fit). `phrases` of those
    picked have a space in them. `absent` more words are listed but not hidden.
    """
    rng = Random(seed)
    columns = columns or rows
    vocabulary = VOCABULARIES[lang]
    cells = [
        (r, c)
        for r in range(rows)
        for c in range(columns)
        if _INSIDE[shape]((2 * c + 1) / columns - 1, (2 * r + 1) / rows - 1)
    ]
    letters: Letters = dict.fromkeys(cells, "")
    spare = _candidates(rng, vocabulary, phrases, max(rows, columns))
    if words is None or isinstance(words, int):
        count = min(len(cells) // 13 + 1, 48) if words is None else words
        wanted = spare
    else:
        wanted = sorted((word.upper() for word in words), key=len, reverse=True)
        count = len(wanted)

    placements: dict[str, tuple[Position, ...]] = {}
    for word in wanted:
        if len(placements) < count and (line := _hide(rng, _spell(word, vocabulary), letters)):
            placements[word] = line
    if wanted is not spare and len(placements) < count:
        raise ValueError(f"The words do not fit in {rows}x{columns}. Ask for a larger grid.")

    unused = [word for word in spare if word not in placements and len(word) > 3]
    listed = sorted([*placements, *unused[:absent]])
    _fill(rng, letters, vocabulary, [_spell(word, vocabulary) for word in listed])
    grid = [[letters.get((r, c)) for c in range(columns)] for r in range(rows)]
    return Answer(grid, tuple(listed), placements, lang=lang)


def _spell(word: str, vocabulary: Vocabulary) -> str:
    return "".join(
        letter if letter in vocabulary.alphabet else unicodedata.normalize("NFD", letter)[0]
        for letter in word
        if letter.isalpha()
    )


def _candidates(rng: Random, vocabulary: Vocabulary, phrases: int, longest: int) -> list[str]:
    """Shuffled words that are short enough, none of them inside another."""
    pool = rng.sample(vocabulary.phrases, phrases)
    pool += rng.sample(vocabulary.words, len(vocabulary.words))
    chosen: dict[str, str] = {}
    for word in pool:
        spelt = _spell(word, vocabulary)
        clashes = (way in other or other in way for way in (spelt, spelt[::-1]) for other in chosen)
        if len(spelt) <= longest and not any(clashes):
            chosen[spelt] = word
    return list(chosen.values())


def _line(start: Position, step: Position, length: int) -> tuple[Position, ...]:
    return tuple((start[0] + i * step[0], start[1] + i * step[1]) for i in range(length))


def _hide(rng: Random, spelt: str, letters: Letters) -> tuple[Position, ...] | None:
    """Put the word in a random direction that has room, across another word if it can."""
    starts = rng.sample(list(letters), min(_STARTS, len(letters)))
    for step in rng.sample(_STEPS, len(_STEPS)):
        fits = [
            line
            for line in (_line(start, step, len(spelt)) for start in starts)
            if all(letters.get(cell) in ("", new) for cell, new in zip(line, spelt, strict=True))
        ]
        if fits:
            line = max(fits, key=lambda line: sum(bool(letters[cell]) for cell in line) == 1)
            letters.update(zip(line, spelt, strict=True))
            return line
    return None


def _occurrences(letters: Letters, spellings: Sequence[str]) -> Iterator[tuple[Position, ...]]:
    by_opening: dict[str, list[str]] = {}
    for spelt in spellings:
        by_opening.setdefault(spelt[:2], []).append(spelt)
    for (r, c), first in letters.items():
        for down, across in _STEPS:
            for spelt in by_opening.get(first + letters.get((r + down, c + across), ""), ()):
                line = _line((r, c), (down, across), len(spelt))
                if "".join(letters.get(cell, " ") for cell in line) == spelt:
                    yield line


def _fill(rng: Random, letters: Letters, vocabulary: Vocabulary, spellings: Sequence[str]) -> None:
    filler = {cell for cell, letter in letters.items() if not letter}
    to_draw = filler
    for _ in range(_REFILLS):
        letters.update((cell, rng.choice(vocabulary.alphabet)) for cell in sorted(to_draw))
        to_draw = {cell for line in _occurrences(letters, spellings) for cell in line} & filler
        if not to_draw:
            return
