"""The puzzle model. Rows and columns count from 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Literal, get_args

from ..errors import UsageError
from ..letters import split_letters, upper
from ..limits import MAX_TILE_LETTERS
from ..tiles import TILE_EXAMPLES, TILE_SIGNS, is_tile
from ..wording import counted
from .concerns import Concern, as_concern, many_doubts
from .frames import Frame, Point, Position, nearby_frame
from .words import checked_words, tidy_words

Mode = Literal["auto", "line", "path"]
Origin = Literal["typed", "read", "repair", "person"]

UNSEEN = "?"  # a wildcard: the text of a cell whose letter cannot be seen
SMALL_BOARD = 64  # cells at most: a game's board, which may have dice and tiles of two letters


@dataclass(frozen=True, slots=True)
class Cell:
    text: str  # upper case, NFC; a tile such as QU, A/E, RE- or -ING (see tiles.py)
    frame: Frame | None = None
    origin: Origin = "typed"
    confidence: float = 1.0
    uncertain: bool = False
    alternatives: tuple[tuple[str, float], ...] = ()  # other readings, the likeliest first
    look: int | None = None  # cells whose glyphs look alike share a number


@dataclass(frozen=True, slots=True)
class Repair:
    """A reading that the list or the grid overruled."""

    word: str  # the listed word, as it now stands
    before: str
    after: str
    position: Position | None = None  # the cell that changed; None when the word did


@dataclass(frozen=True, slots=True)
class PrintedEntry:
    """Where a listed word is printed, in the units of `Frame`."""

    word: str
    corners: tuple[Point, ...]  # four, clockwise from the top left of the text as it reads


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    cells: tuple[tuple[Cell | None, ...], ...]  # rectangular; None where a shape has no cell
    words: tuple[str, ...] = ()
    mode: Mode = "auto"
    page: int = 1
    lang: str = "en"
    repairs: tuple[Repair, ...] = ()
    warnings: tuple[str, ...] = ()  # sentences about the reading; see `concerns`
    uncertain_words: tuple[str, ...] = ()
    entries: tuple[PrintedEntry, ...] = ()  # a word that is printed twice has two
    title: str = ""
    diagonals: bool = True  # whether a path may step diagonally
    wrap: bool = False  # whether a line may run off one edge and on at the other
    game: str | None = None
    listed_twice: tuple[str, ...] = ()  # in a typed list
    # The language that was worked out. While `lang` is the same, the grid's words may overrule it.
    guessed_lang: str | None = field(default=None, compare=False)
    confirmed: bool = False  # a person gave the list or checked the page, so guesses raise no doubt
    # The width and height of the page that was read, in the units of `Frame`, if they are known.
    page_size: tuple[float, float] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        """Drop the doubts and notes about cells and words that have since been changed."""
        if self.warnings:
            standing = tuple(now for old in self.concerns for now in self._updated_concern(old))
            object.__setattr__(self, "warnings", standing)
        if self.uncertain_words or self.entries or self.listed_twice:
            listed = set(self.words)
            for name in ("uncertain_words", "listed_twice"):
                object.__setattr__(self, name, tuple(w for w in getattr(self, name) if w in listed))
            object.__setattr__(self, "entries", tuple(e for e in self.entries if e.word in listed))

    def _updated_concern(self, old: Concern) -> tuple[Concern, ...]:
        if old.code == "many-doubts" and "cause" in old.fields:
            count = sum(1 for _ in self.placed_cells())
            return many_doubts(len(self.uncertain), count, old.fields["cause"])
        if old.code == "gaps" and all(map(all, self.cells)):
            return ()
        return (old,)

    def __repr__(self) -> str:
        rows, columns = self.shape
        listed, doubts = counted(len(self.words), "word"), len(self.uncertain)
        return f"<Puzzle {rows}x{columns}, {listed}, {counted(doubts, 'doubtful cell')}>"

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[str | None]], words: Iterable[str] = ()) -> Puzzle:
        """Make a puzzle from rows such as "CAT" or ["QU", None, "X"]. None and "." are holes."""
        texts = [split_letters(row) if isinstance(row, str) else list(row) for row in rows]
        turkish = "İ" if any("ı" in row or "İ" in row for row in texts) else ""
        cells = tuple(
            tuple(
                Cell(upper(text, turkish), uncertain=text == UNSEEN)
                if text and text != "."
                else None
                for text in row
            )
            for row in texts
        )
        return cls(cells, tuple(words))

    @property
    def alphabet(self) -> frozenset[str]:
        """The letters that occur in the grid."""
        characters = frozenset("".join(cell.text for row in self.cells for cell in row if cell))
        return characters - TILE_SIGNS - {UNSEEN}

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0]) if self.cells else 0

    @property
    def grid(self) -> list[list[str | None]]:
        return [[cell.text if cell else None for cell in row] for row in self.cells]

    @property
    def uncertain(self) -> list[Position]:
        return [position for position, cell in self.placed_cells() if cell.uncertain]

    @property
    def concerns(self) -> tuple[Concern, ...]:
        return tuple(map(as_concern, self.warnings))

    def with_cell(self, row: int, column: int, text: str | None) -> Puzzle:
        """Return a copy with one cell set by a person. None or "." removes the cell.

        Giving the text that the cell already has confirms it.
        """
        _check_cell_arguments(row, column, text)
        rows, columns = self.shape
        if not (0 <= row < rows and 0 <= column < columns):
            raise UsageError(
                f"There is no cell ({row}, {column}). Give a row from 0 to {rows - 1} and a "
                f"column from 0 to {columns - 1}."
            )
        old = self.cells[row][column]
        text = upper(text, self.alphabet) if text == "i" else text  # İ in a Turkish grid
        new = persons_cell(text, old.frame if old else self.frame_at(row, column))
        if old and new:
            readings = ((old.text, old.confidence), *old.alternatives)
            others = tuple(reading for reading in readings if reading[0] not in (new.text, UNSEEN))
            new = replace(new, alternatives=others, look=old.look)
        cells = [list(line) for line in self.cells]
        cells[row][column] = new
        repairs = tuple(repair for repair in self.repairs if repair.position != (row, column))
        return replace(with_cells(self, cells), repairs=repairs)

    def with_words(self, words: Iterable[str]) -> Puzzle:
        """Return a copy with a list given by a person, and no doubts about the printed one."""
        given = words.split(",") if isinstance(words, str) else checked_words(words)
        listed = tidy_words(given, self.alphabet)
        repairs = tuple(r for r in self.repairs if r.position is not None or r.word in listed)
        others = tuple(concern for concern in self.concerns if concern.about != "list")
        puzzle = replace(self, words=listed, uncertain_words=(), repairs=repairs, warnings=others)
        return replace(puzzle, confirmed=bool(listed))

    def frame_at(self, row: float, column: float) -> Frame | None:
        """Estimate the frame at any place in or beside the grid, if some cell has one."""
        known = ((at, cell.frame) for at, cell in self.placed_cells() if cell.frame)
        return nearby_frame(known, row, column)

    def placed_cells(self) -> Iterator[tuple[Position, Cell]]:
        """Yield every cell with its position, in reading order."""
        for r, row in enumerate(self.cells):
            for c, cell in enumerate(row):
                if cell:
                    yield (r, c), cell


def _check_cell_arguments(row: object, column: object, text: object) -> None:
    if not (isinstance(row, Integral) and isinstance(column, Integral)):
        raise UsageError(f"There is no cell {(row, column)!r:.40}. Give two whole numbers from 0.")
    if not isinstance(text, str | None):
        raise UsageError(f"{text!r:.40} is not text. Give a letter, or None for no cell.")


def persons_cell(text: str | None, frame: Frame | None) -> Cell | None:
    """Make the cell that a person typed, or raise UsageError if the text is no tile."""
    if text is None or text.strip() == ".":
        return None
    if text.strip() == UNSEEN:
        return Cell(UNSEEN, frame, origin="person", uncertain=True)
    if not is_tile(text.strip()):
        raise UsageError(
            f"{text!r} is not a letter. Give a letter, a tile of up to {MAX_TILE_LETTERS} such as "
            f'{TILE_EXAMPLES}, or "." for no cell.'
        )
    return Cell(upper(text.strip()), frame, origin="person")


def with_cells(puzzle: Puzzle, cells: list[list[Cell | None]]) -> Puzzle:
    if not any(map(any, cells)):
        raise UsageError("That would leave the grid with no letters.")
    return replace(puzzle, cells=tuple(map(tuple, cells)))


def check_mode(mode: object) -> None:
    if mode not in get_args(Mode):
        raise UsageError(f'There is no mode "{mode}". Choose auto, line or path.')
