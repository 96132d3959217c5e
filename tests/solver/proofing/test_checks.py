from dataclasses import replace
from random import Random

import pytest
from glyph_photo.solver import Puzzle, UsageError, proof, solve
from glyph_photo.solver.formats.document import Document
from glyph_photo.solver.model.frames import Frame
from glyph_photo.solver.model.puzzle import PrintedEntry, Repair
from glyph_photo.solver.proofing.checks import compare_on_page
from glyph_photo.solver.proofing.documents import proof_document
from glyph_photo.solver.proofing.options import ProofOptions


def grid(*rows, words=("OTTER",)):
    return Puzzle.from_rows([row.ljust(9, "Z") for row in ("OTTER", *rows, *"ZZZZZ")], words)


def changed(puzzle, *places, **fields):
    rows = [list(row) for row in puzzle.cells]
    for r, c in places:
        rows[r][c] = replace(rows[r][c], **fields)
    return replace(puzzle, cells=tuple(map(tuple, rows)))


def findings(*puzzles, avoid=()):
    document = Document(puzzles)
    comparisons = compare_on_page(document.solutions)
    return proof_document(document, ProofOptions.checked(avoid), comparisons).solutions[-1].findings


def kinds(*puzzles, avoid=()):
    return [(f.kind, f.word) for f in findings(*puzzles, avoid=avoid)]


def test_a_sound_puzzle_has_no_findings():
    assert findings(grid("SEALION", "ZZSEAL", words=["OTTER", "SEA LION", "SEAL"])) == ()


def test_a_word_that_is_missing_or_there_twice():
    missing, repeated = findings(grid("ZZRETTO", words=["OTTER", "WALRUS"]))
    assert (missing.kind, missing.word, missing.doubtful) == ("missing", "WALRUS", False)
    assert (repeated.kind, repeated.word, len(repeated.cells)) == ("repeated", "OTTER", 10)
    assert "row 2, column 7, going left" in repeated.message


def test_a_word_that_is_listed_twice():
    entry = PrintedEntry("OTTER", ((0, 0),) * 4)
    for twice in ({"entries": (entry, entry)}, {"listed_twice": ("OTTER",)}):
        assert kinds(replace(grid(), **twice)) == [("listed-twice", "OTTER")]


@pytest.mark.parametrize(
    "row, words, expected",
    [
        ("ZZTIHS", [], ["SHIT"]),
        ("ZTITS", [], ["TITS"]),
        ("PEACOCK", ["PEACOCK"], []),
        ("ZBUTT", ["BUTT"], []),
        ("ZSEX", [], ["SEX"]),
        ("ZXES", [], []),
    ],
)
def test_a_rude_word_counts_only_when_it_is_an_accident(row, words, expected):
    assert kinds(grid(row, words=["OTTER", *words])) == [("unwanted", word) for word in expected]


def test_the_puzzles_language_and_a_given_list_add_unwanted_words():
    puzzle = grid("MIERDA", "ZZTAR")
    assert kinds(puzzle) == []
    assert kinds(replace(puzzle, lang="es")) == [("unwanted", "MIERDA")]
    assert kinds(puzzle, avoid=["rat"]) == [("unwanted", "RAT")]


def test_a_misprint_in_the_list():
    repair = Repair("CAPYBARA", "CAPIBARA", "CAPYBARA")
    mended = replace(grid("CAPYBARA", words=["CAPYBARA"]), repairs=(repair,))
    typed = grid("CAPYBARA", words=["CAPIBARA"])
    printed = changed(typed, (0, 0), frame=Frame((0, 0), (1, 0), (0, 1)))
    assert kinds(mended) == kinds(printed) == [("respelled", "CAPIBARA")]
    assert kinds(typed) == [("missing", "CAPIBARA")]


@pytest.mark.parametrize("row, words", [("ZSHIT", []), ("WAXXUS", ["WALRUS"]), ("ZOTTER", [])])
def test_a_finding_says_when_it_rests_on_a_doubtful_cell(row, words):
    puzzle = grid(row, words=["OTTER", *words])
    (sure,) = findings(changed(puzzle, (4, 4), uncertain=True))
    (unsure,) = findings(changed(puzzle, (1, 2), (1, 3), uncertain=True))
    assert not sure.doubtful and "doubtful" not in sure.message
    assert unsure.doubtful and "doubtful reading" in unsure.message


def test_a_repeat_on_the_page_is_a_duplicate_or_a_key():
    again = grid(words=["OTTER", "WALRUS"])
    assert kinds(grid(), again) == [("duplicate-puzzle", ""), ("missing", "WALRUS")]
    assert kinds(grid(), grid(words=[])) == []
    (differs,) = findings(grid(), changed(grid(words=[]), (2, 3), text="K"))
    assert (differs.kind, differs.cells) == ("key-differs", ((2, 3),))


def test_a_list_that_fits_another_grid_of_the_page_says_which():
    fruit = Puzzle.from_rows(["CHERRYQQ", "LEMONQQQ", "MANGOQQQ", *["QQQQQQQQ"] * 5], ["CHERRY"])
    found = findings(fruit, grid(words=["CHERRY", "LEMON", "MANGO"]))
    assert [f.kind for f in found] == ["missing"] * 3
    assert all("The list fits puzzle 1." in f.message for f in found)
    assert "fits" not in findings(fruit, grid(words=["PLUM", "LIME", "MANGO"]))[0].message


@pytest.mark.parametrize("rows", [["PANTHER"], ["PANTHER", "ELEPHANT"]])
def test_a_word_with_no_place_of_its_own(rows):
    (found,) = findings(grid(*rows, words=["OTTER", "ANT", *rows]))
    assert (found.kind, found.word, len(found.cells)) == ("inside-only", "ANT", 3 * len(rows))
    assert all(longer in found.message for longer in rows)


def test_words_on_a_board_may_lie_inside_each_other():
    board = Puzzle.from_rows(["CAZZ", "STZZ", "ZZZZ", "ZZZZ"], ["CAT", "CATS"])
    assert proof(solve(replace(board, mode="path")), directions="right") == ()


def test_a_word_must_run_in_an_allowed_direction():
    solution = solve(grid("ZZELTTEK", "ZLEVEL", words=["OTTER", "KETTLE", "LEVEL"]))
    assert proof(solution) == ()
    for allowed, wrong in ((["right", "down"], "KETTLE"), ("Left, up", "OTTER")):
        assert [(f.kind, f.word) for f in proof(solution, (), allowed)] == [("direction", wrong)]


@pytest.mark.parametrize("directions", ["sideways", "", [], [3], 7])
def test_a_wrong_direction_is_refused_with_the_right_ones(directions):
    with pytest.raises(UsageError, match="down-right"):
        proof(solve(grid()), directions=directions)


def test_proof_takes_a_solution():
    with pytest.raises(UsageError, match="Solution"):
        proof(grid())


def misspelt(words, lang="en"):
    rows = [word.ljust(14, "X") for word in words.split()]
    puzzle = replace(Puzzle.from_rows(rows, words.split()), lang=lang, mode="line")
    return [found for found in proof(solve(puzzle)) if found.kind == "misspelt"]


@pytest.mark.parametrize(
    "wrong, right",
    [
        *(("RYTHM", "RHYTHM"), ("ELEPHENT", "ELEPHANT"), ("GIRAFE", "GIRAFFE")),
        *(("RECIEVE", "RECEIVE"), ("SANDWHICH", "SANDWICH"), ("BANANNA", "BANANA")),
    ],
)
def test_a_word_that_list_and_grid_both_misspell(wrong, right):
    (found,) = misspelt(f"PIANO {wrong} GUITAR OCELOT PORTUGAL")
    assert found.word == wrong and found.doubtful and right in found.message


def test_a_misspelling_in_another_language():
    (found,) = misspelt("PERRO MARIPOZA JIRAFA CONEJO", "es")
    assert "MARIPOSA" in found.message


def test_a_list_of_names_is_not_taken_for_misspellings():
    assert misspelt("KAYLEE JAXON BRYNN SKYLAR RYLEE MADDYSON KARTER JAYCEE EMMALYN") == []
    assert [found.word for found in misspelt("SPAIN FRANCE PORTUGUL ITALY")] == ["PORTUGUL"]
    assert misspelt("CLARKE GREENE BROWNE TAYLOR WYLDE SMYTHE COOKE") == []


def mended(puzzle, changes):
    for (row, column), letter in changes:
        puzzle = puzzle.with_cell(row, column, letter)
    return puzzle


@pytest.mark.parametrize("seed", range(12))
def test_suggested_changes_mend_their_findings_and_make_no_other(seed):
    """The filler has few letters, so most changes would spell another avoided word."""
    random, avoid = Random(seed), ["ABC", "BAD", "CAFE", "FED", "DAB"]
    rows = ["".join(random.choices("ABCDEF", k=8)) for _ in range(8)]
    puzzle = Puzzle.from_rows(["OTTERFED", *rows, "FEDOTTER"], ["OTTER"])

    def faults(changes):
        return {(f.word, f.cells) for f in proof(solve(mended(puzzle, changes)), avoid)}

    found = proof(solve(puzzle), avoid)
    assert {f.kind for f in found} == {"repeated", "unwanted"}
    for each in found:
        assert len(each.changes) == 1 and "To mend it" in each.message
        assert faults(each.changes) <= faults([]) - {(each.word, each.cells)}
    assert faults([change for each in found for change in each.changes]) == set()


def test_no_change_is_suggested_where_every_letter_is_needed():
    (found,) = proof(solve(grid("CATSHOP", words=["OTTER", "CAT", "SHOP"])), avoid="tsh")
    assert (found.word, found.changes) == ("TSH", ())


def test_a_word_search_with_no_list_is_never_called_faultless(glyph, tmp_path):
    (tmp_path / "bare.txt").write_text("OTTERZZZZ\n" + "ZZZZZZZZZ\n" * 8)
    result = glyph("solve", "bare.txt", "--proof")
    assert result.returncode == 7
    assert "could not check" in result.stdout and "no fault" not in result.stdout
    assert glyph("solve", "bare.txt", "--directions", "right", "--words", "otter").returncode == 0
