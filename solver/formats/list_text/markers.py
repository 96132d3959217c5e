"""Removing a number, a letter or an article that stands before each word of a list."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .remarks import InGrid

_AFTER = r"[-–.):º°]+\s*|\s+|$"
# 7 UP, A. LINCOLN, T-REX and O RING match too.
_MARKER = re.compile(
    r"[#(]?(?:(?:n[or°]\.? ?|q)?(?:\d{1,3}\.)*(?P<number>\d{1,3})"  # 1, No. 1, Q1 or 2.1
    rf"(?:(?:st|nd|rd|th|[a-z]|\ufe0f?\u20e3)?(?:{_AFTER})|(?=[^\W\d]{{3}}))"
    rf"|(?P<letter>[ivx]{{2,5}}|[^\W\d])(?:{_AFTER}))",
    re.I,
)
_SERIES = (("1", "2"), ("01", "02"), ("a", "b"), ("а", "б"), ("α", "β"), ("i", "ii"))
_ARTICLE = re.compile(
    r"(?:an?|the|to|der|die|das|eine?|l[aeo]s?|el|un[aeo]?|il|i|gli|[oa]s?|uma?|de|het|en|ett?)\s+"
    r"|l['’]",
    re.I,
)


def without_markers(entries: list[str], in_grid: InGrid) -> Iterator[str]:
    """Remove markers that count up or repeat, and others if the grid holds only the rest."""
    entries = _without_articles(entries, in_grid)
    markers = [_MARKER.match(entry) for entry in entries]
    labels = [(marker["number"] or marker["letter"]).lower() for marker in markers if marker]
    worded = sum(1 for e, m in zip(entries, markers, strict=True) if not m or e[m.end() :])
    is_marked = _is_series(labels) and 2 * len(labels) > worded >= len(labels) / 2
    for entry, marker in zip(entries, markers, strict=True):
        rest = entry[marker.end() :] if marker else entry
        if is_marked:
            is_marker = not rest or in_grid(rest) or not in_grid(entry)
        else:
            is_marker = len(rest) > 3 and in_grid(rest) and not in_grid(entry)
        if word := rest if is_marker else entry:
            yield word


def _is_series(labels: list[str]) -> bool:
    """Return whether the labels are bullets or count up, in any order, as in a list in columns."""
    is_bullet = len(labels) > 1 and len(set(labels)) == 1 and not labels[0].isdigit()
    return is_bullet or any(first in labels and second in labels for first, second in _SERIES)


def _without_articles(entries: list[str], in_grid: InGrid) -> list[str]:
    """Remove articles where a vocabulary list has "der Hund" and its grid has HUND."""
    bare = {entry: entry[a.end() :] for entry in entries if (a := _ARTICLE.match(entry))}
    lead = sum(in_grid(noun) and not in_grid(entry) for entry, noun in bare.items())
    if lead < 2 or 2 * lead <= len(bare) or 3 * len(bare) < len(entries):
        return entries
    return [bare.get(entry, entry) for entry in entries]
