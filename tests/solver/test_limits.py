import io
import random
import string
from itertools import islice, product

import pytest
from glyph_photo.solver import InputError, Puzzle, solve
from glyph_photo.solver.files import read_limited, read_text
from glyph_photo.solver.formats.typed.parse import parse_typed
from glyph_photo.solver.formats.word_list import parse_words
from glyph_photo.solver.limits import MAX_SIDE, MAX_WORD_LENGTH, check_list_text


def test_a_100x100_grid_with_a_million_words(tmp_path):
    chance = random.Random(0)
    rows = ["".join(chance.choices(string.ascii_uppercase, k=100)) for _ in range(100)]
    words = map("".join, islice(product(string.ascii_uppercase, repeat=6), 1_000_000))
    path = tmp_path / "words.txt"
    path.write_text("\n".join([*words, rows[99]]))
    solution = solve("\n".join(rows), dictionary=path)
    assert solution.matches[0].cells == tuple((99, column) for column in range(100))
    assert len(solution.matches) > 100


def test_a_gigabyte_is_refused(tmp_path):
    path = tmp_path / "grid.txt"
    with path.open("wb") as file:
        file.truncate(10**9)
    with pytest.raises(InputError, match="past the limit of 50 MB"):
        read_text(path)


def test_a_stream_is_not_read_far_past_the_limit():
    stream = io.BytesIO(b"A" * 1000)
    with pytest.raises(InputError, match="past the limit"):
        read_limited(stream, "Standard input", limit=10)
    assert stream.tell() == 11


@pytest.mark.parametrize(
    ("rows", "columns", "between"),
    [
        (MAX_SIDE + 1, 3, ""),
        (3, MAX_SIDE + 1, " "),
        (5000, 5, ""),
        (2, 50_000, ","),
        (2000, 2000, ""),
    ],
)
def test_a_grid_past_the_limit(rows, columns, between):
    with pytest.raises(InputError, match="limit"):
        parse_typed((between.join("X" * columns) + "\n") * rows)


def test_the_largest_grid_even_with_blank_lines():
    assert parse_typed(("X" * MAX_SIDE + "\n\n") * MAX_SIDE).shape == (MAX_SIDE, MAX_SIDE)


def test_too_many_words_and_too_long_a_word(tmp_path, monkeypatch):
    monkeypatch.setattr("glyph_photo.solver.limits.MAX_WORDS", 2)
    for name, text in (("many", "cat\ndog\nemu"), ("long", "A" * (MAX_WORD_LENGTH + 1))):
        (tmp_path / name).write_text(text)
        with pytest.raises(InputError, match="limit"):
            parse_words(text)
        with pytest.raises(InputError, match="limit"):
            solve("CAT/DOG", dictionary=tmp_path / name)


def test_too_many_matches():
    with pytest.raises(InputError, match="limit"):
        solve(Puzzle.from_rows(["A" * 100] * 100), words=["A" * 50, "A" * 51])


def test_words_in_columns_are_counted_before_they_are_taken_apart(monkeypatch):
    monkeypatch.setattr("glyph_photo.solver.limits.MAX_WORDS", 3)
    check_list_text("    1.  cat        2.  dog        3.  emu")
    with pytest.raises(InputError, match="limit"):
        check_list_text("cat  dog  emu  fox  gnu")
