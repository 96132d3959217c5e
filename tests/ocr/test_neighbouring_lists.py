"""A list on the page before or after its grid."""

from dataclasses import replace

import pytest
from glyph_photo.ocr import read

from tools.generator import word_search, write_pdf
from tools.generator.scene import Scene
from tools.generator.typeset import Typeset, scanned_pages

FIRST = word_search(1, 10, words=["BADGER", "FALCON", "OTTER", "WALRUS", "ZEBRA", "RABBIT"])
SECOND = word_search(2, 10, words=["CHERRY", "LEMON", "MANGO", "PEACH", "BANANA", "ORANGE"])


@pytest.mark.parametrize("scanned", [False, True])
def test_a_grid_takes_the_neighbouring_list_that_it_holds(tmp_path, scanned):
    book = Typeset().list_page([*FIRST.words, "UNICORN"]).puzzle(FIRST, listed=False)
    path = book.list_page(SECOND.words).puzzle(SECOND, listed=False).save(tmp_path / "a.pdf")
    if scanned:
        first, *rest = scanned_pages(path)
        path = write_pdf([Scene(first.image.rotate(180)), *rest], tmp_path / "scan.pdf")
    assert set(read(path, page=2)[0].words) == {*FIRST.words, "UNICORN"}
    assert set(read(path, page=4)[0].words) == set(SECOND.words)


def test_another_grids_list_is_left_alone(tmp_path):
    book = Typeset().puzzle(FIRST).puzzle(FIRST, listed=False).list_page(SECOND.words)
    assert read(book.save(tmp_path / "a.pdf"), page=2)[0].words == ()


@pytest.mark.parametrize("scanned", [False, True])
def test_a_list_runs_on_to_the_next_page(tmp_path, scanned):
    book = Typeset().puzzle(replace(FIRST, words=FIRST.words[:3]))
    path = book.list_page([*FIRST.words[3:], "UNICORN"], title="").save(tmp_path / "a.pdf")
    if scanned:
        path = write_pdf(list(scanned_pages(path)), tmp_path / "scan.pdf")
    assert set(read(path, page=1)[0].words) == {*FIRST.words, "UNICORN"}
