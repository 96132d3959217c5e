"""A benchmark's results beside their targets."""

from __future__ import annotations

import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    limit: float


def judge(figures: list[Figure], check: bool) -> None:
    """Print each figure with its verdict. With `check`, exit 1 if one is past its limit."""
    print()
    for figure in figures:
        verdict = "met" if figure.value <= figure.limit else "MISSED"
        print(f"{figure.name:34}{figure.value:7.2f}   at most {figure.limit:.4g}: {verdict}")
    if check and any(figure.value > figure.limit for figure in figures):
        sys.exit(1)
