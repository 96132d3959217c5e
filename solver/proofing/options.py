"""What a caller can ask of proofing."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import UsageError
from ..model.solution import DIRECTION_NAMES
from ..model.words import checked_words, tidy_words


@dataclass(frozen=True, slots=True)
class ProofOptions:
    avoid: tuple[str, ...] = ()  # unwanted words, besides those of the built-in lists
    directions: tuple[str, ...] = DIRECTION_NAMES  # those in which a listed word may run

    @classmethod
    def checked(
        cls, avoid: str | Iterable[str] | None = (), directions: str | Iterable[str] | None = None
    ) -> ProofOptions:
        """Check a caller's values. Each may be a list, or one text with commas in it."""
        words = avoid.split(",") if isinstance(avoid, str) else checked_words(avoid or ())
        allowed = DIRECTION_NAMES if directions is None else _checked_directions(directions)
        return cls(tidy_words(words), allowed)


def _checked_directions(given: object) -> tuple[str, ...]:
    choices = f"Choose from {', '.join(DIRECTION_NAMES)}."
    try:
        names = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else checked_words(given)
    except UsageError:
        raise UsageError(f"Give the directions as text. {choices}") from None
    if not names:
        raise UsageError(f"No direction was given. {choices}")
    for name in names:
        if name.lower() not in DIRECTION_NAMES:
            raise UsageError(f"There is no direction {name!r:.40}. {choices}")
    return tuple(dict.fromkeys(name.lower() for name in names))
