import pytest
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import Cell, Puzzle, Repair


@pytest.fixture
def photographed():
    """A puzzle as a reader gives it: slanted, with two doubtful Bs, a repair and a hole."""

    def cell(row, column, text):
        frame = Frame((100.0 + 40 * column + 3 * row, 50.5 + 44 * row), (40.0, 0.0), (3.0, 44.0))
        if text == "B":
            return Cell(text, frame, "read", 0.4 + row / 10, True, (("R", 0.3),), look=1)
        origin = "repair" if (row, column) == (1, 1) else "read"
        return None if text == "." else Cell(text, frame, origin, 0.99, look=ord(text))

    rows = ["CATXB", "DOGY.", "HOBSE"]
    return Puzzle(
        tuple(tuple(cell(r, c, text) for c, text in enumerate(row)) for r, row in enumerate(rows)),
        words=("CAT", "DOG", "HORSE"),
        page=2,
        repairs=(Repair("DOG", "Q", "O", (1, 1)), Repair("CAT", "GAT", "CAT")),
        warnings=("The picture is blurred.",),
    )
