"""--proof and --keys, on a rendered book with one of each fault and on the same book without."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pytest
from glyph_photo.cli.web.review_queue import pages_to_review
from PIL import ImageFilter

from tools.generator import word_search, write_pdf
from tools.generator.scene import Answer, Scene
from tools.generator.typeset import Typeset, scanned_pages

THEMES = [
    "BADGER FALCON OTTER WALRUS",
    "CHERRY LEMON MANGO PEACH",
    "VIOLIN FLUTE CELLO BANJO",
    "CAPYBARA JAGUAR TAPIR SLOTH",
    "HAMMER CHISEL PLIERS DRILL",
]


def puzzle(number, extra_row=""):
    """Its words fill every other row, among consonants that spell nothing."""
    words = THEMES[number].split()
    filler = "BDFGHKLMNPRTVWXZY"
    grid = [
        [filler[(r * r + (number + 2) * c * (r + 1) + number) % 17] for c in range(9)]
        for r in range(9)
    ]
    for r, word in enumerate([*words, extra_row]):
        grid[2 * r][1 : len(word) + 1] = word
    placements = {w: tuple((2 * r, c + 1) for c in range(len(w))) for r, w in enumerate(words)}
    return Answer(grid, tuple(words), placements)


def listing(answer, *words):
    return replace(answer, words=(*answer.words, *words))


def book_of(puzzles, keys):
    book = Typeset()
    for number, answer in enumerate(puzzles, 1):
        book.puzzle(answer, f"Puzzle {number}")
    return book.keys([(key, f"Solution {number}") for number, key in enumerate(keys, 1)])


def faulty_book():
    misprinted = replace(puzzle(3), words=("CAPIBARA", *puzzle(3).words[1:]))
    puzzles = [
        *(listing(puzzle(0), "GIRAFFE"), puzzle(1, "LEMON"), listing(puzzle(2, "SHIT"), "FLUTE")),
        *(misprinted, puzzle(4, "RATS"), listing(puzzle(3), "PANTHER")),
    ]
    key = puzzle(1, "LEMON")
    key.grid[3][4] = "E"
    return book_of(puzzles, [puzzle(0), key])


def save(book, desk, scanned):
    path = book.save(desk.folder / "book.pdf")
    if scanned:
        write_pdf(list(scanned_pages(path)), path)


@pytest.mark.parametrize("scanned", [False, True])
def test_every_planted_fault_is_found(empty_desk, scanned):
    desk = empty_desk
    save(faulty_book(), desk, scanned)
    (desk.folder / "avoid.txt").write_text("rats")
    result = desk.batch("--proof", "--avoid", "avoid.txt", expect=7)
    documents = [json.loads(desk.path(page).read_bytes())["puzzles"] for page in range(1, 8)]
    found = [(p["page"], f["kind"], f["word"]) for d in documents for p in d for f in p["findings"]]
    assert [fault for fault in found if fault[1] != "key-missing"] == [
        *((1, "missing", "GIRAFFE"), (2, "repeated", "LEMON"), (3, "listed-twice", "FLUTE")),
        *((3, "unwanted", "SHIT"), (4, "respelled", "CAPIBARA"), (5, "unwanted", "RATS")),
        *((6, "duplicate-puzzle", ""), (6, "missing", "PANTHER"), (7, "key-differs", "")),
    ]
    assert [page for page, kind, _ in found if kind == "key-missing"] == [3, 4, 5, 6]
    assert "7 pages need a look" in result.stdout
    assert all("finding" in page.reasons[0] for page in pages_to_review(desk.out))
    assert documents[6][1]["findings"][0]["cells"] == [[3, 4]]
    table = " ".join(row["findings"] for row in desk.rows())
    for page, kind, _ in found:
        assert f"{kind}: " in table and f'data-kind="{kind}"' in desk.report()
        assert f"page {page}{', puzzle 2' * (page == 7)}: {kind}" in result.stdout
    assert (desk.rows()[5]["status"], desk.rows()[5]["same_as"]) == ("check", "book.pdf, page 4")

    desk.batch()
    assert "findings" not in desk.puzzle(1)
    assert not list(desk.out.rglob("*.bak"))


@pytest.mark.parametrize("scanned", [False, True])
def test_a_clean_book_has_no_findings(empty_desk, scanned):
    puzzles = [puzzle(number) for number in range(3)]
    save(book_of(puzzles, puzzles), empty_desk, scanned)
    assert "Proofing found no fault." in empty_desk.batch("--proof").stdout


def test_a_grid_repeated_over_a_list_that_it_lacks_is_no_key(empty_desk):
    book_of([puzzle(0), puzzle(0)], [puzzle(0)]).save(empty_desk.folder / "book.pdf")
    empty_desk.batch()
    document = json.loads(empty_desk.path(2).read_bytes())
    document["puzzles"][0]["words"] = ["CHERRY", "LEMON", "MANGO"]
    empty_desk.path(2).write_text(json.dumps(document))
    empty_desk.batch("--proof", expect=7)
    kinds = [finding["kind"] for finding in empty_desk.puzzle(2)["findings"]]
    assert kinds == ["duplicate-puzzle", *["missing"] * 3]


def test_a_key_to_no_puzzle_is_a_finding_only_when_all_was_read(empty_desk):
    book_of([puzzle(0), puzzle(1)], [puzzle(1), puzzle(2)]).save(empty_desk.folder / "book.pdf")
    assert "page 3, puzzle 2: key-differs" in empty_desk.batch("--proof", expect=7).stdout
    assert "1 puzzle, 2 answer keys" in empty_desk.batch("--proof", "--pages", "1,3").stdout


def findings_on(desk, page):
    return [f for p in json.loads(desk.path(page).read_bytes())["puzzles"] for f in p["findings"]]


def test_keys_whose_numbers_are_swapped_and_a_word_that_runs_the_wrong_way(empty_desk):
    desk, puzzles = empty_desk, [puzzle(number) for number in range(3)]
    book_of(puzzles, [puzzles[0], puzzles[2], puzzles[1]]).save(desk.folder / "book.pdf")
    desk.batch("--directions", "right", expect=7)
    assert [findings_on(desk, page) for page in (1, 2, 3)] == [[], [], []]
    second, third = findings_on(desk, 4)
    assert second["kind"] == third["kind"] == "key-mislabelled"
    assert 'It shows "Puzzle 3" (book.pdf, page 3)' in second["message"]
    desk.batch("--directions", "down,down-right", expect=7)
    assert [finding["kind"] for finding in findings_on(desk, 1)] == ["direction"] * 4
    assert "down-right" in desk.batch("--directions", "sideways", expect=2).stderr


def test_a_list_that_fits_another_puzzle_says_which(empty_desk):
    desk = empty_desk
    book_of([puzzle(0), puzzle(1)], [puzzle(0), puzzle(1)]).save(desk.folder / "book.pdf")
    desk.batch()
    document = json.loads(desk.path(1).read_bytes())
    document["puzzles"][0]["words"] = puzzle(1).words
    desk.path(1).write_text(json.dumps(document))
    desk.batch("--proof", expect=7)
    assert [finding["message"] for finding in findings_on(desk, 1)] == [
        f"{word} is not in the grid. The list fits book.pdf, page 2." for word in puzzle(1).words
    ]


def test_pages_that_could_not_be_checked_are_named(empty_desk, pages):
    desk = empty_desk
    Typeset().puzzle(replace(puzzle(0), words=())).save(desk.folder / "bare.pdf")
    blurred = Scene(pages[2].image.filter(ImageFilter.GaussianBlur(9)))
    write_pdf([blurred], desk.folder / "blurred.pdf")
    Typeset().puzzle(puzzle(1)).save(desk.folder / "book.pdf")
    result = desk.batch("bare.pdf", "blurred.pdf", "--proof", expect=7)
    assert "could not check 2 pages" in result.stdout
    assert "bare.pdf, page 1: No word list" in result.stdout
    assert "blurred.pdf, page 1: There is a grid" in result.stdout
    said = result.stdout + result.stderr + desk.report()
    assert "no fault" not in said and "--words" not in said and "--corners" not in said
    assert "glyph-photo serve out" in desk.report()


def red_pixels(path, page):
    with pdfium.PdfDocument(path) as pdf:
        pixels = np.asarray(pdf[page - 1].render(scale=2).to_pil().convert("RGB")).astype(int)
    return (np.abs(pixels - (200, 0, 0)).max(axis=2) < 20).sum()


def test_findings_are_drawn_in_the_solved_pdf(empty_desk):
    desk, key = empty_desk, puzzle(1, "SHIT")
    key.grid[3][4] = "E"
    book_of([puzzle(0), puzzle(1, "SHIT")], [puzzle(0), key]).save(desk.folder / "book.pdf")
    desk.batch("--proof", expect=7)
    clean, rude, wrong_key = (red_pixels(desk.out / "solved.pdf", page) for page in (1, 2, 3))
    assert clean == 0 and rude > 500 and wrong_key > 100


def test_keys_have_one_scale_and_say_when_they_are_unchecked(empty_desk):
    desk, small = empty_desk, listing(puzzle(0), "GIRAFFE")
    Typeset().puzzle(small).puzzle(word_search(3, 15)).save(desk.folder / "book.pdf")
    desk.batch("--keys")
    with pdfium.PdfDocument(desk.out / "keys.pdf") as pdf:
        page = pdf[0]
        text = page.get_textpage()
        left, right = (text.get_text_bounded(x, 0, x + 297, 842) for x in (0, 298))
        sizes = Counter(
            round(pdfium.raw.FPDFText_GetFontSize(text, i), 1)
            for i in range(text.count_chars())
            if text.get_text_range(i, 1).isalpha()
        )
    assert "UNCHECKED" in left and "UNCHECKED" not in right
    assert max(sizes.values()) >= 9 * 9 + 15 * 15


def test_the_keys_of_photos_carry_their_names(empty_desk, pages, glyph):
    pages[1].image.save(empty_desk.folder / "kitchen table.png")
    assert glyph("batch", "kitchen table.png", "--out", "out", "--keys").returncode == 0
    with pdfium.PdfDocument(empty_desk.out / "keys.pdf") as pdf:
        assert "kitchen table.png" in pdf[0].get_textpage().get_text_range()


def test_the_key_section_has_four_titled_keys_to_a_page(empty_desk):
    desk = empty_desk
    book_of(list(map(puzzle, range(5))), [puzzle(0)]).save(desk.folder / "book.pdf")
    desk.batch("--keys", "--paper", "letter")
    with pdfium.PdfDocument(desk.out / "keys.pdf") as pdf:
        first, second = (page.get_textpage().get_text_range() for page in pdf)
        assert pdf[0].get_size() == (612, 792)
    assert all(f"Puzzle {n}" in first and f"Page {n}" in first for n in (1, 2, 3, 4))
    assert "Puzzle 5" in second and "Page 6" not in second
    desk.batch()
    assert not (desk.out / "keys.pdf").exists()
