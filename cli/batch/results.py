"""Solve a page that has been read, and keep the little that the reports need."""

from __future__ import annotations

import json
import math
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace

from ...solver.drawing.pdf.marks import operators
from ...solver.drawing.strokes import Drawing, Style, plan_drawing
from ...solver.errors import InputError
from ...solver.formats.document import Document
from ...solver.model.frames import Point, Position
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ...solver.wording import name_position
from ..terminal.advice import advised
from .answer_keys import AnswerKeys, Placed
from .books import BookPage
from .review import ANSWER_KEYS, concerns
from .store.documents import Documents
from .store.readings import SavedReading
from .worker_main import Failure


@dataclass(frozen=True, slots=True)
class SolveOptions:
    dictionary: str | None
    min_length: int | None
    style: Style


@dataclass(frozen=True, slots=True)
class PuzzleResult:
    shape: tuple[int, int]
    mode: str
    listed: int  # 0 when a dictionary was used
    found: int
    missing: dict[str, str]  # each word, with its nearest miss or ""
    repeated: dict[str, str]  # each listed word that occurs more than once, with where
    doubtful: tuple[Position, ...]
    leftover: str
    score: int | None
    warnings: tuple[str, ...]
    key_to: str  # the puzzle that this is the answer key to, or ""
    concerns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PageResult:
    book_page: BookPage
    failure: str = ""
    puzzles: tuple[PuzzleResult, ...] = ()
    corrected: bool = False
    size: Point | None = None  # in document units; None when there is no thumbnail
    quarter_turns: int = 0  # clockwise, that set the page upright
    svg: str = ""  # the marks, for the thumbnail
    packed_marks: bytes = zlib.compress(b"")

    @property
    def marks(self) -> bytes:
        """For its page of the PDF."""
        return zlib.decompress(self.packed_marks)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.failure) or any(puzzle.concerns for puzzle in self.puzzles)


class PageSolver:
    """Takes pages in reading order, since an answer key is known by what came before it."""

    def __init__(self, documents: Documents, options: SolveOptions) -> None:
        self._documents, self._options = documents, options
        self._keys = AnswerKeys()

    def solve(self, book_page: BookPage, reading: SavedReading | Failure) -> PageResult:
        """Write the page's document, or remove an earlier one that no longer holds."""
        if isinstance(reading, Failure):
            result = PageResult(book_page, reading.reason)
        else:
            try:
                result = self._solve(book_page, reading)
            except InputError as error:  # past one of the solver's limits
                result = PageResult(book_page, str(error), size=reading.size)
        if not result.puzzles:
            self._documents.withdraw(book_page.name)
        return result

    def _solve(self, book_page: BookPage, reading: SavedReading) -> PageResult:
        puzzles, corrected = self._documents.puzzles(book_page.name, reading)
        if not puzzles:
            return PageResult(book_page, size=reading.size)
        placed = [
            self._keys.place(replace(puzzle, page=book_page.number), book_page, number)
            for number, puzzle in enumerate(puzzles, 1)
        ]
        document = Document(
            tuple(place.puzzle for place in placed),
            book_page.file.path,
            self._options.dictionary,
            self._options.min_length,
            corrected,
            {ANSWER_KEYS: [place.original and place.original.label for place in placed]},
        )
        solutions, text = self._documents.write(book_page.name, document)
        solved = list(zip(placed, solutions, concerns(json.loads(text)), strict=True))
        drawings = [plan_drawing(solution) for p, solution, _ in solved if not p.is_bare_key]
        return PageResult(
            book_page,
            puzzles=tuple(_summarise(*puzzle) for puzzle in solved),
            corrected=corrected,
            size=reading.size,
            quarter_turns=_quarter_turns(puzzles[0]),
            svg="".join(map(_svg, drawings)),
            packed_marks=zlib.compress(operators(drawings, self._options.style), 1),
        )


def _summarise(place: Placed, solution: Solution, worries: tuple[str, ...]) -> PuzzleResult:
    near = {miss.word: str(miss).removeprefix(f"{miss.word}: ") for miss in solution.near_misses}
    starts: dict[str, list[str]] = defaultdict(list)
    for match in solution.matches if solution.words else ():
        going = f", going {match.direction}" if match.direction else ""
        starts[match.word].append(name_position(match.cells[0]) + going)
    return PuzzleResult(
        shape=solution.puzzle.shape,
        mode=solution.mode,
        listed=len(solution.words),
        found=len(solution.found),
        missing={word: near.get(word, "") for word in solution.missing},
        repeated={word: "; ".join(at) for word, at in starts.items() if len(at) > 1},
        doubtful=tuple(solution.puzzle.uncertain),
        leftover=solution.leftover,
        score=solution.score,
        warnings=tuple(map(advised, solution.concerns)),
        key_to=place.original.label if place.original else "",
        concerns=worries,
    )


def _quarter_turns(puzzle: Puzzle) -> int:
    frames = (cell.frame for _, cell in puzzle.placed_cells() if cell.frame)
    x, y = next((frame.across for frame in frames), (1, 0))
    return -round(math.atan2(y, x) / (math.pi / 2)) % 4


def _svg(drawing: Drawing) -> str:
    def points(corners: tuple[Point, ...]) -> str:
        return " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)

    lines = [
        f'<polyline points="{points(s.points)}" '
        f'stroke="#{bytes(s.colour).hex()}" stroke-width="{s.width:.1f}"/>'
        for s in drawing.strokes
    ]
    return "".join(lines + [f'<polygon points="{points(corners)}"/>' for corners in drawing.doubts])
