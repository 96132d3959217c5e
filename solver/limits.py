"""How much input the solver takes. Past a limit it raises InputError."""

import re
from itertools import islice

from .errors import InputError

MAX_SIDE = 300  # rows or columns
MAX_TILE_LETTERS = 3
MAX_AFFIX_LETTERS = 4  # of a prefix or suffix tile, such as -TION
MAX_WORD_LENGTH = 300  # characters
MAX_WORDS = 2_000_000
MAX_TEXT_BYTES = 50_000_000  # a typed grid or a word file
MAX_DOCUMENT_BYTES = 100_000_000
MAX_MATCHED_CELLS = 2_000_000  # summed over the matches of a line search
MAX_PATH_STEPS = 500_000  # of a path search, plus the next for each cell of the board
MAX_PATH_STEPS_PER_CELL = 2_000

_COLUMN_GAP = re.compile(r"  (?<=[^\W\d]  )")  # after a letter; looking back keeps the search fast


def check_grid_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise grid_too_large()


def grid_too_large() -> InputError:
    return InputError(
        f"The grid is past the limit of {MAX_SIDE} rows and {MAX_SIDE} columns. "
        "Check that it is the right file, or split it into smaller grids."
    )


def check_list_text(text: str) -> None:
    """Refuse a list that plainly has too many words, before spending time on parsing it."""
    lines = text.count("\n") - text.count("\n\n") - text.count("\n\r\n")
    phrases = 0 if "  " in text else text.count(" ") // 3
    check_word_count(max(lines, phrases, *map(text.count, ",;\t")))
    if text.count("  ") > MAX_WORDS:
        check_word_count(sum(1 for _ in islice(_COLUMN_GAP.finditer(text), MAX_WORDS + 1)))


def check_word_count(count: int) -> None:
    if count > MAX_WORDS:
        raise InputError(
            f"The list is past the limit of {MAX_WORDS:,} words. Split it into shorter lists."
        )


def word_too_long(word: str) -> InputError:
    return InputError(
        f'The word "{word[:20]}..." is past the limit of {MAX_WORD_LENGTH} characters. '
        "Put commas or line breaks between the words."
    )
