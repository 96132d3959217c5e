"""The editing model of the terminal and the browser.

Every edit makes a new Puzzle, or raises UsageError and changes nothing. Positions and indexes
count from 0, and the line commands, which people type, from 1.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from ..errors import UsageError
from ..formats.typed.rows import HOLES, read_row
from ..formats.word_list import with_list
from ..letters import fold, spelling, tidy
from ..limits import MAX_SIDE, MAX_WORD_LENGTH
from ..model.frames import Frame, Position
from ..model.puzzle import UNSEEN, Cell, Puzzle, persons_cell, with_cells
from ..model.solution import Solution
from ..search.solve import solve_puzzle
from ..wording import name_position
from .doubts import cells_confirmed_with

_SETTING = re.compile(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*=\s*(.*?)\s*", re.DOTALL)
_LINE_COMMAND = re.compile(r"(delete|insert)\s+(row|col|column)\s+(\d{1,9})\b\s*(.*)", re.I)
COMMANDS = (
    "3,7=Q, add WORD, remove WORD, fix OLD=NEW, words LIST, keep WORD, keep all, delete row 1, "
    "insert column 4 ABCD, undo, redo"
)


def set_cell(puzzle: Puzzle, position: Position, text: str | None) -> Puzzle:
    """Set one cell for a person, whose error messages count rows and columns from 1."""
    _refuse_stray_digit(puzzle, text)
    (row, column), (rows, columns) = position, puzzle.shape
    if not (0 <= row < rows and 0 <= column < columns):
        raise UsageError(
            f"There is no {name_position(position)}: the grid has {rows} rows and "
            f"{columns} columns, counted from 1."
        )
    return puzzle.with_cell(*position, text)


def confirm_word(puzzle: Puzzle, word: str) -> Puzzle:
    """Record that a doubtful word was read correctly."""
    listed = _as_listed(puzzle, word)
    return replace(puzzle, uncertain_words=tuple(w for w in puzzle.uncertain_words if w != listed))


def confirm_all(puzzle: Puzzle) -> Puzzle:
    """Record that the whole page was read correctly. Unknown cells stay uncertain."""
    setup = tuple(concern for concern in puzzle.concerns if concern.about == "setup")
    checked = _confirmed(puzzle, set(puzzle.uncertain))
    return replace(checked, uncertain_words=(), warnings=setup, confirmed=True)


def adopt_guesses(solution: Solution) -> Puzzle:
    """Make the likely words the list, or add to a list the words that it seems to lack."""
    words = (*solution.words, *solution.likely_words, *solution.unlisted_words)
    return _with_words(solution.puzzle, list(words))


def add_words(puzzle: Puzzle, text: str) -> Puzzle:
    """Add one word, or several with commas between. Words that are listed already are skipped."""
    words = list(puzzle.words)
    for word in (_checked_word(puzzle, part) for part in text.strip(", ").split(",")):
        if spelling(word) not in map(spelling, words):
            words.append(word)
    return _with_words(puzzle, words)


def replace_words(puzzle: Puzzle, words: Iterable[str]) -> Puzzle:
    """Replace the whole list, and drop any doubts about the old one."""
    return _in_the_mode_of(puzzle, with_list(puzzle, words))


def remove_words(puzzle: Puzzle, text: str) -> Puzzle:
    """Remove one word, or several with commas between. An entry may itself have a comma."""
    is_one = tidy(text) in puzzle.words
    gone = {
        _as_listed(puzzle, word) for word in ([text] if is_one else text.strip(", ").split(","))
    }
    return _with_words(puzzle, [word for word in puzzle.words if word not in gone])


def remove_word(puzzle: Puzzle, word: str) -> Puzzle:
    listed = _as_listed(puzzle, word)
    return _with_words(puzzle, [other for other in puzzle.words if other != listed])


def fix_word(puzzle: Puzzle, old: str, new: str) -> Puzzle:
    """Respell a listed word, keeping its place in the list."""
    listed, new = _as_listed(puzzle, old), _checked_word(puzzle, new)
    kept = [word for word in puzzle.words if word == listed or spelling(word) != spelling(new)]
    entries = tuple(replace(e, word=new) if e.word == listed else e for e in puzzle.entries)
    fixed = _with_words(puzzle, [new if word == listed else word for word in kept])
    return confirm_word(replace(fixed, entries=entries), new)


def delete_row(puzzle: Puzzle, index: int) -> Puzzle:
    return _delete(puzzle, index, "row")


def delete_column(puzzle: Puzzle, index: int) -> Puzzle:
    return _transpose(_delete(_transpose(puzzle), index, "column"))


def insert_row(puzzle: Puzzle, index: int, letters: str = "") -> Puzzle:
    """Insert a row at this index. `letters` is like "ABCD" or "QU A . D", or "" for holes."""
    return _insert(puzzle, index, letters, "row")


def insert_column(puzzle: Puzzle, index: int, letters: str = "") -> Puzzle:
    return _transpose(_insert(_transpose(puzzle), index, letters, "column"))


def parse_setting(text: str) -> tuple[Position, str]:
    """Return the position and the text in "3,7=Q", for `set_cell`."""
    setting = _SETTING.fullmatch(text)
    if not setting or not setting[3]:
        raise UsageError(f"Cannot understand {text!r}. Write row,column=letter, such as 3,7=Q.")
    return (int(setting[1]) - 1, int(setting[2]) - 1), setting[3]


def apply_command(puzzle: Puzzle, line: str) -> Puzzle:
    """Apply one of the `COMMANDS`. `run_command` adds undo and redo."""
    line = line.strip()
    if line[:1].isdigit() or line[:1] == "-":
        return set_cell(puzzle, *parse_setting(line))
    if command := _LINE_COMMAND.fullmatch(line):
        is_row, index, letters = command[2].lower() == "row", int(command[3]) - 1, command[4]
        if command[1].lower() == "insert":
            return (insert_row if is_row else insert_column)(puzzle, index, letters)
        if not letters:
            return (delete_row if is_row else delete_column)(puzzle, index)
    match line.split(maxsplit=1):
        case [verb, word] if verb.lower() == "add":
            return add_words(puzzle, word)
        case [verb, word] if verb.lower() == "remove":
            return remove_words(puzzle, word)
        case [verb, words] if verb.lower() == "words":
            return replace_words(puzzle, words)
        case [verb, word] if verb.lower() == "keep":
            return confirm_all(puzzle) if word.lower() == "all" else confirm_word(puzzle, word)
        case [verb, words] if verb.lower() == "fix" and "=" in words:
            return fix_word(puzzle, *words.split("=", 1))
        case _:
            raise UsageError(f"Cannot understand {line!r}. The edits are: {COMMANDS}.")


def confirm_cell(solution: Solution, position: Position) -> Puzzle:
    """Record that a cell was read correctly, which confirms its look-alikes too."""
    return _confirmed(solution.puzzle, {position, *cells_confirmed_with(solution, position)})


def _confirmed(puzzle: Puzzle, positions: Collection[Position]) -> Puzzle:
    cells = [list(row) for row in puzzle.cells]
    for (row, column), cell in puzzle.placed_cells():
        if (row, column) in positions and cell.text != UNSEEN:
            cells[row][column] = replace(cell, origin="person", confidence=1.0, uncertain=False)
    return with_cells(puzzle, cells)


def _with_words(puzzle: Puzzle, words: list[str]) -> Puzzle:
    repairs = tuple(r for r in puzzle.repairs if r.position is not None or r.word in words)
    return _in_the_mode_of(puzzle, replace(puzzle, words=tuple(words), repairs=repairs))


def _in_the_mode_of(before: Puzzle, after: Puzzle) -> Puzzle:
    """Keep the old rules after an edit of the list, since automatic rules follow the list."""
    if before.mode != "auto" or after.words == before.words:
        return after
    solution = solve_puzzle(before)
    if solve_puzzle(after).rules == solution.rules:
        return after
    return replace(solution, puzzle=after).pinned_puzzle


def has_digits(puzzle: Puzzle) -> bool:
    return any(map(str.isdigit, puzzle.alphabet))


def _refuse_stray_digit(puzzle: Puzzle, text: str | None) -> None:
    if text and text.strip().isdigit() and not has_digits(puzzle):
        raise UsageError(f"{text!r} is not a letter, and this grid has no digits.")


def _checked_word(puzzle: Puzzle, word: str) -> str:
    word = tidy(word, puzzle.alphabet)
    is_number = word.isdigit() and not has_digits(puzzle)
    if not spelling(word) or is_number or len(word) > MAX_WORD_LENGTH:
        raise UsageError(f"A word needs at least one letter, and at most {MAX_WORD_LENGTH}.")
    return word


def _as_listed(puzzle: Puzzle, word: str) -> str:
    """Return the list's own spelling of a word that a person typed."""
    word = tidy(word, puzzle.alphabet)
    for key in (tidy, spelling, fold):
        for listed in puzzle.words:
            if key(listed) == key(word) != "":
                return listed
    raise UsageError(f"{tidy(word)} is not on the list.")


def _delete(puzzle: Puzzle, index: int, name: str) -> Puzzle:
    """Delete a row. For a column, pass the transposed puzzle, with "column" as the `name`."""
    if not 0 <= index < len(puzzle.cells):
        raise UsageError(f"There is no {name} {index + 1}. Choose 1 to {len(puzzle.cells)}.")
    cells = [list(row) for r, row in enumerate(puzzle.cells) if r != index]
    kept = tuple(r for r in puzzle.repairs if r.position is None or r.position[0] != index)
    return _move_repairs(replace(with_cells(puzzle, cells), repairs=kept), index, -1)


def _insert(puzzle: Puzzle, index: int, letters: str, name: str) -> Puzzle:
    rows, columns = puzzle.shape
    if not 0 <= index <= rows:
        raise UsageError(f"A new {name} cannot be number {index + 1}. Choose 1 to {rows + 1}.")
    if rows >= MAX_SIDE:
        raise UsageError(f"The grid is at its limit of {MAX_SIDE} {name}s.")
    typed = read_row(1, letters)
    texts = typed.cells if typed else letters.split() or ["."] * columns
    if len(texts) != columns:
        raise UsageError(
            f'A {name} has {columns} cells, and {letters!r} has {len(texts)}. Use "." for no cell.'
        )
    for text in texts:
        _refuse_stray_digit(puzzle, text)
    place = -1 if index == 0 else rows if index == rows else index - 0.5
    frames = [puzzle.frame_at(place, column) for column in range(columns)]
    new = [
        persons_cell(None if not text or text in HOLES else text, frame)
        for text, frame in zip(texts, frames, strict=True)
    ]
    cells = [list(row) for row in puzzle.cells]
    cells.insert(index, new)
    return _move_repairs(with_cells(puzzle, cells), index, 1)


def _move_repairs(puzzle: Puzzle, from_row: int, by: int) -> Puzzle:
    repairs = tuple(
        replace(repair, position=(at[0] + by, at[1]))
        if (at := repair.position) and at[0] >= from_row
        else repair
        for repair in puzzle.repairs
    )
    return replace(puzzle, repairs=repairs)


def _transpose(puzzle: Puzzle) -> Puzzle:
    def turn(cell: Cell | None) -> Cell | None:
        if cell is None or cell.frame is None:
            return cell
        return replace(cell, frame=Frame(cell.frame.center, cell.frame.down, cell.frame.across))

    cells = tuple(tuple(map(turn, column)) for column in zip(*puzzle.cells, strict=True))
    repairs = tuple(
        replace(repair, position=(at[1], at[0])) if (at := repair.position) else repair
        for repair in puzzle.repairs
    )
    return replace(puzzle, cells=cells, repairs=repairs)
