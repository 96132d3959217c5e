"""The saved document: everything needed to solve and draw again without OCR."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from ..errors import InputError
from ..files import read_text
from ..limits import MAX_DOCUMENT_BYTES
from ..model.puzzle import Puzzle
from ..model.solution import Solution
from ..search.from_dictionary import default_dictionary
from ..search.solve import solve_puzzle
from .json_fields import DamageError, Json, expect, expect_list, expect_object
from .named_files import (
    dictionary_from_json,
    dictionary_to_json,
    file_digest,
    find_named_file,
    is_file,
    relative_path,
)
from .puzzle_json import puzzle_from_json, solution_to_json
from .safe_save import CHECKSUM_FIELD, DocumentWriter, digest

FORMAT = "glyph-photo"
VERSION = 1
_OWN_FIELDS = (
    *("format", "version", "source", "source_digest", "dictionary", "dictionary_words"),
    *("encoding", "min_length", "edited", CHECKSUM_FIELD, "puzzles"),
)


@dataclass(frozen=True)
class Document:
    """Puzzles and how to solve them. Each puzzle holds its own list and mode.

    Paths are usable from the current folder; the file holds them relative to itself.
    Change a document with `dataclasses.replace`.
    """

    puzzles: tuple[Puzzle, ...]
    source: Path | None = None  # the picture or PDF, which may be gone: see `picture`
    dictionary: str | None = None  # a language or a file, in place of the lists
    min_length: int | None = None
    edited: bool = False  # whether a person corrected it
    extra: Mapping[str, Any] = field(default_factory=dict[str, Any])  # other top-level fields
    encoding: str | None = None  # of a dictionary file that is not Unicode
    # The source's digest when it was read. If None, it is computed on saving.
    source_digest: str | None = field(default=None, compare=False)
    loaded_digest: str | None = field(default=None, compare=False)  # the digest of its file
    # False if a person may have changed the document without setting `edited`.
    is_edited_flag_reliable: bool = field(default=True, compare=False)

    def __post_init__(self) -> None:
        if any(cell.origin == "person" for p in self.puzzles for _, cell in p.placed_cells()):
            object.__setattr__(self, "edited", True)

    @classmethod
    def of(cls, solutions: Sequence[Solution], source: Path | None = None) -> Document:
        """Make a document that gives these solutions when it is solved again."""
        first = solutions[0]
        # A default dictionary is not saved, or it would override a list that is added later.
        is_default = first.dictionary == default_dictionary(first.puzzle) and not first.puzzle.words
        if first.rules.hides_words:
            is_default = first.is_guessed
        dictionary = None if is_default else first.dictionary
        # A guessed word below the minimum length shows that the minimum was only a default.
        is_minimum_met = all(len(word) >= (first.min_length or 0) for word in first.likely_words)
        min_length = first.min_length if is_minimum_met else None
        puzzles = tuple(solution.puzzle for solution in solutions)
        document = cls(puzzles, source, dictionary, min_length, is_edited_flag_reliable=False)
        is_proofed = any(solution.findings is not None for solution in solutions)
        return document.with_solutions(solutions) if is_proofed else document

    def with_solutions(self, solutions: Sequence[Solution]) -> Document:
        """Return a copy with these solutions cached. A changed copy is solved afresh."""
        copy = replace(self)
        vars(copy)["solutions"] = tuple(solutions)
        return copy

    def started_afresh(self, puzzles: Sequence[Puzzle]) -> Document:
        """Return a copy with unrelated puzzles, so that saving it backs up the old ones."""
        return replace(self, puzzles=tuple(puzzles), loaded_digest=None, source_digest=None)

    @property
    def may_hold_work(self) -> bool:
        """Whether a person may have corrected it."""
        return self.edited or not self.is_edited_flag_reliable

    @property
    def is_picture_replaced(self) -> bool:
        """Whether the source is no longer the file that the puzzles were read from."""
        now = self.source_digest and self.source and file_digest(self.source)
        return bool(now) and now != self.source_digest

    @cached_property
    def solutions(self) -> tuple[Solution, ...]:
        """Solve each puzzle on first use. A copy made with `replace` is solved again."""
        return tuple(
            solve_puzzle(
                puzzle,
                dictionary=self.dictionary,
                min_length=self.min_length,
                encoding=self.encoding,
            )
            for puzzle in self.puzzles
        )

    @property
    def picture(self) -> Path | None:
        """The source, if it is still there and every puzzle knows its place on it."""
        is_placed = all(cell.frame for p in self.puzzles for _, cell in p.placed_cells())
        return self.source if self.source and is_placed and is_file(self.source) else None

    def to_json(self, folder: Path | None = None) -> str:
        """Return the JSON for a file in `folder`. With None, paths are cut to file names."""
        data: Json = {
            "format": FORMAT,
            "version": VERSION,
            "source": self.source and relative_path(self.source, folder),
            "source_digest": self.source and (self.source_digest or file_digest(self.source)),
            **dictionary_to_json(self.dictionary, self.encoding, folder),
            "min_length": self.min_length,
            "edited": self.edited,
            **{name: value for name, value in self.extra.items() if name not in _OWN_FIELDS},
            "puzzles": [solution_to_json(solution) for solution in self.solutions],
        }
        if not self.may_hold_work:
            data[CHECKSUM_FIELD] = digest(data)
        # A file name that is not valid Unicode becomes the JSON escape of its surrogates.
        return _format(data).encode(errors="backslashreplace").decode() + "\n"

    @classmethod
    def from_json(
        cls, text: str, folder: Path | None = None, name: str = "The document"
    ) -> Document:
        """Parse a document that lies in `folder`. With None, its paths are not followed."""
        try:
            return _from_data(*_parse(text, name), folder)
        except DamageError as error:
            raise InputError(
                f"{name} is damaged: {error}. Mend it, or solve the picture again."
            ) from error

    def save(
        self, path: Path, writer: DocumentWriter | None = None, *, private: bool = False
    ) -> Path | None:
        """Write the document, and return the path of the backup if one was made.

        A caller that saves repeatedly passes the same `writer`, so that its own earlier versions
        are not backed up.
        """
        text = self.to_json(path.parent)
        return (writer or DocumentWriter()).write(path, text, self.loaded_digest, private=private)

    @classmethod
    def load(cls, path: Path) -> Document:
        return cls.from_json(read_text(path, MAX_DOCUMENT_BYTES), path.parent, str(path))


def _parse(text: str, name: str) -> tuple[Json, str]:
    """Return the document's fields and their digest, after checking its format and version."""
    try:
        data = expect_object(json.loads(text), "the whole")
        loaded_digest = digest(data)
    except json.JSONDecodeError as error:
        raise DamageError(f"its JSON breaks off or goes wrong at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise DamageError("it is not a JSON object of ordinary depth and size") from error
    if data.get("format") != FORMAT:
        raise InputError(
            f"{name} is JSON, but not a {FORMAT} document. Give a picture, a typed grid or a "
            "document saved with -o FILE.json."
        )
    version = expect(data.get("version"), int, "version")
    if version > VERSION:
        raise InputError(
            f"{name} is in version {version} of the format, newer than this release reads "
            f"({VERSION}). Upgrade {FORMAT}."
        )
    if version < 1:
        raise DamageError("version should be 1")
    return data, loaded_digest


def _from_data(data: Json, loaded_digest: str, folder: Path | None) -> Document:
    source = find_named_file(data.get("source"), folder, "source")
    dictionary = dictionary_from_json(data, folder)
    min_length = data.get("min_length")
    if min_length is not None and expect(min_length, int, "min_length") < 1:
        raise DamageError("min_length should be 1 or more")
    saved = expect_list(data.get("puzzles"), "puzzles")
    if not saved:
        raise DamageError("puzzles should hold at least one puzzle")
    puzzles = tuple(puzzle_from_json(puzzle, dictionary is not None) for puzzle in saved)
    edited = expect(data.get("edited", False), bool, "edited")
    extra = {name: value for name, value in data.items() if name not in _OWN_FIELDS}
    has_valid_checksum = data.get(CHECKSUM_FIELD) == loaded_digest
    return Document(
        puzzles,
        source,
        dictionary,
        min_length,
        edited=edited or (CHECKSUM_FIELD in data and not has_valid_checksum),
        extra=extra,
        encoding=expect(data.get("encoding") or "", str, "encoding") or None,
        source_digest=expect(data.get("source_digest") or "", str, "source_digest") or None,
        loaded_digest=loaded_digest,
        is_edited_flag_reliable=has_valid_checksum,
    )


def _format(value: object, depth: int = 0) -> str:
    """Write JSON with one grid row or match on each line, so that a person can edit it."""
    items: list[str]
    if isinstance(value, dict) and depth <= 2:
        fields = cast(Json, value)
        items = [f"{_format(key)}: {_format(item, depth + 1)}" for key, item in fields.items()]
        brackets = "{}"
    elif isinstance(value, list) and depth <= 3:
        items, brackets = [_format(item, depth + 1) for item in cast(list[object], value)], "[]"
    else:
        return json.dumps(value, ensure_ascii=False)
    indent = "\n" + "  " * depth
    inner = ",".join(f"{indent}  {item}" for item in items)
    return f"{brackets[0]}{inner}{indent if items else ''}{brackets[1]}"
