"""What the reports need of each solved page, small enough to keep for a whole book."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...solver.drawing.pdf.marks import PageMarks
from ...solver.drawing.upright import Turn
from ...solver.model.frames import Point, Position
from ...solver.model.solution import Finding, Solution
from ...solver.proofing.findings import where
from ...solver.proofing.placement import repeated_words
from ..terminal.advice import advised
from .books import BookPage
from .review import UnreadPage, reasons
from .roles import Kind, Role


@dataclass(frozen=True, slots=True)
class PuzzleResult:
    kind: Kind
    original: str  # the puzzle that it is the key to, or repeats, if that is known
    title: str
    shape: tuple[int, int]
    mode: str
    listed: int  # 0 when a dictionary was used
    list_is_trusted: bool
    found: int
    guessed: int | None  # the likely words of a puzzle that has no list
    missing: dict[str, str]  # each word, with its nearest miss or ""
    repeated: dict[str, str]  # each listed word that occurs more than once, with where
    doubtful: tuple[Position, ...]
    doubtful_words: tuple[str, ...]
    leftover: str
    score: int | None
    concerns: tuple[str, ...]
    status: str
    reasons: tuple[str, ...]  # why it needs a look
    findings: tuple[Finding, ...] | None  # None when there was no proofing
    unchecked: str  # why proofing could not check all of it

    @staticmethod
    def of(solution: Solution, role: Role) -> PuzzleResult:
        near = {miss.word: miss.place for miss in solution.near_misses}
        return PuzzleResult(
            kind=role.kind,
            original=role.original.label if role.original else "",
            title=solution.puzzle.title,
            shape=solution.puzzle.shape,
            mode=solution.mode,
            listed=len(solution.words),
            list_is_trusted=solution.list_is_trusted,
            found=len(solution.found),
            guessed=len(solution.likely_words) if solution.is_guessed else None,
            missing={word: near.get(word, "") for word in solution.missing},
            repeated={w: "; ".join(map(where, at)) for w, at in repeated_words(solution).items()},
            doubtful=tuple(solution.puzzle.uncertain),
            doubtful_words=solution.uncertain_words,
            leftover=solution.leftover,
            score=solution.score,
            # Other advice names options for a single page. In a book, the editor does that work.
            concerns=tuple(advised(c) if c.about == "setup" else c for c in solution.concerns),
            status=solution.status,
            reasons=() if role.kind == "retake" else reasons(solution),
            findings=solution.findings,
            unchecked="" if role.kind == "retake" else solution.unchecked,
        )

    @property
    def is_in_totals(self) -> bool:
        """Whether it counts in the totals, which keys and retakes do not."""
        return self.kind in ("puzzle", "duplicate")


@dataclass(frozen=True, slots=True)
class PageResult:
    book_page: BookPage
    failure: str = ""
    unread: UnreadPage | None = None
    puzzles: tuple[PuzzleResult, ...] = ()
    list_for: str = ""  # on a page that holds a list and no grid, the grid's page
    corrected: bool = False
    size: Point | None = None  # in document units; None when there is no thumbnail
    turn: Turn = field(default_factory=Turn)  # the rotation that its large picture was given
    svg: str = ""  # the marks, for its pictures
    marks: PageMarks = field(default_factory=PageMarks)  # for its page of the PDF

    @property
    def needs_a_look(self) -> bool:
        return bool(self.failure or self.unread) or any(puzzle.reasons for puzzle in self.puzzles)

    @property
    def unchecked(self) -> str:
        """Why proofing could not check all of the page, or ""."""
        if self.failure:
            return "The page failed."
        if self.unread:
            return self.unread.cause
        return " ".join(dict.fromkeys(p.unchecked for p in self.puzzles if p.unchecked))

    def label_of(self, number: int) -> str:
        return self.book_page.label + (f", puzzle {number}" if len(self.puzzles) > 1 else "")
