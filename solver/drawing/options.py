"""What a caller can ask of a drawing."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ..errors import UsageError
from .style import Pen

Style = Literal["fill", "outline", "key", "cards", "blank"]
Paper = Literal["a4", "letter"]
Warn = Callable[[str], None]  # takes a sentence about what a file lacks or has lost


@dataclass(frozen=True, slots=True)
class DrawOptions:
    """What to draw, and how."""

    style: Style = "fill"
    show: Sequence[str] = ()  # just these words
    hint: Sequence[str] = ()  # only where these words start
    doubts: bool = True
    upright: bool = False
    paper: Paper | None = None  # of a sheet, such as a key; None for A4

    def __post_init__(self) -> None:
        if self.style not in get_args(Style):
            raise UsageError(
                f'There is no style "{self.style}". Choose fill, outline, key, cards or blank.'
            )
        if self.paper not in (None, *get_args(Paper)):
            raise UsageError(f'There is no paper "{self.paper}". Choose a4 or letter.')
        for name in ("doubts", "upright"):
            if getattr(self, name) not in (True, False):
                raise UsageError(f"Give {name} as True or False.")
        for name in ("show", "hint"):
            object.__setattr__(self, name, _as_words(name, getattr(self, name)))

    @property
    def is_sheet(self) -> bool:
        """Whether the puzzle is redrawn on paper, and its own picture is not used."""
        return self.style in ("key", "cards", "blank")

    @property
    def is_partial(self) -> bool:
        """Whether some words were asked for, and nothing may be given away of the others."""
        return bool(self.show or self.hint)

    @property
    def pen(self) -> Pen:
        return "outline" if self.style in ("outline", "key") else "fill"


def python_warning(sentence: str) -> None:
    warnings.warn(sentence, stacklevel=2)


def _as_words(name: str, given: Any) -> tuple[str, ...]:
    if isinstance(given, str):
        return tuple(filter(None, map(str.strip, given.split(","))))
    if given is None:
        return ()
    words: tuple[Any, ...] = (*given,) if isinstance(given, Iterable) else (given,)  # pyright: ignore[reportUnknownVariableType]
    if not all(isinstance(word, str) for word in words):
        raise UsageError(f'Give {name} as a word or a list of words, such as ["cat", "dog"].')
    return words
