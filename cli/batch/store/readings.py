"""What OCR made of each page, saved so that no page is read twice."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ....solver.drawing.upright import Turn
from ....solver.errors import InputError
from ....solver.files import write_atomic
from ....solver.formats.puzzle_json import puzzle_from_json, solution_to_json
from ....solver.model.frames import Point
from ....solver.model.puzzle import Puzzle
from ....solver.model.solution import Solution
from ....solver.search.solve import choose_mode

READING_VERSION = (
    2  # of what a reading holds. An older one still opens, for its page's corrections.
)


@dataclass(frozen=True, slots=True)
class Stamp:
    """What a reading was made from. When any of it changes, the page is looked at again."""

    file: str  # a digest of the source
    options: str  # a digest of the reading options and the release
    forced: str  # tells one --force from the next
    neighbours: str = ""  # digests of the sources of the pages on either side


@dataclass(frozen=True, slots=True)
class SavedReading:
    stamp: Stamp
    picture: str  # a digest of the page's pixels
    size: Point  # of the page, in document units
    puzzles: tuple[Puzzle, ...]
    # Words that a person added or removed, which a later list must not take away or bring back.
    settled_words: tuple[str, ...] = ()
    successor: str = ""  # the reading that the corrections are on their way to
    unread: tuple[str, str] | None = None  # the cause and the code, when its grid cannot be read
    marked: tuple[int, ...] = ()  # the indices of the puzzles whose answers are marked
    lacked_a_list: bool = False  # so that the pages on either side matter to it
    lists_from: tuple[int, ...] = ()  # the steps to those that gave it one
    turn: Turn = field(default_factory=Turn)  # that sets the page upright

    def save(self, path: Path) -> None:
        head = asdict(replace(self, puzzles=()))
        body = [solution_to_json(_unsolved(puzzle)) for puzzle in self.puzzles]
        write_atomic(path, zlib.compress(f"{json.dumps(head)}\n{json.dumps(body)}".encode(), 1))

    @classmethod
    def load(cls, path: Path, *, with_puzzles: bool = True) -> SavedReading | None:
        """None if it is missing or damaged: the page can always be read again."""
        try:
            head, body = zlib.decompress(path.read_bytes()).split(b"\n")
            facts: dict[str, Any] = json.loads(head, object_hook=_with_tuples)
            puzzles = [puzzle_from_json(p, False) for p in json.loads(body)] if with_puzzles else []
            facts["stamp"], facts["turn"] = Stamp(**facts["stamp"]), Turn(**facts.get("turn", {}))
            return replace(cls(**facts), puzzles=tuple(puzzles))
        except (OSError, zlib.error, ValueError, LookupError, TypeError, InputError):
            return None


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    lists = [name for name in fields if isinstance(fields[name], list)]
    return fields | {name: tuple(fields[name]) for name in lists}


def _unsolved(puzzle: Puzzle) -> Solution:
    return Solution(puzzle, choose_mode(puzzle, bool(puzzle.words)), ())
