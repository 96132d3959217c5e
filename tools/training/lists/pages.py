"""Lay out whole pages: one or more grids, each with its list and other text around it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from .blocks import Block, Piece, Typesetter, moved, size_of
from .puzzles import Hidden, make_puzzle
from .vocabulary import Vocabulary

SIDES = {"below": 10, "right": 4, "left": 1.5, "above": 2.5}
CROPPED = 0.14  # the share of the pictures whose edge runs through the list


@dataclass(frozen=True)
class Layout:
    """One puzzle with its text. The pieces that are listed are its own list."""

    puzzle: Hidden
    centers: np.ndarray
    pieces: list[Piece]

    def moved(self, shift: complex) -> Layout:
        return replace(self, centers=self.centers + shift, pieces=moved(self.pieces, shift))

    @property
    def bounds(self) -> tuple[complex, complex]:
        points = np.array(
            [
                *self.centers,
                *(p.start for p in self.pieces),
                *(complex(p.right, p.start.imag) for p in self.pieces),
            ]
        )
        return complex(points.real.min(), points.imag.min()), complex(
            points.real.max(), points.imag.max()
        )


def lay_out_page(rng: Random, vocabulary: Vocabulary, count: int, needs_list: bool) -> list[Layout]:
    """Return so many puzzles, set alike, side by side or one under another."""
    puzzles = [make_puzzle(rng, vocabulary, small=count > 1 or needs_list) for _ in range(count)]
    lists = [_printed_words(rng, vocabulary, puzzle) for puzzle in puzzles]
    if count > 1 and rng.random() < 0.08:  # a publisher's mistake
        lists.reverse()
    if count == 2 and rng.random() < 0.4:  # a puzzle and its key, which may repeat the list
        puzzles[1], lists[1] = puzzles[0], rng.choice(([], [], lists[0]))
        if rng.random() < 0.15:
            lists.reverse()
    seed, across, gap = rng.getrandbits(32), rng.random() < 0.5, rng.uniform(2, 14)
    has_list = needs_list or rng.random() < 0.8
    layouts: list[Layout] = []
    for puzzle, words in zip(puzzles, lists, strict=True):
        layout = _lay_out_puzzle(
            Typesetter(Random(seed), vocabulary), puzzle, words if has_list else []
        )
        if layouts:
            step = layouts[-1].bounds[1] - layout.bounds[0]
            layout = layout.moved(step.real + gap if across else 1j * (step.imag + gap))
        layouts.append(layout)
    return layouts


def _printed_words(rng: Random, vocabulary: Vocabulary, puzzle: Hidden) -> list[str]:
    """Return the list as printed, which may have words that the grid lacks, or be another's."""
    words, longest, kind = list(puzzle.words), len(puzzle.rows), rng.random()
    if rng.random() < 0.5:
        words.sort()
    if kind < 0.06 and len(words) > 7:
        return [vocabulary.entry(longest) for _ in words]
    if kind < 0.11 and len(words) > 5:
        return words + [vocabulary.entry(longest) for _ in range(len(words) // rng.randint(2, 4))]
    if kind < 0.15:  # a window shows only a part of it
        return words[: rng.randint(3, 6)]
    share = rng.choice((0,) * 7 + (0.05, 0.1, 0.15, 0.3, 0.6)) * (len(words) > 3)
    return [vocabulary.entry(longest) if rng.random() < share else word for word in words]


def _lay_out_puzzle(setter: Typesetter, puzzle: Hidden, words: list[str]) -> Layout:
    rng, rows, columns = setter.rng, len(puzzle.rows), len(puzzle.rows[0])
    (side,) = rng.choices(list(SIDES), list(SIDES.values()))
    is_screen = puzzle.is_board or rng.random() < 0.3
    pitch = np.exp(rng.uniform(0.4, 2.4) if columns < 7 else rng.uniform(0.15, 1.6))
    width, height = columns * pitch * rng.uniform(0.9, 1.2), rows * pitch
    full = max(width, 25) * rng.uniform(0.85, 1.35)
    widths = {
        "above": full,
        "below": full,
        "left": rng.choice((10, 10, 26)),
        "right": rng.choice((10, 10, 26, 40)),
    }
    stacks: dict[str, list[Block]] = {name: [] for name in SIDES}  # each from the grid outwards

    def maybe(chance: float, make: Callable[[Hidden, float], Block], *sides: str) -> None:
        if rng.random() < chance:
            where = rng.choice(sides)
            stacks[where].append(make(puzzle, widths[where]))

    maybe(0.15, setter.instructions, "below")
    maybe(0.35, setter.instructions, "above")
    if puzzle.is_board:
        maybe(0.7, setter.played_words, "below", "right", "left")
        maybe(0.8, setter.status, "above", "below", "right")
    elif words:
        other_side = rng.choice(list(SIDES)) if len(words) > 7 and rng.random() < 0.05 else None
        cut, state = len(words) // 2 if other_side else len(words), rng.getstate()
        stacks[side].append(setter.word_list(words[:cut], widths[side]))
        if other_side:
            rng.setstate(state)
            stacks[other_side].append(setter.word_list(words[cut:], widths[other_side]))
    else:
        maybe(0.3, setter.clues, side)
    if is_screen and len(words) < 4:  # an app shows a short list among its controls
        maybe(0.6, setter.buttons, side)
    maybe(0.8, setter.title, "above")
    maybe(0.2, setter.instructions, "below", "below", "right")
    maybe(0.06, setter.copy_of_rows, *SIDES)
    maybe(0.05, setter.stray_letters, *SIDES)
    for _ in range(3 * is_screen):
        maybe(0.5, setter.buttons, "above", "above", "below", "below", "left", "right")
        maybe(0.3, setter.status, "above", "below", "right")
    maybe(0.2 * (not is_screen), setter.blanks, "above")
    maybe(0.5, setter.footer, "below", "below", "below", "above")

    pieces = [
        piece
        for name, stack in stacks.items()
        for piece in _stacked(rng, name, stack, complex(width, height))
    ]
    if rng.random() < CROPPED:
        pieces = _cropped(rng, pieces, side)
    x, y = np.meshgrid(
        (np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * pitch
    )
    return Layout(puzzle, (x + 1j * y).ravel(), pieces)


def _cropped(rng: Random, pieces: list[Piece], side: str) -> list[Piece]:
    """Keep the first rows or the first column of a list on this side, and nothing beyond them."""
    outwards = {"below": 1j, "above": -1j, "right": 1, "left": -1}[side]
    listed = [(piece.start / outwards).real for piece in pieces if piece.is_listed]
    if len(listed) < 6:
        return pieces
    edge = sorted(listed)[rng.choice((2, 2, rng.randrange(2, len(listed))))] + 0.5
    return [piece for piece in pieces if (piece.start / outwards).real < edge]


def _stacked(rng: Random, side: str, blocks: list[Block], grid: complex) -> list[Piece]:
    """Place blocks above or below the grid, or in a pane at its side."""
    pieces: list[Piece] = []
    is_beside = side in ("left", "right")
    if is_beside:
        rng.shuffle(blocks)
    y = rng.uniform(-3, grid.imag / 3) if is_beside else grid.imag if side == "below" else 0
    distance = rng.choice((rng.uniform(0.7, 5), rng.uniform(2, 25)))
    pane = max((size_of(block).real for block in blocks), default=0)
    for block in blocks:
        size, gap = (
            size_of(block),
            rng.choice((rng.uniform(0.6, 2.5), rng.uniform(1, 5), rng.uniform(2, 12))),
        )
        x = rng.choice((0, (grid.real - size.real) / 2, (grid.real - size.real) * rng.random()))
        x = {"left": -pane - distance, "right": grid.real + distance}.get(side, x)
        top = y - gap - size.imag if side == "above" else y + gap
        pieces += moved(block, complex(x, top))
        y = top if side == "above" else top + size.imag
    return pieces
