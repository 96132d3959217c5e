"""Keys and cards, and text in every script."""

import io
import re

import pikepdf
import pytest
from glyph_photo.solver import Puzzle, draw, save, solve
from glyph_photo.solver.drawing import fonts
from glyph_photo.solver.drawing.canvas import stack_grids
from glyph_photo.solver.drawing.lettering import shape_text
from glyph_photo.solver.drawing.options import DrawOptions
from glyph_photo.solver.drawing.pdf.sheets import sheets_pdf
from glyph_photo.solver.drawing.shapes import Sweep, Text
from glyph_photo.solver.drawing.sheets.cards import card_sheets
from glyph_photo.solver.drawing.sheets.key import key_section, key_sheets
from glyph_photo.solver.exporting import encode

from tests.solver.drawing.pages import ROWS, WORDS, paper, pdf_texts, worksheet

BOARD = "PERS/LATG/SINE/TERS"


def as_pdf(solution, **options):
    return encode(".pdf", [solution], None, DrawOptions(**options), warn=pytest.fail)


@pytest.mark.parametrize(("name", "width"), [(None, 595.28), ("a4", 595.28), ("letter", 612)])
def test_a_key_has_its_title_grid_and_list_as_text(name, width):
    data = as_pdf(worksheet(title="Zoo <1> (easy)"), style="key", paper=name)
    [text] = pdf_texts(data)
    assert "Zoo <1> (easy)" in text and "".join(ROWS) in "".join(text.split())
    assert all(word in text for word in WORDS) and "1 word not found" in text
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert float(pdf.pages[0].MediaBox[2]) == width
        assert not pdf.check_pdf_syntax() and "/XObject" not in pdf.pages[0].Resources


def test_a_key_has_nothing_of_the_picture_or_its_doubts():
    slanted = worksheet(place=lambda x, y: (x + y / 4, y), uncertain_words=("DOG",))
    typed = solve(Puzzle.from_rows(ROWS, WORDS))
    assert draw(slanted, paper("brown"), style="key") == draw(typed, style="key")
    [sheet] = key_sheets(typed, DrawOptions("key"))
    rings = [shape for shape in sheet.shapes if isinstance(shape, Sweep) and len(shape.nibs) > 1]
    assert [ring.opacity for ring in rings] == [0] * 4


@pytest.mark.parametrize("style", ["key", "cards"])
@pytest.mark.parametrize("asked", ["show", "hint"])
def test_a_sheet_names_no_word_but_the_one_asked_for(style, asked):
    [text] = pdf_texts(as_pdf(worksheet(), style=style, **{asked: "dog"}))
    assert [word for word in WORDS if word in text.split()] == ["DOG"]


@pytest.mark.parametrize("count", [1, 150, 900])
@pytest.mark.parametrize("make", [key_sheets, card_sheets])
def test_all_text_keeps_within_the_margins(make, count):
    words = [
        "W" * 200,
        *(f"{i:o}".translate(str.maketrans("01234567", "ABCDEFGH")) for i in range(count)),
    ]
    solution = worksheet(False, words=(*words, "CAT"), title="Long " * 60)
    texts = [
        s for sheet in make(solution, DrawOptions()) for s in sheet.shapes if isinstance(s, Text)
    ]
    for text in texts:
        (x, y), half = (
            text.frame.center,
            shape_text(text.text, text.bold).width * text.frame.down[1] / 2,
        )
        assert x - half > 41 and x + half < 555 and 41 < y < 801
    if make is key_sheets:
        assert {f"✕ {word}" for word in solution.missing[1:]} <= {text.text for text in texts}


def test_cards_have_one_word_and_its_points_the_best_first():
    solution = solve(BOARD, words=["late", "plastering", "tinse", "grates"], game="word-hunt")
    [text] = pdf_texts(as_pdf(solution, style="cards"))
    assert re.findall(r"(\w{4,})\s+([\d,]+) points", text) == [
        (match.word, f"{match.points:,}") for match in solution.matches
    ]
    assert text.index("PLASTERING") < text.index("LATE")


def test_a_dictionary_gives_one_sheet_of_its_best():
    solution = solve(BOARD)
    [text] = pdf_texts(as_pdf(solution, style="cards"))
    assert f"The best 20 of {len(solution.found)} words" in text and solution.found[19] in text


def test_a_card_of_a_large_grid_shows_the_part_round_its_word():
    rows = ["X" * 80] * 79 + ["X" * 77 + "CAT"]
    [sheet] = card_sheets(solve(Puzzle.from_rows(rows, ["CAT"])), DrawOptions())
    letters = "".join(s.text for s in sheet.shapes if isinstance(s, Text) and len(s.text) == 1)
    assert len(letters) == 400 and letters.endswith("CAT")


def test_a_key_section_has_four_to_a_page():
    keys = ((worksheet(title=f"Zoo {i}"), f"Page {10 + i}") for i in range(5))
    pages = pdf_texts(sheets_pdf(key_section(keys, "letter"), pytest.fail))
    assert [re.findall(r"Zoo (\d)\s+Page (\d+)", text) for text in pages] == [
        [(str(i), str(10 + i)) for i in numbers] for numbers in (range(4), [4])
    ]


@pytest.mark.parametrize("word", ["IŞIĞİ", "ЁЖИК", "ΓΑΤΑ", "כלב", "قمر"])
def test_a_key_has_real_text_in_any_script(word):
    [text] = pdf_texts(as_pdf(solve(Puzzle.from_rows([word, word[::-1]], [word])), style="key"))
    assert {word, word[::-1]} & set(text.split())  # readers differ in the order that they give


def test_hebrew_rows_start_at_the_right():
    [placed] = stack_grids([solve(Puzzle.from_rows(["כלב"], ["כלב"]))])[1]
    first, _, last = (cell.frame.center[0] for cell in placed.puzzle.cells[0])
    assert first > last


def test_arabic_words_are_joined_and_mixed_lines_keep_their_order():
    apart = {glyph.number for letter in "قمر" for glyph in shape_text(letter).runs[0].glyphs}
    assert not apart & {glyph.number for glyph in shape_text("قمر").runs[0].glyphs}
    assert [run.text.strip() for run in shape_text("חיות 12 בבית").runs] == ["בבית", "12", "חיות"]


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", tuple)
    fonts.font_for.cache_clear()
    shape_text.cache_clear()
    yield
    fonts.font_for.cache_clear()
    shape_text.cache_clear()


def test_full_width_letters_need_no_other_font(no_system_fonts):
    assert shape_text("ＣＡＴ") == shape_text("CAT")


@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
@pytest.mark.parametrize("style", ["fill", "key"])
def test_a_missing_font_is_named(no_system_fonts, tmp_path, name, style):
    solution = solve(Puzzle.from_rows(["猫犬", "कख"], ["猫犬"]))
    with pytest.warns(UserWarning) as told:
        save(tmp_path / name, solution, style=style)
    fonts_named = [re.search(r"font (Noto[\w ]+) \(", str(each.message))[1] for each in told]
    assert fonts_named == ["Noto Sans Devanagari", "Noto Sans CJK"]
