"""Signs that a grid is an answer key: what it is called, and that its answers are marked."""

from __future__ import annotations

import re

import cv2
import numpy as np

from ...solver.letters import fold
from ...solver.model.puzzle import Puzzle
from ..imaging.geometry import Array
from ..source.page import Page

# How the word for a solution or an answer begins, in the languages that can be read.
_KEY_WORD = re.compile(
    "SOLU[CTZ]|ANSWER|KEYS?$|RESPUESTA|RESPOSTA|GABARITO|CORRIGE|REPONSE|(AUF)?LOE?SUNG|OPLOSSING|"
    "ANTWO+R[DT]|LOSNING|FA[CS]IT$|RATKAISU|LAHENDUS|RESEN[IJ]|RIESEN|RJESENJ|RESITEV|ROZWIAZAN|"
    "MEGOLDAS|COZUM|JAWABAN|LAUSN|ATSAKYM|ATBILD|ΛΥΣ[ΗΕ]|ОТВЕТ|РЕШЕН|ВІДПОВІД|ОТГОВОР"
)
MARKED = 0.06  # a letter's ink; how much cells of one letter commonly differ when marked
_SAMPLES = np.linspace(-0.45, 0.45, 18)  # pitches from a cell's centre
_TINT_WEIGHT = 0.2  # against ink: shadows change the paper too
_MOST_DOUBTS = 0.25  # share of the cells; with more, those read as one letter are several
_MOST_CELLS = 1000
_FEWEST_CELLS = 20  # that have a fellow of the same letter


def is_called_a_key(puzzle: Puzzle) -> bool:
    return any(_KEY_WORD.match(fold(word)) for word in re.split(r"[\W\d]+", puzzle.title))


def is_marked(puzzle: Puzzle, page: Page) -> bool:
    """Rings, strokes, tints, bold answers and faded filler all make equal letters differ."""
    cells = sum(1 for _ in puzzle.placed_cells())
    return len(puzzle.uncertain) < _MOST_DOUBTS * cells and unevenness(puzzle, page) > MARKED


def unevenness(puzzle: Puzzle, page: Page) -> float:
    rows, columns = puzzle.shape
    inner = [
        (r, c, cell.text, cell.frame)
        for (r, c), cell in puzzle.placed_cells()
        if cell.frame and 0 < r < rows - 1 and 0 < c < columns - 1  # clear of any border
    ][:_MOST_CELLS]
    _, letters, counts = np.unique([text for _, _, text, _ in inner], False, True, True)
    fellows = counts[letters]
    if (fellows > 1).sum() < _FEWEST_CELLS:
        return 0.0
    frames = np.array([(f.center, f.across, f.down) for *_, f in inner]) / page.scale
    crops = _crops(page.pixels, frames) + np.float32(1)
    paper = np.log(np.median(crops, axis=1))
    ink = np.abs(paper - np.log(crops.mean(axis=1)))
    y, x = np.array([(r / rows, c / columns) for r, c, _, _ in inner]).T
    causes = np.column_stack([np.eye(len(counts))[letters], x, y, x * y, x**2, y**2])

    def unexplained(values: Array) -> float:
        """By the letter and a smooth change of light."""
        rest = values - causes @ np.linalg.lstsq(causes, values, rcond=None)[0]
        return float(np.median(np.abs(rest[fellows > 1]) / np.sqrt(1 - 1 / fellows[fellows > 1])))

    uneven = max(unexplained(ink), _TINT_WEIGHT * unexplained(paper))
    return uneven / max(float(np.median(ink)), 1e-3)


def _crops(pixels: Array, frames: Array) -> Array:
    """Each cell's darkest channel, in which a tint of any colour shows, as one row."""
    across, down = (steps.ravel() for steps in np.meshgrid(_SAMPLES, _SAMPLES))
    steps = np.array([np.ones_like(across), across, down], np.float32)
    x, y = (frames[:, :, axis].astype(np.float32) @ steps - 0.5 for axis in (0, 1))
    crops = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.minimum(np.minimum(crops[..., 0], crops[..., 1]), crops[..., 2])
