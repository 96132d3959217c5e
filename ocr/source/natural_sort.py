"""Natural sort order, which puts a book's files in the order of their page numbers."""

from __future__ import annotations

import re
from pathlib import PurePath


def natural_sort_key(path: PurePath) -> tuple[list[list[str | int]], str]:
    """Return a sort key that puts page2 before page10, and a before B."""
    names = [*path.parent.parts, path.stem]
    pieces = (re.split(r"(\d{1,100})", name.casefold()) for name in names)
    return [[int(p) if i % 2 else p for i, p in enumerate(name)] for name in pieces], str(path)
