"""The cache of what the reader found on each page, so that no page is read twice."""

from __future__ import annotations

import json
import zlib
from collections.abc import Sequence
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

# Raise this to have every page read again. An older reading still opens, for its corrections.
READING_VERSION = 2


@dataclass(frozen=True, slots=True)
class CacheKey:
    """The cache key of a reading. When any part of it changes, the page is checked again."""

    file: str  # a hash of the source file
    options: str  # a hash of the reading options and the release
    forced: str  # a random mark that tells one --force from the next
    neighbours: str = ""  # hashes of the source files of the pages on either side


@dataclass(frozen=True, slots=True)
class SavedReading:
    """What the reader found on one page, before any correction.

    The field names are saved on disk, so a new field needs a default and none can be renamed.
    """

    stamp: CacheKey
    picture: str  # the page's size and a hash of its pixels
    size: Point  # of the page, in document units
    puzzles: tuple[Puzzle, ...]
    # Words that a person added or removed, which a later list must not take away or bring back.
    settled_words: tuple[str, ...] = ()
    # For each corrected puzzle, the settings that a person chose and the doubts they dismissed.
    overrides: tuple[Sequence[str], ...] = ()
    successor: str = ""  # the cache key of the reading that the corrections are being moved to
    unread: tuple[str, str] | None = None  # the cause and the code, when its grid cannot be read
    marked: tuple[int, ...] = ()  # the indices of the puzzles whose answers are marked
    lacked_a_list: bool = False  # if so, the reading also depends on the pages on either side
    lists_from: tuple[int, ...] = ()  # the pages that gave it a list: -1 before it, 1 after it
    turn: Turn = field(default_factory=Turn)  # the rotation that sets the page upright

    def save(self, path: Path) -> None:
        """Save it as two compressed lines of JSON, so that the puzzles can be left unparsed."""
        head = asdict(replace(self, puzzles=()))
        body = [solution_to_json(_unsolved(puzzle)) for puzzle in self.puzzles]
        write_atomic(path, zlib.compress(f"{json.dumps(head)}\n{json.dumps(body)}".encode(), 1))

    @classmethod
    def load(cls, path: Path, *, with_puzzles: bool = True) -> SavedReading | None:
        """Return None if the file is missing or damaged, since the page can be read again."""
        try:
            head, body = zlib.decompress(path.read_bytes()).split(b"\n")
            facts: dict[str, Any] = json.loads(head, object_hook=_with_tuples)
            puzzles = [puzzle_from_json(p, False) for p in json.loads(body)] if with_puzzles else []
            facts["stamp"], facts["turn"] = (
                CacheKey(**facts["stamp"]),
                Turn(**facts.get("turn", {})),
            )
            return replace(cls(**facts), puzzles=tuple(puzzles))
        except (OSError, zlib.error, ValueError, LookupError, TypeError, InputError):
            return None


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    lists = [name for name in fields if isinstance(fields[name], list)]
    return fields | {name: tuple(fields[name]) for name in lists}


def _unsolved(puzzle: Puzzle) -> Solution:
    return Solution(puzzle, choose_mode(puzzle, bool(puzzle.words)), ())
