"""--proof and --keys, on a rendered book with one of each fault and on the same book without."""

import json
from dataclasses import replace

import pypdfium2 as pdfium
import pytest

from tools.generator import write_pdf
from tools.generator.scene import Answer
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
    assert found == [
        *((1, "missing", "GIRAFFE"), (2, "repeated", "LEMON"), (3, "listed-twice", "FLUTE")),
        *((3, "unwanted", "SHIT"), (4, "respelled", "CAPIBARA"), (5, "unwanted", "RATS")),
        *((6, "duplicate-puzzle", ""), (6, "missing", "PANTHER"), (7, "key-differs", "")),
    ]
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
