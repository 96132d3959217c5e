"""The page that `-o x.html` writes, opened from a file with the network off."""

import base64
import io
import re
from dataclasses import replace

import pytest
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.puzzle import PrintedEntry
from PIL import Image
from playwright.sync_api import expect

from tests.cli.misread import changed, save_two_puzzles
from tests.cli.web.screen import cell, entry, headlines, lit_stroke, lit_words, missing_words

PETS = "CATX\nDOGY\nQRSZ\n\ncat, dog\n"


@pytest.fixture
def share(glyph, visit, tmp_path):
    def open_shared(*arguments, stdin="", name="shared.html", fragment="", **browser):
        result = glyph("solve", *arguments, "-o", name, stdin=stdin)
        assert result.returncode == 0, result.stderr
        return visit((tmp_path / name).as_uri() + fragment, offline=True, **browser)

    return open_shared


def drawn(page):
    return page.locator(".strokes .stroke")


def test_it_has_the_picture_and_hovers_both_ways(share, misread):
    page = share(misread.path)
    expect(drawn(page)).to_have_count(3)
    assert page.locator(".sheet img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    expect(missing_words(page)).to_have_text(["NARWHAL", "WALRUS"])
    entry(page, "SEAL").hover()
    expect(lit_stroke(page, "SEAL")).to_be_visible()
    cell(page, misread.answer.placements["OTTER"][1]).hover()
    expect(lit_words(page)).to_contain_text(["OTTER"])

    entry(page, "WALRUS").hover()  # marks its nearest miss, unless the answers are hidden
    expect(page.locator(".lit .cell-mark")).to_have_count(6)
    page.get_by_role("switch").check()
    entry(page, "WALRUS").hover()
    expect(page.locator(".caption")).to_have_text("WALRUS · Hidden")
    expect(page.locator(".lit .cell-mark")).to_have_count(0)


def test_hidden_answers_come_one_at_a_time(share):
    page = share("-", stdin=PETS)
    page.get_by_role("switch", name="Hide answers").check()
    cell(page, (0, 0)).hover()
    expect(page.locator(".stroke")).to_have_count(0)
    expect(lit_words(page)).to_have_count(0)
    expect(page.locator(".leftover")).to_have_count(0)

    entry(page, "DOG").click()
    expect(page.locator(".cell-mark.hint")).to_have_count(1)
    expect(page.locator(".entry .detail")).to_have_text(["Hidden", "Row 2, column 1"])
    expect(page.locator(".stroke")).to_have_count(0)
    entry(page, "DOG").click()
    expect(entry(page, "DOG")).to_contain_text("Row 2, column 1, going right")
    expect(page.locator(".hint-arrow")).to_be_visible()
    expect(page.locator(".stroke")).to_have_count(0)
    entry(page, "DOG").click()
    expect(drawn(page)).to_have_count(1)
    page.get_by_role("button", name="Reveal next").click()
    expect(drawn(page)).to_have_count(2)
    expect(page.get_by_role("button", name="Reveal next")).to_be_disabled()


def test_a_hint_gives_away_only_a_start(share):
    page = share("-", "--hint", "dog", stdin=PETS)
    expect(page.locator(".cell-mark.hint")).to_have_count(1)
    expect(page.locator(".stroke")).to_have_count(0)


def test_hidden_boggle_words_are_masked(share):
    page = share("-", stdin="STR\nEAE\nDLP\n", fragment="#hide")
    expect(headlines(page)).to_contain_text("points")
    assert set("".join(page.locator(".entry .text").all_inner_texts())) == {"•"}
    page.get_by_role("button", name="Reveal next").click()
    expect(page.locator(".lit .arrows")).to_be_visible()
    expect(page.locator(".entry .text").first).to_have_text(re.compile("^[A-Z]+$"))
    page.get_by_role("button", name="Reveal next").click()
    expect(drawn(page)).to_have_attribute(
        "data-word", page.locator(".entry .text").nth(1).inner_text()
    )


def test_markup_in_a_word_or_a_title_stays_text(share):
    words = "cat, </script><b>, <!--<script>x, $page"
    page = share("-", "--words", words, stdin=PETS, name="<i>&amp;.html")
    expect(missing_words(page)).to_have_text(["</SCRIPT><B>", "<!--<SCRIPT>X", "$PAGE"])
    expect(page.locator("h1")).to_have_text("<i>&amp;")
    expect(page.locator("b, i")).to_have_count(0)


def test_puzzles_whose_picture_is_gone_do_not_overlap(share, tmp_path):
    path = save_two_puzzles(tmp_path)
    (tmp_path / "two.png").unlink()
    page = share(path)
    last, first = cell(page, (7, 0)).bounding_box(), cell(page, (0, 0), puzzle=1).bounding_box()
    assert first["y"] > last["y"] + last["height"]
    expect(page.locator(".letters text")).to_have_count(8 * 8 + 9 * 9)


def test_it_holds_no_exif_data_and_no_folder(glyph, misread, tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "A camera maker"
    Image.open(tmp_path / "page.png").copy().save(tmp_path / "page.png", exif=exif)
    (tmp_path / "words.txt").write_text("otter\n")
    glyph("solve", misread.path, "--dictionary", tmp_path / "words.txt", "-o", "shared.html")
    text = (tmp_path / "shared.html").read_text(encoding="utf-8")
    jpeg = base64.b64decode(re.search(r"data:image/jpeg;base64,([^\"]+)", text)[1])
    assert not Image.open(io.BytesIO(jpeg)).getexif()
    assert "words.txt" in text and tmp_path.name not in text


def test_a_hint_for_a_word_with_no_match_still_hides_the_answers(share):
    page = share("-", "--hint", "emu", stdin=PETS)
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.locator(".note")).to_contain_text("EMU has no match")
    expect(page.locator(".stroke")).to_have_count(0)


def test_the_hinted_word_is_revealed_first_and_a_reload_gives_nothing_away(share):
    page = share("-", "--hint", "dog", stdin=PETS)
    page.get_by_role("button", name="Reveal next").click()
    page.reload()
    expect(drawn(page)).to_have_attribute("data-word", "DOG")

    page = share("-", stdin=PETS)
    page.get_by_role("switch").check()
    page.reload()
    expect(page.locator(".entry .detail")).to_have_text(["Hidden", "Hidden"])


def test_a_hint_page_ignores_what_another_page_of_its_name_showed(glyph, share):
    page = share("-", stdin=PETS)
    expect(drawn(page)).to_have_count(2)
    glyph("solve", "-", "--hint", "dog", "--hint", "catt", "-o", "shared.html", stdin=PETS)
    page.reload()
    expect(page.locator(".cell-mark.hint")).to_have_count(1)
    expect(page.locator(".stroke")).to_have_count(0)
    expect(page.locator(".note")).to_contain_text("Did you mean CAT?")


def test_printed_entries_and_repaired_cells_show_with_their_words(share, misread):
    document = Document.load(misread.path)
    entries = tuple(
        PrintedEntry(word, ((x, 20), (x + 150, 20), (x + 150, 50), (x, 50)))
        for word, x in (("SEAL", 50), ("WALRUS", 300))
    )
    puzzle = changed(document.puzzles[0], misread.answer.placements["SEAL"][1], origin="repair")
    replace(document, puzzles=(replace(puzzle, entries=entries),)).save(misread.path)
    page = share(misread.path)
    page.locator('[data-entry="0=SEAL"]').hover()
    colour = lit_stroke(page, "SEAL").get_attribute("color")
    expect(page.locator('.printed [data-word="SEAL"] path')).to_have_attribute("fill", colour)
    expect(page.locator('.printed [data-word="WALRUS"]')).to_be_visible()
    expect(page.locator(".chip")).to_have_count(1)

    page.get_by_role("switch").check()
    expect(page.locator(".printed g, .chip")).to_have_count(0)
    page.locator('[data-entry="0=SEAL"]').click(click_count=3)
    expect(page.locator(".printed > g, .chip")).to_have_count(2)


def test_a_word_inside_a_longer_one_is_not_counted_and_bent_words_have_no_points(share):
    page = share("-", stdin="PANTHER\nXXXXXXX\nANTXXXX\n\npanther, ant\n")
    expect(entry(page, "ANT")).to_contain_text("row 3, column 1, right")
    expect(drawn(page)).to_have_count(2)

    page = share("-", stdin="OTTXXWA\nXXEXXXL\nXXRXSUR\nSEXXXXX\nXALXXXX\n\notter, walrus, seal\n")
    expect(headlines(page)).to_have_text("3 of 3 words found")
    expect(page.locator(".puzzle")).not_to_contain_text("point")


def test_with_scripts_off_it_shows_its_picture(share, misread):
    for hint, rings in (((), True), (("--hint", "emu"), False)):
        page = share(misread.path, "--no-doubts", *hint, java_script_enabled=False)
        assert page.locator("#still image").bounding_box()["height"] > 400
        assert (page.locator("#still .answers path").count() > 0) == rings


def test_a_lit_ring_covers_its_word_in_a_right_to_left_grid(share):
    page = share("-", stdin="שלום\nאבגד\nהוזח\n\nשלום\n")
    entry(page, "שלום").hover()
    ring = lit_stroke(page, "שלום").bounding_box()
    last = cell(page, (0, 3)).bounding_box()
    assert last["x"] < ring["x"] < last["x"] + last["width"] / 4
