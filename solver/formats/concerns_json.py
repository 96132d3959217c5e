"""A puzzle's concerns to and from JSON values."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import get_args

from ..model.concerns import KINDS, About, Concern, concern
from .json_fields import DamageError, Json, expect, expect_list, expect_object, strings

# The first release saved only sentences, with advice for the command line in them.
_FIRST_SENTENCES = {
    "many-doubts": r"(?P<doubtful>\d+) of (?P<cells>\d+) cells are in doubt: (?P<cause>[^.]*)",
    "grid-cut-off": r"The grid may be cut off at its (?P<edges>[a-z ]*):",
    "gaps": r"The grid has gaps, the first at (?P<place>[^.]*)",
    "too-large": "The grid is larger than",
    "foreign-letters": "Some letters are not of this language",
    "list-cut-off": "The list may be cut off",
}


def concerns_to_json(concerns: Iterable[Concern]) -> list[Json]:
    return [
        {"about": c.about, "code": c.code, "message": c.message, "fields": dict(c.fields)}
        for c in concerns
    ]


def concerns_from_json(puzzle: Json) -> tuple[Concern, ...]:
    saved = list(map(_concern, expect_list(puzzle.get("concerns", []), "concerns")))
    others = [_of_sentence(text) for text in strings(puzzle, "warnings") if text not in saved]
    return tuple(c for c in saved + others if not (c.code in KINDS and KINDS[c.code].of_solving))


def _concern(value: object) -> Concern:
    data = expect_object(value, "each of concerns")
    code, message = (expect(data.get(name), str, "concerns") for name in ("code", "message"))
    about, fields = data.get("about"), expect_object(data.get("fields", {}), "a concern's fields")
    if not about or about not in get_args(About):
        raise DamageError("a concern should be about grid, list, rules or setup")
    return Concern(message, about, code, fields)


def _of_sentence(text: str) -> Concern:
    for code, pattern in _FIRST_SENTENCES.items():
        if found := re.match(pattern, text):
            return concern(code, **found.groupdict())
    return Concern(text, "setup" if text.startswith("Tesseract") else "grid")
