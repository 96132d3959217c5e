"""A browser's edits as calls of the editing model, and what to say of each."""

from __future__ import annotations

from dataclasses import replace

from ...solver.editing import edits
from ...solver.errors import GlyphPhotoError
from ...solver.formats.typed.parse import parse_typed
from ...solver.formats.word_list import parse_words, with_list
from ...solver.model.puzzle import Puzzle
from ...solver.model.solution import Solution
from ...solver.search.solve import solve_puzzle
from ...solver.wording import counted, name_position
from .fields import Fields, field, malformed, one_of, positions, rules_of

_DELETE = {"row": edits.delete_row, "column": edits.delete_column}
_INSERT = {"row": edits.insert_row, "column": edits.insert_column}


def apply_change(solution: Solution, change: Fields) -> Puzzle:
    puzzle = solution.puzzle

    def text(name: str) -> str:
        return field(change, name, str)

    match text("do"):
        case "set":
            letters = None if change.get("text") is None else text("text")
            for position in positions(change):
                puzzle = edits.set_cell(puzzle, position, letters)
            return puzzle
        case "confirm":
            if len(cells := positions(change)) != 1 or cells[0] not in dict(puzzle.placed_cells()):
                raise malformed("cells")
            return edits.confirm_cell(solution, cells[0])
        case "keep":
            return edits.confirm_word(puzzle, text("word"))
        case "settle":
            return edits.confirm_all(puzzle)
        case "adopt":
            return edits.adopt_guesses(solution)
        case "rules":
            return replace(puzzle, **rules_of(change))
        case "list":
            listed = edits.replace_words(puzzle, [*puzzle.words, *_pasted(puzzle, text("text"))])
            return replace(listed, uncertain_words=puzzle.uncertain_words, warnings=puzzle.warnings)
        case "add":
            return edits.add_words(puzzle, text("word"))
        case "remove":
            return edits.remove_word(puzzle, text("word"))
        case "fix":
            return edits.fix_word(puzzle, text("word"), text("text"))
        case "delete":
            return one_of(_DELETE, change, "axis")(puzzle, field(change, "index", int))
        case "insert":
            insert = one_of(_INSERT, change, "axis")
            return insert(puzzle, field(change, "index", int), text("letters"))
        case _:
            raise malformed("do")


def notice(before: Puzzle, after: Puzzle, change: Fields) -> str | None:
    """Return what to say beside Undo, for a change that removes something or is easy to miss."""
    match change["do"]:
        case "remove":
            return f"Removed {', '.join(w for w in before.words if w not in after.words)}."
        case "fix":
            return _respelling_notice(before, after, change["word"])
        case "delete":
            return f"Deleted {change['axis']} {change['index'] + 1}."
        case "set" if len(list(after.placed_cells())) < len(list(before.placed_cells())):
            return f"Removed the cell at {name_position(positions(change)[0])}."
        case "confirm" if (others := len(before.uncertain) - len(after.uncertain) - 1) > 0:
            return f"Also kept {counted(others, 'cell')} of the same look."
        case "settle":
            return "Marked as correct." + " Hidden cells still need a letter." * bool(
                after.uncertain
            )
        case "add" | "list" if not before.words:
            return f"{added(before, after)} The list takes the place of the dictionary."
        case "list" | "adopt":
            return added(before, after)
        case _:
            return None


def _respelling_notice(before: Puzzle, after: Puzzle, old: str) -> str | None:
    """Return a sentence if a word merged with another, or moved to those that are not found."""
    if len(after.words) < len(before.words):
        return f"That word is on the list already, so {old} was merged with it."
    new = [word for word in after.words if word not in before.words]
    if new and new[0] in solve_puzzle(after).missing:
        return f"Changed {old} to {new[0]}, which is not in the grid."
    return None


def added(before: Puzzle, after: Puzzle) -> str:
    new = len(set(after.words) - set(before.words))
    return f"Added {counted(new, 'word')}." if new else "Those words are all on the list already."


def with_printed_list(puzzle: Puzzle, words: tuple[str, ...]) -> Puzzle:
    """Add words that were read from another picture. Those not in the grid become doubtful."""
    listed = edits.replace_words(puzzle, [*puzzle.words, *words])
    doubtful = [word for word in puzzle.uncertain_words if word not in words]
    doubtful += [word for word in solve_puzzle(listed).missing if word not in puzzle.words]
    return replace(listed, uncertain_words=tuple(doubtful))


def is_list_for(solution: Solution, text: str) -> bool:
    """Return whether pasted text is surely this puzzle's word list, and not another grid."""
    if text.lstrip().startswith("{"):
        return False
    try:
        parse_typed(text)
    except GlyphPhotoError:
        return True
    words = [word for word in _pasted(solution.puzzle, text) if len(word) > 2]
    tried = solution.pinned_puzzle.with_words(words)
    return bool(words) and 2 * len(solve_puzzle(tried).found) > len(words)


def _pasted(puzzle: Puzzle, text: str) -> tuple[str, ...]:
    return with_list(puzzle, parse_words(text)).words
