"""Classes that only carry values from one step to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Fields = TypeVar("_Fields")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(fields: type[_Fields]) -> type[_Fields]:
    """A dataclass that equals only itself, and that the type checker keeps frozen.

    A frozen dataclass compiles six methods as its module loads, and this compiles one.
    """
    return dataclass(eq=False, repr=False)(fields)
