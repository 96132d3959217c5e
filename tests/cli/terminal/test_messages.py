"""What `solve` tells someone who has not read the manual."""

from dataclasses import replace

from glyph_photo.cli.terminal import checks, summary
from glyph_photo.solver import solve
from glyph_photo.solver.model.concerns import concern

ROWS = ["CATX", "DOGY", "QRSZ"]
UNREAD = concern("unread-lines", lines="2 lines")
STRAY = concern("doubtful-list", reason="PETS may belong to it")


def with_concerns(*concerns):
    return solve(replace(solve(ROWS, words=["cat", "dog"]).puzzle, warnings=concerns))


def test_a_list_that_may_lack_words_does_not_sound_like_success():
    assert summary.tally(with_concerns()) == "Found 2 of 2 words."
    assert summary.tally(with_concerns(UNREAD)).startswith(
        "Check the list, which may be incomplete"
    )


def test_shared_advice_is_given_once():
    first, second = checks.concern_lines([with_concerns(UNREAD, STRAY)])
    assert first == UNREAD
    assert second.startswith(STRAY) and "--words" in second


def test_a_warning_names_its_puzzles_unless_it_is_about_them_all():
    page = [with_concerns(UNREAD, STRAY), with_concerns(STRAY), with_concerns(UNREAD, STRAY)]
    first, second = checks.concern_lines(page)
    assert first.startswith(f"Puzzles 1 and 3: {UNREAD}") and second.startswith(STRAY)


def test_a_missing_list_is_mentioned_once(glyph):
    grid = "\n".join(["ELEPHANTQ", *["QXZJVKWQX"] * 8])
    result = glyph("solve", "-", stdin=grid)
    assert (result.stdout + result.stderr).count("No word list") == 1
    assert "--words" in result.stdout
    assert "No word list" in glyph("solve", "-", "--json", stdin=grid).stderr


def test_a_dozen_finds_are_all_printed(glyph, tmp_path):
    words = "cat cats at dog dogs do god cow cows ow pig pigs"
    (tmp_path / "words.txt").write_text(words.replace(" ", "\n"))
    options = ("--dictionary", "words.txt", "--mode", "line", "--min-length", "2")
    printed = glyph("solve", "-", *options, stdin="CATS\nDOGS\nCOWS\nPIGS").stdout
    assert "--all" not in printed
    assert all(f"  {word.upper()} " in printed for word in words.split())
