"""Check a list that was read from a page against the words that its grid seems to hide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...languages import Language
from ...letters import fold
from ...model.concerns import concern
from ...model.frames import Position
from ...model.puzzle import Puzzle, Repair
from ...model.solution import Solution
from ...wording import in_a_sentence
from .completion import complete_word
from .word_search import PlantedWord, WordSearchModel

# All of these are log odds.
_UNLISTED_ODDS = 2.5  # from which a word is reported
_MOST_FROM_ONE_WORD = 5.0  # however sure it is, one word may be a bonus
_MOST_FROM_ONE_LETTER = 1.25  # of those after a word's first two
_LOST_LIST_ODDS = 8.0  # summed over the words
_MOST_NAMED = 6  # words, in the concern


def with_unlisted_words(solution: Solution, language: Language) -> Solution:
    """Add the planted words that the list lacks, and a concern if part of it seems to be lost."""
    accounted_for = [*solution.own_matches, *(miss.found for miss in solution.near_misses)]
    planted = WordSearchModel(solution.puzzle).planted_words(
        language, accounted_for, _UNLISTED_ODDS
    )
    in_message, title = _message_cells(solution), fold(solution.puzzle.title)
    outside = [word for word in planted if not in_message.issuperset(word.match.cells)]
    signs = [word for word in outside if fold(word.match.word) not in title]
    if sum(map(_evidence_of_loss, signs)) < _LOST_LIST_ODDS:
        return replace(solution, unlisted=tuple(word.match for word in outside))
    # The leftover letters hold the lost words, so what they seem to say is no message.
    return replace(
        solution,
        unlisted=tuple(word.match for word in planted),
        message="",
        warnings=(*solution.warnings, concern("list-lacks-words", words=_named(signs))),
    )


def with_words_completed(solution: Solution, language: Language) -> Puzzle:
    """Return the puzzle with each listed word that was cut short made whole, as a repair."""
    puzzle = solution.puzzle
    whole: dict[str, str] = {}
    for match in solution.own_matches:
        longer = complete_word(puzzle, match, language)
        if longer and longer.word not in (*puzzle.words, *whole.values()):
            whole.setdefault(match.word, longer.word)
    if not whole:
        return puzzle
    return replace(
        puzzle,
        words=tuple(whole.get(word, word) for word in puzzle.words),
        uncertain_words=tuple(whole.get(word, word) for word in puzzle.uncertain_words),
        entries=tuple(replace(e, word=whole.get(e.word, e.word)) for e in puzzle.entries),
        repairs=(*puzzle.repairs, *(Repair(new, old, new) for old, new in whole.items())),
    )


def _evidence_of_loss(word: PlantedWord) -> float:
    """Short words count for less: a few of them often fit a puzzle's theme by chance."""
    by_length = _MOST_FROM_ONE_LETTER * (len(word.match.cells) - 2)
    return min(word.log_odds, by_length, _MOST_FROM_ONE_WORD)


def _message_cells(solution: Solution) -> set[Position]:
    used = {position for match in solution.matches for position in match.cells}
    unused = [position for position, _ in solution.puzzle.placed_cells() if position not in used]
    return set(unused[: len(solution.message.replace(" ", ""))])


def _named(words: Sequence[PlantedWord]) -> str:
    names = [word.match.word for word in words[:_MOST_NAMED]]
    if len(words) > _MOST_NAMED:
        names.append(f"{len(words) - _MOST_NAMED} more")
    return in_a_sentence(names)
