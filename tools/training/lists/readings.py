"""Simulate how the reader sees a page's text, and turn that into a labelled training example."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from glyph_photo.ocr.text.entries import ReadLine, Word
from glyph_photo.ocr.text.runs import WORD_GAP
from glyph_photo.ocr.text.text_line import TextLine
from glyph_photo.ocr.wordlist.duplicates import suppress_duplicate_lines
from glyph_photo.ocr.wordlist.features import GridView, line_features, pair_features
from glyph_photo.ocr.wordlist.grid_index import GridIndex
from glyph_photo.ocr.wordlist.lone_list import entries_without_grid
from glyph_photo.ocr.wordlist.matched_entry import MatchedEntry, evidence_of
from glyph_photo.ocr.wordlist.matching import LineMatcher
from glyph_photo.solver.model.puzzle import Puzzle

from .blocks import ICON, Font, Piece
from .pages import Layout, lay_out_page
from .vocabulary import Vocabulary

NO_LIST = -1


class Example(NamedTuple):
    """The lines of one page, as one grid sees them."""

    lines: np.ndarray
    neighbours: np.ndarray
    pairs: np.ndarray
    labels: np.ndarray


def make_examples(seed: int) -> list[Example]:
    rng = Random(seed)
    vocabulary = Vocabulary(rng)
    (kind,) = rng.choices(("with grid", "next page", "list alone"), (0.87, 0.05, 0.08))
    count = rng.choice((1,) * 16 + (2, 2, 2, 2, 4)) if kind == "with grid" else 1
    layouts = lay_out_page(rng, vocabulary, count, needs_list=kind != "with grid")
    reader = _Reader(rng, vocabulary)
    owners = dict(reader.read_page(layouts))
    if not owners:
        return []
    if kind == "list alone":
        lines = suppress_duplicate_lines(dict.fromkeys(owners, ()))
        digits = layouts[0].puzzle.rows[0][0].isdigit()
        views = [GridView([entries_without_grid(read, digits) for read in lines], None, None)]
    else:
        indexes = [
            GridIndex(replace(Puzzle.from_rows(own.puzzle.rows), lang=vocabulary.language.code))
            for own in layouts
        ]
        matchers = [LineMatcher.with_best_rule(index, list(owners)) for index in indexes]
        lines = suppress_duplicate_lines(
            {r: max((m.match(r) for m in matchers), key=evidence_of) for r in owners}
        )
        views = [
            GridView(
                [reader.respelled(m.match(r), m.index, owners[r] == n) for r in lines],
                m.index,
                own.centers if kind == "with grid" else None,
            )
            for n, (m, own) in enumerate(zip(matchers, layouts, strict=True))
        ]
    neighbours, pairs = pair_features(lines)
    return [
        Example(
            line_features(
                lines, view, [other for other in views if other is not view], vocabulary.language
            ),
            neighbours,
            pairs.astype(np.float16),
            np.array([owners[read] == number for read in lines], np.float32),
        )
        for number, view in enumerate(views[:2])
    ]


class _Reader:
    """Reads one page with the errors of its picture: none for a PDF, and many for a bad photo."""

    def __init__(self, rng: Random, vocabulary: Vocabulary) -> None:
        self._rng, self._vocabulary = rng, vocabulary
        self._is_exact = rng.random() < 0.15
        self._errors = (
            0 if self._is_exact else rng.choice((0, 0.02, 0.02, 0.05, 0.1, 0.2, 0.4, 0.9))
        )
        self._roughness = rng.choice((0.02, 0.02, 0.1, 0.2, 0.5, 1))  # of the lines' outlines
        self._was_reread = rng.random() < 0.6
        self._curl = rng.choice((0, 0, rng.gauss(0, 0.02))), rng.choice((0, 0, rng.gauss(0, 0.04)))

    def read_page(self, layouts: list[Layout]) -> Iterator[tuple[ReadLine, int]]:
        """Yield each line with the number of the puzzle whose list it is on."""
        rng = self._rng
        for number, layout in enumerate(layouts):
            for run in _runs(layout.pieces):
                is_listed = any(piece.is_listed for piece in run)
                is_ornate = run[0].font.height > 1.5 and not self._is_exact and rng.random() < 0.3
                if run[0].text == ICON and len(run) == 1:
                    if not self._is_exact:
                        yield self._read(run, True, is_art=True), NO_LIST
                elif rng.random() >= self._errors / 6:
                    is_bad = is_ornate or rng.random() < self._errors * (1 if is_listed else 1.5)
                    yield self._read(run, is_bad), number if is_listed else NO_LIST
            (low, high), size = layout.bounds, rng.choice((0, 0, -0.5, -1.2))
            listed = [piece.start for piece in layout.pieces if piece.is_listed]
            near_list = rng.choice((0, 0.3, 0.8))
            for _ in range(0 if self._is_exact else rng.choice((0, 0, 0, 1, 2, 4, 8, 16, 40))):
                point = complex(
                    rng.uniform(low.real - 8, high.real + 8),
                    rng.uniform(low.imag - 5, high.imag + 5),
                )
                if listed and rng.random() < near_list:  # drawings stand among the entries
                    point = rng.choice(listed) + complex(rng.gauss(0, 10), rng.gauss(0, 2.5))
                font = Font(
                    math.exp(rng.gauss(size, 0.55)), rng.uniform(0.06, 0.3), rng.uniform(0.7, 2)
                )
                scribble = Piece(self._vocabulary.scribble(), point, font)
                is_clear = all(
                    abs(p.start.imag - point.imag) > 0.5 + font.height / 2
                    or p.start.real > scribble.right
                    or point.real > p.right
                    for p in layout.pieces
                )
                if is_clear and np.abs(layout.centers - point).min() > 2:
                    yield self._read([scribble], rng.random() < 0.85, is_art=True), NO_LIST

    def _read(self, run: list[Piece], is_bad: bool, is_art: bool = False) -> ReadLine:
        rng, font, text = self._rng, run[0].font, " ".join(piece.text for piece in run)
        height, start, length = font.height, run[0].start, run[-1].right - run[0].start.real
        if self._is_exact:
            line = TextLine(start, start + length, height)
        else:
            is_short = sum(not c.islower() or c in "bdfhklt" for c in text) * 7 < len(text)
            height *= (
                rng.uniform(1.1, 1.6) if is_bad and rng.random() < 0.3 else 1
            )  # a badly cut line
            height *= math.exp(rng.gauss(0, 0.03 + self._roughness / 8)) * (
                rng.uniform(0.7, 0.95) if is_short else 1
            )
            if text[:2] in ("• ", "- ", "o ") and rng.random() < 0.6:  # the bullet was not seen
                text, start, length = (
                    text[2:],
                    start + font.width(text[:2]),
                    length - font.width(text[:2]),
                )
            start += complex(
                rng.gauss(0, 0.06) + self._curl[1] * start.imag,
                rng.gauss(0, 0.06) + self._curl[0] * start.real,
            )
            if rng.random() < self._roughness / 2:  # a speck or a border is taken for a part of it
                sign, extra = rng.choice(".:'|,-*1"), rng.uniform(0.2, 2)
                is_before = rng.random() < 0.5
                text, length = sign + text if is_before else text + sign, length + extra
                start -= extra * is_before
            stroke = font.weight * font.height * math.exp(rng.gauss(0, 0.07 + self._roughness / 5))
            line = TextLine(start, start + max(length, 1.2 * height), height, stroke=stroke)
        confidence = (
            1
            if self._is_exact
            else rng.choice((rng.uniform(0.9, 0.97), rng.uniform(0.9, 1), rng.uniform(0.8, 0.96)))
        )
        if is_bad:
            text, confidence = self._misread(text, is_art)
        words, x = list[Word](), 0.0
        for word in text.split():
            width = line.length * (len(word) + 1) / (len(text) + 1)
            words.append(Word(word, confidence, x, x + 0.9 * width))
            x += width
        return ReadLine.of(line, words, self._is_exact)

    def _misread(self, text: str, is_art: bool) -> tuple[str, float]:
        rng = self._rng
        if is_art:
            short = rng.choice(("", "", "•", rng.choice("LVvoO0QS"), self._vocabulary.scribble()))
            return rng.choice((short, short if len(text) < 3 else text)), rng.uniform(0, 1) if len(
                short
            ) < 2 else rng.uniform(0, 0.7)
        kind = rng.random()
        if kind < (0.06 if self._was_reread else 0.22):
            return "", 0
        if kind < (0.12 if self._was_reread else 0.4):
            return self._vocabulary.scribble(), rng.uniform(0, 0.75)
        if kind < 0.7:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(("", "e", "I", "O", " ", "n")) + text[at + 1 :]
        return text, rng.uniform(0.55, 1) if self._was_reread else rng.uniform(0.1, 0.9)

    def respelled(
        self, entries: list[MatchedEntry], index: GridIndex, is_listed: bool
    ) -> list[MatchedEntry]:
        """Imitate the second reading, which finds misread entries and sometimes a chance run."""
        rng = self._rng
        if self._is_exact or not self._was_reread or len(entries) != 1 or entries[0].found:
            return entries
        (one,) = entries
        length = len(one.key)
        is_slip = is_listed and length > 2 and one.entry.confidence < 0.9 and rng.random() < 0.7
        if is_slip or (1 < length < 7 and one.entry.confidence < 0.9 and rng.random() < 0.3):
            length = length if is_slip else rng.choice((3, 3, 4))
            chance = index.chance_matches_of_length(length) * math.exp(
                rng.uniform(0, 5) if is_slip else rng.uniform(2, 9)
            )
            return [MatchedEntry(one.entry, "X" * length, chance)]
        return entries


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    """Join the pieces that stand close together on one line, as the line finder does."""
    runs: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: (round(piece.start.imag, 3), piece.start.real)):
        last = runs[-1][-1] if runs else None
        is_level = last is not None and abs(last.start.imag - piece.start.imag) < 0.01
        if last and is_level and 0 < piece.start.real - last.right < WORD_GAP * piece.font.height:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
