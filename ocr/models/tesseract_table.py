"""The table of words that Tesseract answers with."""

from __future__ import annotations

from ...solver.records import record


@record
class TextBox:
    """One word, with its place in pixels of its image."""

    text: str
    confidence: float  # 0 to 1
    left: int
    width: int


def parse_table(table: str, count: int) -> list[list[TextBox]]:
    """The words of each of so many images. Raises ValueError for anything else."""
    header, *rows = table.replace("\r\n", "\n").rstrip("\n").split("\n")
    if not header.startswith("level\tpage_num\t"):
        raise ValueError(header)
    pages: list[list[TextBox]] = [[] for _ in range(count)]
    for row in rows:
        *numbers, confidence, text = row.split("\t", 11)
        level, page, *_, left, _, width, _ = map(int, numbers)
        if not 1 <= page <= count:
            raise ValueError(row)
        if level == 5 and text.strip():
            sure = min(1.0, max(0.0, float(confidence) / 100))
            pages[page - 1].append(TextBox(text.strip(), sure, left, width))
    return pages
