"""Reading a picture again keeps all that it does not replace."""

from dataclasses import replace

from glyph_photo.cli.web.rereading import with_work_of
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.puzzle import PrintedEntry
from playwright.sync_api import expect

from tests.cli.misread import as_read, save_two_puzzles
from tests.cli.web.calls import RULES, act, add
from tests.cli.web.screen import button
from tools.generator import print_page, word_search


def test_language_and_game_change_for_one_puzzle_only(client, tmp_path):
    path = save_two_puzzles(tmp_path)
    first = Document.load(path).puzzles[0]
    act(client(path), "reread", puzzle=1, **RULES | {"lang": "es", "game": "word-hunt"})
    kept, changed = Document.load(path).puzzles
    assert kept == first and (changed.lang, changed.game) == ("es", "word-hunt")


def test_placing_corners_keeps_the_other_puzzle(client, tmp_path):
    path = save_two_puzzles(tmp_path)
    before, editor = Document.load(path).puzzles, client(path)
    grid = act(editor, "crop", puzzle=1)["cropping"]["grid"]
    act(editor, "read", corners=[n for xy in grid["corners"] for n in xy], size=grid["size"])
    first, second = Document.load(path).puzzles
    assert (grid["size"], first, second.grid) == ([9, 9], before[0], before[1].grid)


def test_cropping_keeps_added_words_corrected_letters_and_rules(client, misread):
    editor = client(misread.path)
    add(editor, "zebra")
    act(editor, "edit", puzzle=0, do="set", cells=[[0, 0]], text="ß")
    act(editor, "edit", puzzle=0, do="rules", **RULES | {"wrap": True})
    before = Document.load(misread.path).puzzles[0]
    centers, pitch = misread.answer.centers, misread.answer.pitch
    (left, top), (right, bottom) = centers[0][0], centers[-1][-1]
    act(editor, "crop")
    box = [left - pitch, top - pitch, right - left + 2 * pitch, bottom - top + 2 * pitch]
    act(editor, "read", crop=box)
    (after,) = Document.load(misread.path).puzzles
    assert (after.words, after.grid[0][0], after.wrap) == (before.words, "SS", True)
    assert after.grid[misread.wrong[0]][misread.wrong[1]] == "W"  # and the rest is read afresh


def test_a_printed_word_is_replaced_unless_only_the_old_spelling_is_in_the_grid():
    def listing(*words):
        boxes = [((0, y), (90, y), (90, y + 20), (0, y + 20)) for y in (0, 40)]
        return replace(grid, words=words, entries=tuple(map(PrintedEntry, words, boxes)))

    grid = as_read(print_page(word_search(1, 8, words=["OTTER", "WALRUS"])).answer)
    merged = with_work_of(listing("OTTER", "WALRU", "TYPED"), listing("OTIER", "WALRUS"))
    assert merged.words == ("OTTER", "WALRUS", "TYPED")


def test_a_change_of_language_and_back_keeps_the_accents(editor, visit, tmp_path):
    made = word_search(1, 10, words=["ESPAÑA", "NIÑO", "MONTAÑA", "PERRO"], lang="es")
    print_page(made).save(tmp_path / "page.png")
    page = visit(editor("page.png"))
    for now, wanted in (("Spanish", "English"), ("English", "Spanish")):
        button(page, f"{now}. Language and rules").click()
        page.locator("#rules").get_by_role("combobox").first.select_option(label=wanted)
        button(page, "Apply").click()
    expect(page.locator("button.rules")).to_have_text("Spanish")
    (puzzle,) = Document.load(tmp_path / "page.solved.json").puzzles
    assert (puzzle.grid, set(puzzle.words)) == (made.grid, set(made.words))
