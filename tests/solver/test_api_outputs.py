"""`to_dict`, saving to an open file, and drawing on a resized picture."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from glyph_photo.solver import OutputError, UsageError, draw, load, save, solve, to_dict
from PIL import Image

from tests.cli.misread import as_read
from tools.generator import print_page, word_search

PETS = solve(["CATX", "DOGY", "QRSZ"], words=["cat", "dog"])


@pytest.fixture(scope="module")
def page():
    scene = print_page(word_search(1, 8, words=["OTTER"]))
    return scene.image, replace(as_read(scene.answer), page_size=scene.image.size)


def ring_box(solution, picture):
    """The box round all that `draw` changes, in shares of the picture's width and height."""
    changed = np.asarray(draw(solution, picture)) != np.asarray(picture.convert("RGB"))
    rows, columns = np.nonzero(changed.any(axis=2))
    return np.percentile([columns / picture.width, rows / picture.height], [10, 90], axis=1)


def test_to_dict_is_the_saved_document(tmp_path):
    save(tmp_path / "a.json", PETS)
    assert to_dict(PETS) == json.loads((tmp_path / "a.json").read_text())
    assert len(to_dict([PETS, PETS])["puzzles"]) == 2


@pytest.mark.parametrize(
    ("format", "start"),
    [("png", b"\x89PNG"), ("JPEG", b"\xff\xd8"), (".pdf", b"%PDF"), ("json", b"{"), ("svg", b"<")],
)
def test_save_writes_to_an_open_file_and_leaves_it_open(format, start):
    stream = io.BytesIO()
    save(stream, PETS, format=format)
    assert stream.getvalue().startswith(start)


def test_an_open_files_name_gives_the_format(tmp_path):
    with (tmp_path / "a.json").open("wb") as stream:
        save(stream, PETS)
    assert load(tmp_path / "a.json") == [PETS.puzzle]
    with (tmp_path / "a.json").open("rb") as stream, pytest.raises(OutputError, match='"wb"'):
        save(stream, PETS)


@pytest.mark.parametrize(
    ("stream", "format"), [(io.BytesIO(), None), (io.BytesIO(), "doc"), (io.StringIO(), "svg")]
)
def test_a_wrong_stream_or_format_says_what_to_give(stream, format):
    with pytest.raises(UsageError, match="Give"):
        save(stream, PETS, format=format)


@pytest.mark.parametrize("factor", [0.5, 1.5])
def test_rings_follow_a_resized_picture(page, factor, tmp_path):
    picture, puzzle = page
    save(tmp_path / "a.json", solve(puzzle))
    solution = solve(load(tmp_path / "a.json")[0])
    resized = picture.resize((int(picture.width * factor), int(picture.height * factor)))
    assert ring_box(solution, resized) == pytest.approx(ring_box(solution, picture), abs=0.02)


def test_a_picture_that_the_rings_cannot_fit_is_refused(page):
    picture, puzzle = page
    with pytest.raises(UsageError, match="not the shape"):
        draw(solve(puzzle), picture.crop((0, 100, *picture.size)))
    with pytest.raises(UsageError, match="reaches outside"):
        draw(solve(replace(puzzle, page_size=None)), Image.new("RGB", (200, 200)))


def test_errors_count_rows_from_zero():
    with pytest.raises(UsageError, match=r"no cell \(3, 0\)\. Give a row from 0 to 2"):
        PETS.puzzle.with_cell(3, 0, "A")
