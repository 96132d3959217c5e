"""Blocks of typeset text: word lists in their many forms, and all that is printed around them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from .puzzles import Hidden
from .vocabulary import BUTTONS, TITLES, Vocabulary

Case = Callable[[str], str]
ICON = ":"  # the text of a piece that is a small picture


@dataclass(frozen=True)
class Font:
    height: float
    weight: float = 0.13  # the stroke's width over the height
    aspect: float = 0.85  # of a capital

    def width(self, text: str) -> float:
        widths = (1 if c.isupper() else 0.5 if c in " ,.:" else 0.78 for c in text)
        return self.height * self.aspect * sum(widths)


@dataclass(frozen=True)
class Piece:
    """Some text on one line."""

    text: str
    start: complex  # the middle of its left end
    font: Font
    is_listed: bool = False

    @property
    def right(self) -> float:
        return self.start.real + self.font.width(self.text)


Block = list[Piece]  # its top left is near 0


def moved(block: Block, shift: complex) -> Block:
    return [replace(piece, start=piece.start + shift) for piece in block]


def size_of(block: Block) -> complex:
    bottoms = (piece.start.imag + piece.font.height / 2 for piece in block)
    return complex(max((piece.right for piece in block), default=0), max(bottoms, default=0))


class Typesetter:
    """Makes the blocks of one page, which share its fonts."""

    def __init__(self, rng: Random, vocabulary: Vocabulary) -> None:
        self.rng, self.vocabulary = rng, vocabulary
        self.body = Font(1, rng.uniform(0.09, 0.2), rng.uniform(0.7, 1.05))

    def font(self, smallest: float, largest: float) -> Font:
        rng = self.rng
        if smallest <= 1 <= largest and rng.random() < 0.35:
            return self.body
        weight = self.body.weight * rng.choice((1, 1, 1.5, rng.uniform(0.7, 1.7)))
        return Font(
            math.exp(rng.uniform(math.log(smallest), math.log(largest))), weight, self.body.aspect
        )

    def case(self) -> Case:
        return self.rng.choice((str.upper, str.upper, str.title, str.lower))

    def word_list(self, words: list[str], width: float) -> Block:
        """Set a list in columns or as running text, perhaps with a heading and glosses."""
        rng, case = self.rng, self.case()
        texts = [word.upper() if rng.random() < 0.02 else case(word) for word in words]
        form = rng.random()
        if form < 0.76 or len(texts) < 2:
            block = self._columns(self._decorated(texts), width, listed=True)
        elif form < 0.87:
            form = rng.choice(
                ("{w},", "{w},", "{w},", "{w} |", "{w} •", "{w} -", "{n}. {w}", "{n}. {w} |")
            )
            separated = [form.format(w=text, n=n) for n, text in enumerate(texts, 1)]
            block = self.flow(
                " ".join(separated).rstrip(",|•- ").split(), width, self.body, 0.5, True
            )
        else:
            gap = rng.choice((0.6, rng.uniform(1, 2), rng.uniform(1.5, 5)))
            block = self.flow(texts, width, self.body, gap, True)
        if rng.random() < 0.04:
            return [
                replace(
                    block[0],
                    text=f"{rng.choice(('Words', 'Find'))}: {block[0].text}",
                    start=block[0].start - 6,
                ),
                *block[1:],
            ]
        return (
            self._with_heading(block, case)
            if rng.random() < (0.45 if len(texts) > 3 else 0.75)
            else block
        )

    def _decorated(self, texts: list[str]) -> list[str]:
        rng, words = self.rng, self.vocabulary
        form = rng.choice(
            ("{w}",) * 22
            + ("{n}. {w}",) * 2
            + ("• {w}", "- {w}", "o {w}", "{n}) {w}", "{w} ({g})", "{w} - {s}", "{s}: {w}")
        )
        return [
            form.format(w=w, n=n, g=words.word(), s=words.sentence(rng.randint(1, 5)))
            for n, w in enumerate(texts, 1)
        ]

    def _columns(
        self, texts: list[str], width: float, listed: bool, font: Font | None = None
    ) -> Block:
        rng, font = self.rng, font or self.body
        widest = max(map(font.width, texts))
        count = min(
            max(1, int(width / (widest + 2))), rng.choice((2, 3, 3, 4, 4, 5, 8)), len(texts)
        )
        if listed and len(texts) < 7 and width > 24 and rng.random() < 0.4:
            count = len(texts)
        step = rng.choice((max(width / count, widest + 1.5), widest + rng.uniform(1.2, 6)))
        leading = font.height * rng.choice(
            (rng.uniform(1.35, 2.3), rng.uniform(1.5, 2.6), rng.uniform(2, 5))
        )
        rows, by_rows = math.ceil(len(texts) / count), rng.random() < 0.35
        align = rng.choice((0, 0, 0, 0, 0.5, 0.5, 0.5 * (rng.random() < 0.7) or 1))
        stagger = rng.choice((0,) * 9 + (rng.random(),)) * leading
        scatter = 3 * (rng.random() < 0.02)
        block: Block = []
        for n, text in enumerate(texts):
            row, column = divmod(n, count) if by_rows else divmod(n, rows)[::-1]
            x = column * step + align * (widest - font.width(text)) + rng.gauss(0, scatter)
            y = row * leading * (1 + scatter / 2) + stagger * (column % 2) + font.height / 2
            block.append(Piece(text, complex(x, y), font, listed))
        if listed and len(block) > 10 and rng.random() < 0.04:  # subheadings
            bold = replace(font, weight=font.weight * 1.5)
            for n in range(0, len(block), rng.randint(5, 9)):
                text = self.vocabulary.word().upper() + rng.choice(("", ":"))
                block[n] = Piece(text, block[n].start, bold)
        if listed and len(block) > 3 and rng.random() < 0.08:  # a clue in place of a word
            first = rng.randrange(len(block))
            for n in range(
                first, min(first + rng.choice((1, 1, 2)), len(block), first + len(block) - 3)
            ):
                clue = self.vocabulary.sentence(rng.randint(3, 5)).lower()
                block[n] = Piece(clue, block[n].start, font)
        if listed and rng.random() < 0.12:  # ticks, icons or small pictures beside the entries
            size, gap, is_left = rng.uniform(0.5, 1.4), rng.uniform(1.2, 4), rng.random() < 0.6
            for piece in rng.sample(block, rng.randint(1, len(block))):
                x = piece.start.real - gap - 1.5 * size if is_left else piece.right + gap
                block.append(
                    Piece(
                        ICON,
                        complex(x, piece.start.imag + rng.gauss(0, 0.15)),
                        Font(size, 0.16, rng.uniform(2.5, 4)),
                    )
                )
        return block

    def _with_heading(self, block: Block, case: Case) -> Block:
        """A heading is nearly always larger or bolder than its list, or stands apart from it."""
        rng, body = self.rng, self.body
        size, boldness = (
            rng.choice((1, 1, rng.uniform(0.85, 1.7), rng.uniform(1.1, 1.7))),
            rng.choice((1, rng.uniform(1.25, 1.8))),
        )
        font, apart = Font(size, body.weight * boldness, body.aspect), rng.uniform(1.25, 2)
        text = rng.choice((case, str, str.upper))(self.vocabulary.heading())
        levels = sorted({round(piece.start.imag, 1) for piece in block})
        leading = levels[1] - levels[0] if len(levels) > 1 else 2
        rise = max(
            leading * (apart if rng.random() < (0.8 if font == body else 0.4) else 1),
            1.4 * font.height,
        )
        x = rng.choice((block[0].start.real, (size_of(block).real - font.width(text)) / 2))
        heading = self.flow(text.split(), 1000, font, rng.choice((0.5, 0.5, 0.5, 1.3)), align=0)
        return [*moved(heading, x), *moved(block, 1j * rise)]

    def flow(
        self,
        texts: list[str],
        width: float,
        font: Font,
        gap: float = 0.5,
        listed: bool = False,
        align: float | None = None,
    ) -> Block:
        """Set texts one after another, in lines of at most this width."""
        rng = self.rng
        leading = font.height * (rng.uniform(1.4, 2.4) if gap < 1.5 else rng.uniform(1.7, 4))
        lines: list[Block] = [[]]
        for text in texts:
            x = lines[-1][-1].right + gap * font.height if lines[-1] else 0
            if x and x + font.width(text) > width:
                lines.append([])
                x = 0
            lines[-1].append(
                Piece(text, complex(x, (len(lines) - 1) * leading + font.height / 2), font, listed)
            )
        align = rng.choice((0, 0, 0.5)) if align is None else align
        return [
            piece for line in lines for piece in moved(line, align * max(width - line[-1].right, 0))
        ]

    def title(self, puzzle: Hidden, width: float) -> Block:
        """A title often names something that is hidden in the grid."""
        rng, words = self.rng, self.vocabulary
        subject = [
            rng.choice((rng.choice(puzzle.words), words.word()))
            for _ in range(rng.choice((1, 1, 2, 3)))
        ]
        texts = [
            *rng.choice(([], [], ["The"], [f"Puzzle {rng.randint(1, 99)}:"], [words.sentence(1)])),
            *subject,
        ]
        texts += rng.choice(([], [rng.choice(TITLES)]))
        case = rng.choice((str.title, str.upper))
        return self.flow(
            list(map(case, texts)),
            width * rng.uniform(0.6, 1.2),
            self.font(1.05, 4),
            rng.choice((0.5, 0.5, 1.4)),
        )

    def instructions(self, puzzle: Hidden, width: float) -> Block:
        text = self.vocabulary.sentence(self.rng.randint(3, 40), puzzle.words) + self.rng.choice(
            (".", ".", "!", "", ":")
        )
        if self.rng.random() < 0.15:
            text = f"{self.vocabulary.word().title()}: {text}"
        return self.flow(
            self.rng.choice((str, str, str, str.upper))(text).split(), width, self.font(0.6, 1.25)
        )

    def clues(self, puzzle: Hidden, width: float) -> Block:
        rng, form = (
            self.rng,
            self.rng.choice(("{n}. {s}", "{n}. {s}.", "{s}", "{s} ({n})", "{n}. {s} ____", "{s}?")),
        )
        count = min(len(puzzle.words) + 2, 14)
        texts = [
            form.format(n=n + 1, s=self.vocabulary.sentence(rng.randint(3, 9)))
            for n in range(count)
        ]
        return self._columns(texts, width, listed=False, font=self.font(0.7, 1.1))

    def blanks(self, puzzle: Hidden, width: float) -> Block:
        labels = self.rng.sample(
            ("Name", "Date", "Class", "Period", "Score", "Nombre"), self.rng.randint(1, 3)
        )
        ending = self.rng.choice((":", ":", "", ": ______"))
        return self.flow(
            [label + ending for label in labels],
            width,
            self.font(0.7, 1.3),
            self.rng.uniform(5, 25),
        )

    def footer(self, puzzle: Hidden, width: float) -> Block:
        rng, words = self.rng, self.vocabulary
        choices = (
            f"www.{words.word()}{words.word()}.com",
            f"© {rng.randint(1999, 2030)} {words.sentence(rng.randint(1, 5)).title()}",
            str(rng.randint(1, 200)),
            f"{words.word()}{words.word()}".upper(),
            words.word().title(),
            rng.choice(puzzle.words).title() + " " + rng.choice(TITLES),
            words.sentence(rng.randint(2, 7)),
        )
        return self.flow(
            rng.sample(choices, rng.choice((1, 1, 2))),
            width,
            self.font(0.5, 1.3),
            rng.uniform(5, 25),
        )

    def buttons(self, puzzle: Hidden, width: float) -> Block:
        """A menu or a toolbar, in a row or in a column."""
        rng, words, case = (
            self.rng,
            self.vocabulary,
            self.rng.choice((str.title, str.title, str.upper)),
        )
        choices = [
            rng.choice(
                (
                    rng.choice(BUTTONS),
                    rng.choice(BUTTONS),
                    words.sentence(rng.randint(1, 3)),
                    words.word(),
                    f"{rng.choice(BUTTONS)} {rng.choice((words.word(), *TITLES))}",
                )
            )
            for _ in range(rng.randint(1, 8))
        ]
        texts, font = list(map(case, choices)), self.font(0.6, 1.4)
        if width < 25 or rng.random() < 0.15:
            return self._columns(texts, 0, listed=False, font=font)
        return self.flow(texts, width, font, rng.uniform(1.3, 7))

    def status(self, puzzle: Hidden, width: float) -> Block:
        """A game's score and clock, or the word that is selected."""
        rng = self.rng
        n, m = rng.randint(0, 30), rng.randint(10, 500)
        choices = (
            f"Score: {m}",
            f"{n}:{m % 50 + 10}",
            f"{n}/{m}",
            f"Words found: {n}",
            f"Time {n}",
            f"Level {n}",
            "Score",
            f"{self.vocabulary.sentence(2)}: {n} {self.vocabulary.word().title()}",
            f"{m % 100}%",
            f"Found {rng.choice(puzzle.words).upper()}",
            f"{n} words",
        )
        return self.flow(
            rng.sample(choices, rng.randint(1, 4)), width, self.font(0.6, 1.8), rng.uniform(2, 12)
        )

    def played_words(self, puzzle: Hidden, width: float) -> Block:
        """The words that a player has found on a board, which are no list."""
        rng, case, form = (
            self.rng,
            self.case(),
            self.rng.choice(("{w}", "{w}", "{w} {n}", "{n} {w}")),
        )
        rows = ["".join(row).lower() for row in puzzle.rows]
        runs = [
            rng.choice(rows)[:: rng.choice((1, -1))][: rng.randint(3, 4)]
            for _ in range(rng.choice((0, 0, 3, 12)))
        ]
        words = rng.sample(puzzle.words + runs, rng.randint(1, len(puzzle.words + runs)))
        return self._columns(
            [form.format(w=case(w), n=rng.randint(1, 90)) for w in words], width, listed=False
        )

    def copy_of_rows(self, puzzle: Hidden, width: float) -> Block:
        """A solver's window shows the grid again as typed text. A stray row may be read too."""
        rng, case, space = (
            self.rng,
            self.rng.choice((str.upper, str.lower)),
            self.rng.choice(("", "", " ")),
        )
        rows = puzzle.rows[: rng.choice((1, 2, len(puzzle.rows), len(puzzle.rows)))]
        return self.flow([case(space.join(row)) for row in rows], 0, self.font(0.7, 1.3))

    def stray_letters(self, puzzle: Hidden, width: float) -> Block:
        """A part of another grid, or the letters that a hidden message leaves."""
        rng, letters, space = (
            self.rng,
            [letter for row in puzzle.rows for letter in row],
            self.rng.choice(("", " ")),
        )
        count = rng.randint(3, 18)
        return self.flow(
            [space.join(rng.choices(letters, k=count)) for _ in range(rng.randint(1, 5))],
            0,
            self.font(0.9, 1.8),
        )
