from glyph_photo.cli.terminal import console
from glyph_photo.cli.terminal.leftover import leftover_lines
from glyph_photo.solver import Puzzle, solve


def printed(capsys, letters, print_all=False):
    solution = solve(Puzzle.from_rows([f"QXZJ{letters}"], ["QXZJ"]))
    console.show(leftover_lines(solution, print_all))
    return capsys.readouterr().out.splitlines()


def test_a_message_is_printed_as_words(capsys):
    heading, message = printed(capsys, "WELLDONE")
    assert (heading, message) == ("Hidden message, from the leftover letters:", "  WELL DONE")


def test_filler_after_a_message_is_left_out(capsys):
    heading, message = printed(capsys, "YOUFOUNDTHESECRETXQZJKWPLMNV")
    assert "first leftover letters" in heading and message == "  YOU FOUND THE SECRET"


def test_filler_is_printed_only_on_request(capsys):
    letters = "KWPLMNVBCD" * 3
    assert printed(capsys, letters) == []
    assert printed(capsys, letters, print_all=True) == ["Leftover letters (30):", f"  {letters}"]
