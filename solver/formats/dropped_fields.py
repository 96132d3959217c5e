"""Tell whether a new document lacks a field of an old one, such as a note that a person added."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import cast

from .json_fields import Json

# The program's own fields that it writes only sometimes: of a document, of a puzzle, and of the
# objects within a puzzle, such as its cells and matches.
_DOCUMENT_FIELDS = {
    *("untouched", "source", "source_digest", "encoding", "dictionary_words", "proofing"),
}
_PUZZLE_FIELDS = {"findings", "unchecked"}
_DETAIL_FIELDS = {
    *("text", "origin", "confidence", "alternatives", "look", "across", "down", "word", "cells"),
    *("found", "before", "after", "cell", "about", "code", "message", "fields", "corners", "kind"),
    *("doubtful", "changes"),
}


def drops_fields(old_text: bytes, new_text: bytes) -> bool:
    """Return whether the new document lacks a puzzle or a field that the old one has."""
    try:
        old, new = json.loads(old_text), json.loads(new_text)
        if len(old["puzzles"]) > len(new["puzzles"]) or old.keys() - new.keys() - _DOCUMENT_FIELDS:
            return True
        return any(map(_puzzle_drops_fields, old["puzzles"], new["puzzles"]))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        return True  # the old file is not laid out as a document


def only_adds(old_text: bytes, new_text: bytes) -> bool:
    """Return whether every field of the old document has the same value in the new one."""
    try:
        return _is_kept_in(json.loads(old_text), json.loads(new_text))
    except (ValueError, RecursionError):
        return False


def _is_kept_in(old: object, new: object) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        before, after = cast(Json, old), cast(Json, new)
        return all(name in after and _is_kept_in(before[name], after[name]) for name in before)
    if isinstance(old, list) and isinstance(new, list):
        before, after = cast(list[object], old), cast(list[object], new)
        return len(before) == len(after) and all(map(_is_kept_in, before, after))
    return cast(object, old) == new


def _puzzle_drops_fields(old: Json, new: Json) -> bool:
    details = _field_names(old.values()) - _field_names(new.values())
    return bool(old.keys() - new.keys() - _PUZZLE_FIELDS or details - _DETAIL_FIELDS)


def _field_names(values: Iterable[object]) -> set[str]:
    """Return the field names of the objects among `values`, and in the lists among them."""
    names: set[str] = set()
    for value in values:
        if isinstance(value, dict):
            names.update(cast(Json, value))
        elif isinstance(value, list):
            names |= _field_names(cast(list[object], value))
    return names
