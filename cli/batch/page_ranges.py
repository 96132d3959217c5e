"""Parse the --pages option."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

from ...solver.errors import UsageError


@dataclass(frozen=True, slots=True)
class PageRanges:
    ranges: tuple[range, ...]

    @classmethod
    def parse(cls, text: str | None) -> PageRanges:
        """Parse text such as "5-84" or "1,4,10-". None means every page."""
        ranges: list[range] = []
        for part in ("1-" if text is None else text).replace(" ", "").split(","):
            found = re.fullmatch(r"(?=.*\d)(\d{0,9})(?:-(\d{0,9}))?", part)
            if found:
                first = int(found[1] or 1)
                last = first if found[2] is None else int(found[2] or sys.maxsize - 1)
                ranges.append(range(first, last + 1))
            if not found or not ranges[-1] or ranges[-1].start < 1:
                raise UsageError(f"--pages takes pages from 1, as in 5-84 or 1,4,10-, not {text}.")
        return cls(tuple(ranges))

    def __contains__(self, number: int) -> bool:
        return any(number in pages for pages in self.ranges)
