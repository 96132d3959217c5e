"""The text of a page: the lines to ask Tesseract about, and what its answers come to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import field, replace

import numpy as np

from ...solver.languages import LANGUAGES, Language
from ...solver.records import record
from ..grid.grid import Grid
from ..imaging.geometry import Array
from ..imaging.pyramid import Pyramid
from ..models.tesseract_table import TextBox
from .cleaning import CUT_HEIGHT, MARGIN, clutter
from .detection import TextLine, cut_out, find_text
from .entries import SURE, ReadLine, Word
from .probing import widened
from .runs import fine_runs
from .second_reading import model_reads, read_with_model, with_guessed_odds
from .straightening import FinePrint, Placing, Straightened, straighten

SMALLEST_ASKED = 8.5  # pixels of the straightened page to a letter's height
BUSIEST_ASKED = 0.2  # clutter
GARBLED = 0.3  # confidence, below which a line is an ornament or a fancy face
MOST_REREAD = 1500  # capital heights of text, end to end, that the line model reads on one page


@record
class PageText:
    lines: Sequence[ReadLine] = ()
    placing: Placing = field(default_factory=Placing)  # of the lines, in the document's units
    page: Straightened | None = None  # its pixels, if a line can be read again
    language: Language = LANGUAGES[0]
    native: bool = True  # it was read with that language's own data

    @property
    def words(self) -> list[str]:
        """All that was read, as evidence of the language."""
        sides = (side for read in self.lines if read.confidence > GARBLED for side in read.sides())
        return [entry.text for side in sides for entry in side]

    def read_again(self, lines: Sequence[ReadLine]) -> dict[ReadLine, ReadLine]:
        """The second readings of the first of these lines, as many as time allows."""
        if not self.page:
            return {}
        if not model_reads(self.language):
            return {read: with_guessed_odds(read, self.language) for read in lines}
        again: dict[ReadLine, ReadLine] = {}
        budget: float = MOST_REREAD
        for read in lines:
            line = widened(self.page, read.line)
            if (budget := budget - line.length / line.height) < 0:
                break
            second = read_with_model(line, cut_out(self.page, line, True), self.language)
            again[read] = replace(second, first=read)
        return again

    def fine_print(self) -> FinePrint | None:
        """Columns of text that were too small to be read, if there are any."""
        if not self.page or not len(runs := fine_runs(self.page.grey)):
            return None
        corners = np.vstack([runs[:, :2], runs[:, :2] + runs[:, 2:]]) @ [1, 1j]
        height = float(np.median(runs[:, 3])) / self.page.zoom
        return FinePrint(list(map(self.page.on_pyramid.of, corners.tolist())), height)

    def portable(self) -> PageText:
        """With every doubtful line read again, and no pixels."""
        doubtful = [r for r in self.lines if not self.native or r.confidences.min(initial=1) < SURE]
        again = self.read_again([*doubtful, *(read for read in self.lines if not read.text)])
        return replace(self, lines=[again.get(read, read) for read in self.lines], page=None)


class TextReading:
    def __init__(
        self,
        pyramid: Pyramid,
        grids: list[Grid],
        fine: FinePrint | None = None,
        begin_on: Callable[[list[Array]], None] = lambda _: None,
    ) -> None:
        """`begin_on` is given most of `images` early."""

        def foretell(some: dict[TextLine, Array]) -> None:
            begin_on([image for line, image in some.items() if _is_for_tesseract(line, image)])

        self.page = straighten(pyramid, grids, fine)
        found = find_text(self.page, grids, foretell)
        self.lines = list(found)
        self._asked = [line for line, image in found.items() if _is_for_tesseract(line, image)]
        self.images = [found[line] for line in self._asked]

    def text(
        self, answers: Sequence[list[TextBox]], language: Language, native: bool = True
    ) -> PageText:
        """From Tesseract's answer to each of `images`, if any. `native`: by its own data."""
        told = dict(zip(self._asked, answers, strict=False))
        lines = [_as_read(line, told.get(line, [])) for line in self.lines]
        native = bool(answers) and (native or language.alphabet.isascii())
        return PageText(lines, self.page.in_document, self.page, language, native)


def _is_for_tesseract(line: TextLine, image: Array) -> bool:
    """It reads nothing in the others. The line model does, if they turn out to be in a list."""
    return line.height >= SMALLEST_ASKED and clutter(image) < BUSIEST_ASKED


def _as_read(line: TextLine, boxes: list[TextBox]) -> ReadLine:
    def along(x: float) -> float:
        return min(max((x - MARGIN) * line.height / CUT_HEIGHT, 0), line.length)

    words = (Word(b.text, b.confidence, along(b.left), along(b.left + b.width)) for b in boxes)
    return ReadLine.of(line, words)
