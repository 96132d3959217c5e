"""A puzzle's concerns to and from JSON values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import get_args

from ..model.concerns import KINDS, About, Concern
from .json_fields import DamageError, Json, expect, expect_list, expect_object, expect_strings


def concerns_to_json(concerns: Iterable[Concern]) -> list[Json]:
    return [
        {"about": c.about, "code": c.code, "message": c.message, "fields": dict(c.fields)}
        for c in concerns
    ]


def concerns_from_json(puzzle: Json) -> tuple[Concern, ...]:
    saved = list(map(_concern, expect_list(puzzle.get("concerns", []), "concerns")))
    # A sentence that a person added to `warnings` becomes a concern too.
    others = [
        Concern(text, "grid") for text in expect_strings(puzzle, "warnings") if text not in saved
    ]
    return tuple(c for c in saved + others if not (c.code in KINDS and KINDS[c.code].of_solving))


def _concern(value: object) -> Concern:
    data = expect_object(value, "each of concerns")
    code, message = (expect(data.get(name), str, "concerns") for name in ("code", "message"))
    about, fields = data.get("about"), expect_object(data.get("fields", {}), "a concern's fields")
    if not about or about not in get_args(About):
        raise DamageError("a concern should be about grid, list, rules or setup")
    return Concern(message, about, code, fields)
