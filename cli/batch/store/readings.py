"""What OCR made of each page, saved so that no page is read twice."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ....solver.errors import InputError
from ....solver.files import write_atomic
from ....solver.formats.puzzle_json import puzzle_from_json, solution_to_json
from ....solver.model.frames import Point
from ....solver.model.puzzle import Puzzle
from ....solver.model.solution import Solution
from ....solver.search.solve import choose_mode


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a reading was made from. When any of it changes, the page is looked at again."""

    file: str  # a digest of the source
    options: str  # a digest of the reading options and the release
    forced: str  # tells one --force from the next


@dataclass(frozen=True, slots=True)
class SavedReading:
    stamp: Stamp
    picture: str  # a digest of the page's pixels
    size: Point  # of the page, in document units
    puzzles: tuple[Puzzle, ...]
    # Words that a person added or removed, which a later list must not take away or bring back.
    settled_words: tuple[str, ...] = ()
    successor: str = ""  # the reading that the corrections are on their way to

    def save(self, path: Path) -> None:
        head = asdict(replace(self, puzzles=()))
        body = [solution_to_json(_unsolved(puzzle)) for puzzle in self.puzzles]
        write_atomic(path, zlib.compress(f"{json.dumps(head)}\n{json.dumps(body)}".encode(), 1))

    @classmethod
    def load(cls, path: Path, *, with_puzzles: bool = True) -> SavedReading | None:
        """None if it is missing or damaged: the page can always be read again."""
        try:
            head, body = zlib.decompress(path.read_bytes()).split(b"\n")
            facts = json.loads(head)
            puzzles = [puzzle_from_json(p, False) for p in json.loads(body)] if with_puzzles else []
            size = facts["size"][0], facts["size"][1]
            stamp, settled = Stamp(**facts["stamp"]), tuple(facts["settled_words"])
            return cls(stamp, facts["picture"], size, tuple(puzzles), settled, facts["successor"])
        except (OSError, zlib.error, ValueError, LookupError, TypeError, InputError):
            return None


def _unsolved(puzzle: Puzzle) -> Solution:
    return Solution(puzzle, choose_mode(puzzle, bool(puzzle.words)), ())
