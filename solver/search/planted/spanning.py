"""Find the answer of a Strands cover that spans the board. It is often a phrase."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...model.rules import Rules
from .board_paths import Board, WordPath

Phrase = tuple[WordPath, ...]

_MOST_WORDS, _MOST_CELLS = 4, 18
_MOST_PIECES = 16  # a cover with more is a poor one, and has too many phrases to try
_MOST_SPELLINGS = 4  # of one word on the same cells, which differ in their ends
# A wrong phrase hides two right answers, while a wrong word is only wrongly marked.
_LEAST_CERTAINTY_OF_PHRASE, _LEAST_CERTAINTY_OF_WORD = 0.8, 0.5
# The rest are natural logarithms of odds.
_EACH_WORD = -3.0
_SHORT_WORD = 6.0  # it cannot be an answer by itself
_PLURAL_NOT_LAST = -2.0
_ENDS_ON_BOTH_SIDES = 1.0
_LONG_FROM, _EACH_CELL_TOO_LONG = 13, -1.0
# The phrase names the theme in everyday words, while the other answers are rarer.
_USUAL_LOG_PROBABILITY, _PER_LOG_PROBABILITY = -8.5, 0.8
_NO_PHRASE = -6.0


def spanning_phrase(
    board: Board, cover: Sequence[WordPath], all_paths: Sequence[WordPath], rules: Rules
) -> Phrase:
    """Return the words of the cover that make up the spanning answer, or () if that is unclear."""
    if len(cover) > _MOST_PIECES:
        return ()
    in_cover = {(path.word, frozenset(path.cells)) for path in cover}
    spellings: dict[frozenset[int], dict[tuple[int, int], WordPath]] = defaultdict(dict)
    for path in (*cover, *all_paths):
        if path.word and (path.word, cells := frozenset(path.cells)) in in_cover:
            spellings[cells].setdefault((path.cells[0], path.cells[-1]), path)
    words = [path for same in spellings.values() for path in list(same.values())[:_MOST_SPELLINGS]]

    # Phrases on the same cells are the same guess about which words are not answers.
    best: dict[frozenset[int], tuple[float, Phrase]] = {frozenset(): (_NO_PHRASE, ())}
    for phrase in _phrases(board, words, ()):
        cells = frozenset(cell for path in phrase for cell in path.cells)
        if board.spans(list(cells)):
            odds = _log_odds(board, phrase, rules)
            if cells not in best or odds > best[cells][0]:
                best[cells] = odds, phrase
    top, phrase = max(best.values(), key=lambda scored: scored[0])
    certainty = 1 / sum(math.exp(odds - top) for odds, _ in best.values())
    least = _LEAST_CERTAINTY_OF_PHRASE if len(phrase) > 1 else _LEAST_CERTAINTY_OF_WORD
    return phrase if certainty >= least else ()


def _phrases(board: Board, words: Sequence[WordPath], start: Phrase) -> Iterator[Phrase]:
    """Yield each way to go on from `start`, every word beginning beside the end of the last."""
    used = {cell for path in start for cell in path.cells}
    for word in words:
        follows = not start or word.cells[0] in board.neighbours[start[-1].cells[-1]]
        follows = follows and not (start and word.is_listed)  # a listed word is a whole answer
        if follows and word.cells[0] not in used and len(used) + len(word.cells) <= _MOST_CELLS:
            yield (phrase := (*start, word))
            if len(phrase) < _MOST_WORDS and not word.is_listed:
                yield from _phrases(board, words, phrase)


def _log_odds(board: Board, phrase: Phrase, rules: Rules) -> float:
    odds = _EACH_WORD * (len(phrase) - 1)
    odds += _SHORT_WORD * sum(len(path.word) < rules.shortest for path in phrase)
    odds += _PLURAL_NOT_LAST * sum(path.word.endswith("S") for path in phrase[:-1])
    odds += _ENDS_ON_BOTH_SIDES * board.spans([phrase[0].cells[0], phrase[-1].cells[-1]])
    odds += _EACH_CELL_TOO_LONG * max(0, sum(len(path.cells) for path in phrase) - _LONG_FROM)
    if len(phrase) > 1:
        commonness = (min(path.log_probability, 0) - _USUAL_LOG_PROBABILITY for path in phrase)
        odds += _PER_LOG_PROBABILITY * sum(min(each, 1.0) for each in commonness)
    return odds
