"""`solve` on typed grids and saved documents."""

import json
import shutil

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from tests.cli.console import Console
from tests.cli.misread import save_misread, save_two_puzzles, typed_position

PETS = "Pets\n\nCATX\nDOGY\nQRSZ\n\ncat, god, cow\n"
BOARD = "PERS\nLATG\nSINE\nTERS\n"


def puzzles(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["puzzles"]


def is_coloured(path, answer, position):
    """Whether a cell's paper is tinted."""
    x, y = answer.centers[position[0]][position[1]]
    patch = np.asarray(Image.open(path).crop((x - 12, y - 12, x + 12, y + 12)), float)
    return np.ptp(patch, axis=2).mean() > 12


def test_a_typed_grid_only_prints(glyph, tmp_path):
    result = glyph("solve", "-", stdin=PETS)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == (
        "Word search, 3 rows by 4 columns\n\n"
        "     1  2  3  4\n"
        "  1  C  A  T  X\n"
        "  2  D  O  G  Y\n"
        "  3  Q  R  S  Z\n\n"
        "Found 2 of 3 words.\n"
        "  CAT  row 1, column 1  right\n"
        "  GOD  row 2, column 3  left\n\n"
        "Not found (1):\n  COW\n"
    )
    assert not list(tmp_path.iterdir())


def test_lists_replace_the_typed_one(glyph, tmp_path):
    (tmp_path / "list").write_text("1. dog\r\n2. tac\r\n", encoding="utf-16")
    result = glyph("solve", "-", "--json", "--words", "cos", "--words-file", "list", stdin=PETS)
    assert puzzles(result)[0]["words"] == ["COS", "DOG", "TAC"]


def test_dictionary_mode_and_min_length(glyph, tmp_path):
    (tmp_path / "words").write_text("cat\ndogs\ndots\nat\n")
    options = ("solve", "-", "--json", "--dictionary", "words")

    def found(*more):
        [puzzle] = puzzles(glyph(*options, *more, stdin=PETS))
        return puzzle["mode"], puzzle["score"], [match["word"] for match in puzzle["matches"]]

    assert found() == ("path", 2, ["DOGS", "CAT"])
    assert found("--mode", "line", "--min-length", 2) == ("line", None, ["CAT", "AT"])


def test_a_boggle_summary_is_short_unless_all_is_given(glyph):
    short, whole = (glyph("solve", "-", *more, stdin=BOARD).stdout for more in ((), ("--all",)))
    [puzzle] = puzzles(glyph("solve", "-", "--json", stdin=BOARD))
    assert f"built-in English dictionary, worth {puzzle['score']:,} points" in short
    assert "PLASTERING  11 points  row 1, column 1" in short
    assert len(short.splitlines()) < 24
    assert all(f" {match['word']} " in whole for match in puzzle["matches"])


def test_the_language_and_its_dictionary_are_named(glyph):
    glyph("solve", "-", "--lang", "spa", "-o", "board.json", stdin=BOARD)
    printed = glyph("solve", "board.json").stdout
    assert "Language: Spanish." in printed
    assert "of the built-in Spanish dictionary" in printed


def test_show_prints_a_word_or_why_it_is_no_match(glyph):
    words = [part for word in ("paste", "zebra", "tgsr") for part in ("--show", word)]
    printed = glyph("solve", "-", "--show", "plates", *words, stdin=BOARD).stdout
    assert "PLATES" in printed
    assert "PLASTERING" not in printed
    assert "ZEBRA is not on the board" in printed
    assert "not in the dictionary" in printed


def test_a_hint_gives_away_one_cell(glyph, tmp_path):
    page = save_misread(tmp_path)
    start, *rest = page.answer.placements["POLAR BEAR"]
    printed = glyph("solve", page.path, "--hint", "polar bear", "-o", "hint.png").stdout
    assert f"POLAR BEAR starts at row {start[0] + 1}, column {start[1] + 1}.\n" in printed
    assert "[P]" in printed
    assert not any(word in printed for word in ("OTTER", "WALRUS", "up-left", "Leftover"))
    assert is_coloured(tmp_path / "hint.png", page.answer, start)
    assert not is_coloured(tmp_path / "hint.png", page.answer, rest[1])


def test_doubts_and_near_misses_say_what_to_type(glyph, tmp_path):
    page = save_misread(tmp_path)
    printed = glyph("solve", "page.json").stdout
    fix = f"{typed_position(page.wrong)}=W"
    assert printed.count("V?") == printed.count("O?") == 1
    assert "WALRUS: VALRUS starts at row" in printed
    assert f"--set {fix}\n" in printed
    assert "glyph-photo correct page.json\n" in printed
    [puzzle] = puzzles(glyph("solve", "page.json", "--set", fix, "--json"))
    assert (puzzle["missing"], puzzle["uncertain"]) == (["NARWHAL"], [list(page.right)])


def test_a_new_list_counts_as_a_correction_of_a_document(glyph, tmp_path):
    page = save_misread(tmp_path)
    for options, edited in (((), False), (("--words", "seal"), True)):
        assert json.loads(glyph("solve", page.path, "--json", *options).stdout)["edited"] == edited


def test_every_kind_of_output(glyph, tmp_path):
    page = save_misread(tmp_path)
    names = [f"out.{suffix}" for suffix in ("JPG", "png", "webp", "pdf", "html", "json")]
    assert glyph("solve", page.path, *(f"-o{name}" for name in names)).returncode == 0
    for name, kind in zip(names, ("JPEG", "PNG", "WEBP"), strict=False):
        image = Image.open(tmp_path / name)
        assert (image.format, image.size) == (kind, Image.open(tmp_path / "page.png").size)
        assert is_coloured(tmp_path / name, page.answer, page.answer.placements["SEAL"][2])
    assert len(pdfium.PdfDocument(tmp_path / "out.pdf")) == 1
    assert "POLAR BEAR" in (tmp_path / "out.html").read_text()
    assert (tmp_path / "out.json").read_text() == page.path.read_text()
    assert not list(tmp_path.glob("*.solved.*"))


def test_show_and_style_change_the_drawing(glyph, tmp_path):
    page = save_misread(tmp_path)
    seal, bear = (page.answer.placements[word][2] for word in ("SEAL", "POLAR BEAR"))
    glyph("solve", page.path, "--show", "seal", "-o", "one.png")
    glyph("solve", page.path, "--style", "outline", "-o", "outline.png")
    assert is_coloured(tmp_path / "one.png", page.answer, seal)
    assert not is_coloured(tmp_path / "one.png", page.answer, bear)
    assert not is_coloured(tmp_path / "outline.png", page.answer, seal)
    greys = [np.mean(Image.open(tmp_path / name)) for name in ("outline.png", "page.png")]
    assert greys[0] < greys[1] - 0.5


def test_a_document_moves_with_its_picture_and_solves_without_it(glyph, tmp_path):
    (tmp_path / "here").mkdir()
    save_two_puzzles(tmp_path / "here")
    shutil.move(tmp_path / "here", tmp_path / "there")
    assert "Warning" not in glyph("solve", "there/two.json").stderr
    size = Image.open(tmp_path / "there/two.png").size
    assert Image.open(tmp_path / "two.solved.jpg").size == size
    (tmp_path / "there/two.png").unlink()
    result = glyph("solve", "there/two.json")
    assert (result.returncode, "rendered grid" in result.stderr) == (0, True)
    pixels = np.asarray(Image.open(tmp_path / "two.solved.jpg"), float)
    assert all(np.ptp(half, axis=2).max() > 100 for half in np.array_split(pixels, 2))


def test_several_puzzles(glyph, tmp_path):
    path = save_two_puzzles(tmp_path)
    assert "Puzzle 2 of 2: Word search, 9 rows" in glyph("solve", path).stdout
    [second] = puzzles(glyph("solve", path, "--puzzle", 2, "--set", "1,1=.", "--json"))
    assert (second["words"], second["grid"][0][0]) == (["WALRUS"], None)
    for options in (("--set", "1,1=A"), ("--puzzle", 3)):
        assert glyph("solve", path, *options).returncode == 2


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_in_a_terminal(tmp_path, no_color, coloured):
    (tmp_path / "pets").write_text(PETS)
    with Console(tmp_path, "solve", "pets", env={"NO_COLOR": no_color}) as console:
        assert console.finish() == 0
    assert (b"\x1b[48;5;" in console.raw) == (b"\x1b" in console.raw) == coloured


def test_a_wide_grid_fits_a_narrow_terminal(tmp_path):
    (tmp_path / "wide").write_text(("ABCDEFGHIJ" * 7 + "\n") * 3 + "\nhija, cde")
    with Console(tmp_path, "solve", "wide", columns=60) as console:
        assert console.finish() == 0
    grid = console.text.partition("Found")[0]
    assert max(map(len, console.text.splitlines())) <= 60
    assert grid.count("J") == 21


def test_the_suggested_command_keeps_the_whole_list_and_the_options(glyph, tmp_path):
    save_misread(tmp_path)
    (tmp_path / "list.txt").write_text("otter")
    options = ["--words-file", "list.txt", "--words", "SEAL", "--min-length", "5"]
    printed = glyph("solve", "page.json", *options).stdout
    assert f"glyph-photo correct page.json {' '.join(options)}\n" in printed


def test_repairs_of_the_list_are_whole_sentences(glyph, tmp_path):
    repairs = [
        {"word": word, "before": before, "after": word}
        for word, before in (("CAT", "GAT"), ("DOG", ""), ("COW", ""))
    ]
    puzzle = {
        "grid": [list("CAT"), list("DOG"), list("COW")],
        "words": ["CAT", "DOG", "COW"],
        "repairs": repairs,
    }
    document = {"format": "glyph-photo", "version": 1, "puzzles": [puzzle]}
    (tmp_path / "page.json").write_text(json.dumps(document))
    printed = glyph("solve", "page.json").stdout
    assert "  Changed GAT on the list to CAT, to fit the grid.\n" in printed
    assert "  Used the grid to read 2 unclear words of the list: DOG, COW.\n" in printed


def test_a_file_with_no_command_is_solved(glyph, tmp_path):
    (tmp_path / "pets.txt").write_text(PETS)
    assert "Found 1 of 1" in glyph("--words", "cat", "pets.txt").stdout
    assert "Found 2 of 3" in glyph("pets.txt").stdout
    assert "absent.jpg does not exist" in glyph("absent.jpg").stderr
    assert "No such command" in glyph("slove", "pets.txt").stderr


def test_show_and_hint_take_several_words(glyph):
    printed = glyph("solve", "-", "--show", "cat, dog", "--hint", "god; cat", stdin=PETS).stdout
    assert "  CAT  row 1, column 1  right" in printed
    assert "GOD starts at row 2, column 3.\nCAT starts at" in printed
    assert "but it is not on the list. Add it with --words." in printed


def test_proofing(glyph, tmp_path):
    (tmp_path / "avoid.txt").write_text("dogy")
    result = glyph("solve", "-", "--avoid", "avoid.txt", "-o", "a.json", stdin=PETS)
    findings = json.loads((tmp_path / "a.json").read_text())["puzzles"][0]["findings"]
    assert [(f["kind"], f["word"]) for f in findings] == [("missing", "COW"), ("unwanted", "DOGY")]
    assert result.returncode == 7
    assert all(finding["message"] in result.stdout for finding in findings)
    clean = glyph("solve", "-", "--proof", "--words", "cat", "--json", stdin=PETS)
    assert puzzles(clean)[0]["findings"] == []


def test_a_code_page_is_named(glyph, tmp_path):
    (tmp_path / "grid").write_text("ŻÓŁW\nABCD\nEFGH\n", encoding="cp1250")
    (tmp_path / "list").write_text("żółw\n", encoding="cp1250")
    result = glyph("solve", "grid", "--words-file", "list", "--lang", "pl")
    assert "Found 1 of 1" in result.stdout
    for name in ("grid", "list"):
        assert f"{name} was read as Windows-1250. If its letters look wrong" in result.stderr


def test_json_cannot_drive_the_terminal(glyph):
    note = "a\x9b2J\u202eb\x7fé"
    document = {"format": "glyph-photo", "version": 1, "puzzles": [{"grid": [["A"]]}], "x": note}
    printed = glyph("solve", "-", "--json", stdin=json.dumps(document)).stdout
    assert r'"a\u009b2J\u202eb\u007fé"' in printed
