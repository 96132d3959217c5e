"""What `solve` and `correct` are asked to do."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ...ocr.options import ReadOptions
from ...solver.drawing.options import DrawOptions
from ...solver.proofing.options import ProofOptions


@dataclass(frozen=True)
class Job:
    source: Path
    read_options: ReadOptions
    draw_options: DrawOptions
    words: str | None  # as typed; `reading` has the whole list
    words_file: Path | None
    list_page: int | None
    avoid_file: Path | None
    proofing: ProofOptions | None  # None unless the puzzle is to be proofed
    puzzle_number: int | None
    settings: tuple[str, ...]  # the values of --set, such as 3,7=Q
    outputs: tuple[Path, ...]
    as_json: bool
    print_all: bool
