"""Find every word of a dictionary that a puzzle holds."""

from __future__ import annotations

import os
from itertools import islice, product
from pathlib import Path

from ..files import code_page_for
from ..languages import LANGUAGES, Language, language
from ..letters import fold, spelling
from ..model.concerns import Concern, concern
from ..model.puzzle import SMALL_BOARD, Puzzle
from ..model.rules import Rules
from ..model.solution import Hit, Match, Solution
from ..tiles import parse_tile
from . import dictionary as dictionaries
from .dictionary import ENGLISH, GivenWords, built_in_language
from .listed import SEARCHES, normalised
from .planted.frequencies import common_words
from .trie import Trie
from .vocabulary import RESPELLED_RANK, own_letters

_MOST_FORMS = 256  # tried for one word: each either-or tile in it doubles their number


def solve_from_dictionary(
    puzzle: Puzzle,
    rules: Rules,
    dictionary: str | os.PathLike[str] | None,
    min_length: int | None,
    encoding: str | None = None,
) -> Solution:
    """Find every word of the given dictionary, or else of the puzzle's language."""
    shortest = min_length or rules.shortest
    name, trie, warnings = _choose_dictionary(puzzle, rules, dictionary, encoding)
    compared = normalised(puzzle)
    hits = SEARCHES[rules.mode](compared, trie, shortest)
    ranks = {word: trie.rank_of(word) for word, _ in hits}
    if name != ENGLISH and not all(map(str.isascii, puzzle.alphabet)):
        # ETE is no second word on a board that also spells ÉTÉ.
        accented = {fold(word) for word in ranks if not word.isascii()}
        hits = [hit for hit in hits if ranks[hit[0]] != RESPELLED_RANK or hit[0] not in accented]
    hits.sort(key=lambda hit: (-len(hit[0]), ranks[hit[0]], hit[0]))
    if compared is not puzzle:
        hits = [_as_printed(puzzle, hit) for hit in hits]
    matches = tuple(Match(word, cells, rules.scoring) for word, cells in hits)
    return Solution(
        puzzle, rules.mode, matches, dictionary=name, min_length=shortest, warnings=warnings
    )


def _as_printed(puzzle: Puzzle, hit: Hit) -> Hit:
    """Respell a hit with the grid's own forms of its letters, such as Hebrew's final ones."""
    word, cells = hit
    tiles = (parse_tile(cell.text) for r, c in cells if (cell := puzzle.cells[r][c]))
    forms = ("".join(parts) for parts in product(*(tile.spellings for tile in tiles)))
    return next(
        (form for form in islice(forms, _MOST_FORMS) if spelling(form) == word), word
    ), cells


def default_dictionary(puzzle: Puzzle) -> str:
    """Return the name of the dictionary that is used for a puzzle with no list."""
    own = dictionary_language(puzzle)
    return own.name.lower() if own else ENGLISH


def dictionary_language(puzzle: Puzzle) -> Language | None:
    """Return the puzzle's language, or None if no built-in dictionary is written in its script."""
    own = next((known for known in LANGUAGES if puzzle.lang in (known.code, known.tesseract)), None)
    if own and own.code == "sr" and any(map(str.isascii, puzzle.alphabet)):
        own = language("hr")  # the same list, in Latin letters
    is_usable = (
        own and own.alphabet.isalpha() and set(fold("".join(puzzle.alphabet))) & {*own.alphabet}
    )
    return own if is_usable else None


def _choose_dictionary(
    puzzle: Puzzle, rules: Rules, wanted: str | os.PathLike[str] | None, encoding: str | None
) -> tuple[str, Trie, tuple[Concern, ...]]:
    """Return the dictionary's name, its words, and any concerns about it."""
    if isinstance(wanted, GivenWords):
        return wanted, dictionaries.given_words_trie(wanted, puzzle.alphabet), ()
    chosen = dictionary_language(puzzle) if wanted is None else built_in_language(os.fspath(wanted))
    if chosen and wanted is None and rules.hides_words and chosen.code != "en":
        # These finds are only chance, so they are not worth the seconds that a first build takes.
        return chosen.name.lower(), common_words(chosen), ()
    if chosen:
        return chosen.name.lower(), _built_in(chosen, puzzle, rules), ()
    if wanted is None:
        kind = "numbers" if all(map(str.isdigit, puzzle.alphabet)) else "this language"
        return ENGLISH, dictionaries.english(), (concern("no-dictionary", language=kind),)
    name = os.fspath(wanted)
    lang = own.code if (own := dictionary_language(puzzle)) else "en"
    trie, used = dictionaries.file_trie(
        name, puzzle.alphabet, code_page_for(encoding, lang, Path(name))
    )
    return name, trie, (concern("code-page", name=name, code_page=used),) if used else ()


def _built_in(chosen: Language, puzzle: Puzzle, rules: Rules) -> Trie:
    if chosen.code == "en":
        return dictionaries.english() if rules.points else dictionaries.english_with_names()
    # A small board lacks Ñ or Ł by chance; a large grid with none such was printed without them.
    own = own_letters(chosen)
    is_large = sum(1 for _ in puzzle.placed_cells()) > SMALL_BOARD
    is_bare = chosen.is_latin and is_large and bool(own) and own.isdisjoint(puzzle.alphabet)
    return dictionaries.language_trie(chosen, bare=is_bare)
