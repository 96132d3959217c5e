"""Solve a board whose answers use every cell once: Strands, or a Russian filword.

This is the model of a word search with no filler. The answers are the likeliest words that cover
the board. In Strands one of them, which may be a phrase, touches two opposite sides.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...languages import Language
from ...letters import for_alphabet, spelling
from ...model.puzzle import Puzzle
from ...model.rules import Rules
from ...model.solution import Match
from ...rude_words import is_rude
from ..trie import Trie
from .board_paths import Board, WordPath
from .cover import Piece, best_cover
from .frequencies import Entry, WordKind, decode, frequency_table
from .message import split_phrase
from .spanning import spanning_phrase
from .word_prior import RUDE_WORD

# All of these are natural logarithms of probabilities or odds.
_PER_CELL = 1.5  # about what each cell of a true answer costs; it lets partial covers be compared
_WORD_AT_ZIPF_4, _PER_ZIPF, _PEAK_ZIPF = -8.5, 1.5, 5.0
_BY_KIND = {
    WordKind.HEADWORD: 0.0,
    WordKind.INFLECTED: -0.8,
    WordKind.OTHER: -2.5,
    WordKind.ANIMAL: 0.9,
    WordKind.FOOD_OR_PLANT: 0.9,
    WordKind.OBJECT: 0.9,
    WordKind.NOT_A_NOUN: -0.8,
    WordKind.PHRASE: -2.0,
}
_SHORT_PIECE = -1.5  # for each letter that it lacks; it may be a word of the spanning phrase
_LONE_CELL = -13.0
_LISTED = 30.0
_RARE_WORD = -12.0  # about that of a dictionary word that occurs once in 20 million
_GOOD_COVER_PER_CELL, _GOOD_COVER_WITH_RARE_WORD_PER_CELL = -2.1, -1.6
_CONFIDENT_PER_CELL = -1.7  # from which a word of a poor cover is still shown
_LEAST_SHORT_ZIPF = {1: 6.5, 2: 5.0, 3: 3.5}  # by length, for what is too short to be an answer
_MOST_CELLS = 400  # of a board that is searched at all


@dataclass(frozen=True)
class Cover:
    answers: tuple[Match, ...]  # likeliest first; only the confident ones unless it is whole
    spanning: Match | None
    is_whole: bool


def cover_board(
    puzzle: Puzzle, rules: Rules, language: Language, listed: Sequence[str] = ()
) -> Cover:
    """Find the likeliest answers. Words that are `listed` are used wherever they fit."""
    board = Board(puzzle)
    cell_count = len(board.positions)
    if cell_count > _MOST_CELLS:
        return Cover((), None, is_whole=False)
    words = [*_listed_paths(board, puzzle, listed), *_word_paths(board, rules, language)]
    paths = [*words, *(WordPath("", (cell,), _LONE_CELL) for cell in range(cell_count))]
    pieces = [_as_piece(path, board, rules) for path in paths]
    chosen = [paths[index] for index in best_cover(pieces, cell_count)]

    phrase = spanning_phrase(board, chosen, words, rules) if rules.has_spanning_answer else ()
    in_phrase = {cell for path in phrase for cell in path.cells}
    others = [path for path in chosen if path.cells[0] not in in_phrase]
    answers = [(path,) for path in others if len(path.word) >= rules.shortest]
    is_whole = len(answers) == len(others) and _is_likely(chosen)
    matches = {
        answer: _as_match(board, answer, language)
        for answer in sorted([*answers, phrase] if phrase else answers, key=_per_cell, reverse=True)
        if is_whole or _per_cell(answer) >= _CONFIDENT_PER_CELL
    }
    return Cover(tuple(matches.values()), matches.get(phrase), is_whole)


def _is_likely(cover: Sequence[WordPath]) -> bool:
    """A wrong cover often needs a very rare word to use up its last letters, so ask more of it."""
    has_rare_word = any(path.log_probability < _RARE_WORD for path in cover)
    least = _GOOD_COVER_WITH_RARE_WORD_PER_CELL if has_rare_word else _GOOD_COVER_PER_CELL
    return _per_cell(cover) >= least


def _per_cell(paths: Sequence[WordPath]) -> float:
    return sum(path.log_probability for path in paths) / sum(len(path.cells) for path in paths)


def _word_paths(board: Board, rules: Rules, language: Language) -> Iterator[WordPath]:
    for word, cells, byte in board.word_paths(frequency_table(language)):
        entry = decode(byte)
        if len(word) >= rules.shortest or entry.zipf >= _LEAST_SHORT_ZIPF[len(word)]:
            rudeness = RUDE_WORD if is_rude(word, language.code) else 0.0
            yield WordPath(word, cells, _log_probability(entry) + rudeness)


def _log_probability(entry: Entry) -> float:
    return _WORD_AT_ZIPF_4 + _PER_ZIPF * (min(entry.zipf, _PEAK_ZIPF) - 4) + _BY_KIND[entry.kind]


def _listed_paths(board: Board, puzzle: Puzzle, listed: Sequence[str]) -> Iterator[WordPath]:
    by_spelling = {for_alphabet(spelling(word), puzzle.alphabet): word for word in listed}
    if by_spelling:
        for spelled, cells, _ in board.word_paths(Trie.from_words(by_spelling)):
            yield WordPath(by_spelling[spelled], cells, _LISTED, is_listed=True)


def _as_piece(path: WordPath, board: Board, rules: Rules) -> Piece:
    lacking = max(0, rules.shortest - len(path.word)) if path.word else 0
    gain = path.log_probability + _SHORT_PIECE * lacking + _PER_CELL * len(path.cells)
    return Piece(path.cells, gain, board.corners_crossed(path.cells))


def _as_match(board: Board, answer: Sequence[WordPath], language: Language) -> Match:
    text = " ".join(
        path.word if path.is_listed else split_phrase(path.word, language) for path in answer
    )
    return Match(text, tuple(board.positions[cell] for path in answer for cell in path.cells))
