"""A rendered page and its saved document with chosen mistakes, so that no test waits for OCR."""

from dataclasses import dataclass, replace
from pathlib import Path

from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.frames import frames_from_centers
from glyph_photo.solver.model.puzzle import Cell, Puzzle

from tools.generator import Answer, print_page, word_search

WORDS = ("OTTER", "WALRUS", "POLAR BEAR", "SEAL", "NARWHAL")


@dataclass
class Misread:
    path: Path  # of the document; page.png lies beside it
    answer: Answer
    wrong: tuple[int, int]  # the W of WALRUS, read as V and doubtful
    twin: tuple[int, int]  # the W of NARWHAL, which looks the same and was read as V too
    right: tuple[int, int]  # the O of OTTER, doubtful although it is right


def typed_position(position):
    return f"{position[0] + 1},{position[1] + 1}"


def as_read(answer):
    frames = frames_from_centers(answer.centers)
    cells = tuple(
        tuple(Cell(text, frame, "read") for text, frame in zip(*row, strict=True))
        for row in zip(answer.grid, frames, strict=True)
    )
    return Puzzle(cells, answer.words)


def changed(puzzle, position, **fields):
    cells = [list(row) for row in puzzle.cells]
    row, column = position
    cells[row][column] = replace(cells[row][column], **fields)
    return replace(puzzle, cells=tuple(map(tuple, cells)))


def save_misread(folder):
    scene = print_page(word_search(4, 12, words=WORDS))
    places = scene.answer.placements
    wrong, twin, right = places["WALRUS"][0], places["NARWHAL"][3], places["OTTER"][0]
    doubt = {"uncertain": True, "confidence": 0.6}
    puzzle = as_read(scene.answer)
    puzzle = changed(puzzle, wrong, text="V", look=1, alternatives=(("W", 0.3),), **doubt)
    puzzle = changed(puzzle, twin, text="V", look=1)
    puzzle = changed(puzzle, right, uncertain=True, confidence=0.4, alternatives=(("Q", 0.3),))
    Document((puzzle,), scene.save(folder / "page.png")).save(folder / "page.json")
    return Misread(folder / "page.json", scene.answer, wrong, twin, right)


def save_two_puzzles(folder):
    scene = print_page(word_search(1, 8, words=["OTTER"]), word_search(2, 9, words=["WALRUS"]))
    puzzles = tuple(map(as_read, scene.answers))
    Document(puzzles, scene.save(folder / "two.png")).save(folder / "two.json")
    return folder / "two.json"
