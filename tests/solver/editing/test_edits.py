import pytest
from glyph_photo.solver import Cell, Puzzle, UsageError, solve
from glyph_photo.solver.editing.doubts import (
    cells_confirmed_with,
    cells_to_fix_alike,
    doubts_in_order,
    look_alikes,
)
from glyph_photo.solver.editing.edits import apply_command, set_cell
from glyph_photo.solver.editing.history import History, run_command


def rows_of(puzzle):
    return ["".join(text or "." for text in row) for row in puzzle.grid]


def test_setting_a_cell_completes_a_word_and_ends_the_doubt(photographed):
    edited = apply_command(photographed, " 3, 3 = r ")
    cell = edited.cells[2][2]
    assert (cell.text, cell.origin, cell.confidence) == ("R", "person", 1)
    assert cell.frame == photographed.cells[2][2].frame
    assert edited.uncertain == [(0, 4)]
    assert (solve(photographed).missing, solve(edited).missing) == (("HORSE",), ())


def test_confirming_a_cell_and_overruling_a_repair(photographed):
    assert set_cell(photographed, (0, 4), "B").uncertain == [(2, 2)]
    assert set_cell(photographed, (1, 1), "Q").repairs == photographed.repairs[1:]


def test_a_filled_hole_gets_a_frame(photographed):
    assert apply_command(photographed, "2,5=qu").cells[1][4].frame.center == (263, 94.5)


@pytest.mark.parametrize(
    ("command", "rows", "repaired"),
    [
        ("1,1=.", [".ATXB", "DOGY.", "HOBSE"], [(1, 1)]),
        ("delete row 1", ["DOGY.", "HOBSE"], [(0, 1)]),
        ("delete row 2", ["CATXB", "HOBSE"], []),
        ("Delete Column 1", ["ATXB", "OGY.", "OBSE"], [(1, 0)]),
        ("insert row 1 vw.yz", ["VW.YZ", "CATXB", "DOGY.", "HOBSE"], [(2, 1)]),
        ("insert row 4", ["CATXB", "DOGY.", "HOBSE", "....."], [(1, 1)]),
        ("insert column 2 K QU M", ["CKATXB", "DQUOGY.", "HMOBSE"], [(1, 2)]),
        ("insert col 6 klm", ["CATXBK", "DOGY.L", "HOBSEM"], [(1, 1)]),
    ],
)
def test_rows_and_columns(photographed, command, rows, repaired):
    edited = apply_command(photographed, command)
    assert rows_of(edited) == rows
    assert [repair.position for repair in edited.repairs if repair.position] == repaired


@pytest.mark.parametrize(
    ("kind", "number", "letters"),
    [("row", 1, "CATXB"), ("row", 2, "DOGY."), ("row", 3, "HOBSE"), ("column", 3, "TGB")],
)
def test_a_missed_line_is_put_back_where_it_lay(photographed, kind, number, letters):
    missed = apply_command(photographed, f"delete {kind} {number}")
    restored = apply_command(missed, f"insert {kind} {number} {letters}")
    assert [c.frame for _, c in restored.placed_cells()] == [
        c.frame for _, c in photographed.placed_cells()
    ]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("add polar  bear", ("CAT", "DOG", "HORSE", "POLAR BEAR")),
        ("add emu, cat, polar bear,", ("CAT", "DOG", "HORSE", "EMU", "POLAR BEAR")),
        ("add c-a-t", ("CAT", "DOG", "HORSE")),
        ("remove dóg", ("CAT", "HORSE")),
        ("fix dog = god", ("CAT", "GOD", "HORSE")),
        ("fix horse=cat", ("DOG", "CAT")),
    ],
)
def test_words(photographed, command, words):
    assert apply_command(photographed, command).words == words


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("4,1=Q", "no row 4, column 1: the grid has 3 rows and 5 columns"),
        ("0,1=Q", "counted from 1"),
        ("1,1=7", "not a letter"),
        ("1,1=WORD", "not a letter"),
        ("1,1=", "such as 3,7=Q"),
        ("add 123", "at least one letter"),
        ("remove emu", "EMU is not on the list"),
        ("delete column 6", "no column 6"),
        ("insert row 5 ABCDE", "Choose 1 to 4"),
        ("insert column 1 AB", "A column has 3 cells"),
        ("insert column 1 A2B", "not a letter"),
        ("undo", "nothing to undo"),
        ("dance", "The edits are"),
    ],
)
def test_a_bad_command_says_why_and_changes_nothing(photographed, command, message):
    history = History(photographed)
    with pytest.raises(UsageError, match=message):
        run_command(history, command)
    assert history == History(photographed)


def test_the_last_letters_cannot_be_removed():
    with pytest.raises(UsageError, match="no letters"):
        apply_command(Puzzle.from_rows(["AB"]), "delete row 1")


def test_undo_and_redo(photographed):
    history = History(photographed)
    for command in ("1,1=X", "add emu", "undo", "undo"):
        run_command(history, command)
    assert history.current == photographed
    run_command(history, "redo")
    run_command(history, "1,2=Y")
    assert (rows_of(history.current)[0], history.current.words) == ("XYTXB", photographed.words)
    with pytest.raises(UsageError, match="nothing to redo"):
        history.redo()


def test_the_doubt_that_completes_a_word_is_asked_first(photographed):
    assert doubts_in_order(solve(photographed)) == [(2, 2), (0, 4)]
    assert doubts_in_order(solve(photographed, words=["cat"])) == [(0, 4), (2, 2)]


def test_look_alikes_leave_out_what_a_person_set(photographed):
    assert look_alikes(photographed, (2, 2)) == [(0, 4)]
    assert look_alikes(set_cell(photographed, (0, 4), "B"), (2, 2)) == []


@pytest.mark.parametrize(
    ("words", "command"), [((), "add confine"), (("CAT",), "remove cat"), ((), "words cat, dog")]
)
def test_editing_a_list_never_changes_the_mode(words, command):
    puzzle = Puzzle.from_rows(["CATX", "ONFI", "DOEN"], words)
    assert solve(apply_command(puzzle, command)).rules == solve(puzzle).rules


def alike(row, words=(), **fields):
    cells = tuple(Cell(text, origin="read", look=ord(text), **fields) for text in row)
    return solve(Puzzle((cells,), words, mode="line"))


def test_a_fix_is_not_offered_across_accents_or_against_a_found_word():
    solution = alike("NXNOTXN", ("NOT",))
    assert cells_to_fix_alike(solution, (0, 0), "M") == [(0, 6)]
    assert cells_to_fix_alike(solution, (0, 0), "ñ") == []
    assert cells_to_fix_alike(alike("ØXØ"), (0, 0), "O") == []


def test_a_look_alike_that_a_missing_word_disputes_is_not_confirmed():
    solution = alike("VXVXVOLF", ("WOLF",), uncertain=True)
    assert cells_confirmed_with(solution, (0, 0)) == [(0, 2)]


def test_the_same_letter_with_no_rival_reading_is_confirmed_too():
    cells = tuple(
        Cell(text, None, "read", 0.9, True, (("G", chance),), look)
        for look, (text, chance) in enumerate([("O", 0.1), ("O", 0.001), ("O", 0.05), ("C", 0.001)])
    )
    assert cells_confirmed_with(solve(Puzzle((cells,))), (0, 0)) == [(0, 1)]
