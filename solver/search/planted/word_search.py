"""The model of a word search: a grid is random filler, plus words planted along lines.

Each word that a line spells has two explanations. Its log odds of being planted are

    log P(a word of its length and direction starts at a given cell)
    + log P(this word | its length)
    - log P(filler spells it)

The likeliest word is accepted first, and the words that cross it are then scored again.
"""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...language_letters import Floats
from ...languages import Language
from ...model.puzzle import Puzzle
from ...model.solution import Match
from ...rude_words import is_rude
from ..lines import LineSearch
from ..listed import normalised
from .frequencies import KIND_OF_BYTE, WordKind, look_up
from .habits import LENGTH_SHARES, SHORTEST, Candidate, Habits, length_class
from .message import split_phrase
from .word_prior import RUDE_WORD, word_prior

_CROSSING = 0.8  # how much a letter counts for a word if another word already explains it
_NEXT_WORD = -3.5  # the log probability that a phrase goes on with another word
_MOST_PHRASE_WORDS = 3
_ROUNDS = 2  # of estimating the maker's habits
_EXAMPLE_ODDS = 0.5  # from which a word shows those habits
PROOF_ODDS = 3.0  # only odds beyond this speak for a language, since filler often reaches it
# A word whose letters give less than this hardly ever becomes likely, or a proof.
_LEAST_EVIDENCE, _LEAST_PROOF_EVIDENCE = 2.0, 7.5


class PlantedWord(NamedTuple):
    match: Match
    log_odds: float  # 0 is an even chance


def filler_surprisal(texts: Sequence[str]) -> Floats:
    """Return minus the log probability of each cell as filler, from the grid's own letters."""
    counts = Counter(texts)
    total = len(texts) + max(26, len(counts))  # one more of each letter, for small grids' sake
    return np.log(total / np.array([counts[text] + 1 for text in texts]))


class WordSearchModel:
    """Explains one grid, in any number of languages."""

    def __init__(self, puzzle: Puzzle) -> None:
        compared = normalised(puzzle)
        self._search = LineSearch(compared)
        self._surprisal = filler_surprisal([cell.text for _, cell in compared.placed_cells()])

    def evidence(self, language: Language) -> float:
        """Return the log odds that words of this language were planted, against pure filler."""
        candidates = self._single_words(language, _LEAST_PROOF_EVIDENCE)
        accepted = self._select(candidates, (), self._habits((), language), PROOF_ODDS)
        return sum(word.log_odds - PROOF_ODDS for word in accepted)

    def planted_words(
        self, language: Language, listed: Sequence[Match] = (), least_odds: float = 0.0
    ) -> list[PlantedWord]:
        """Return what is probably planted besides the `listed` words, likeliest first."""
        words = [
            replace(word, log_prior=word.log_prior + RUDE_WORD)
            if is_rude(word.text, language.code)
            else word
            for word in self._single_words(language, _LEAST_EVIDENCE)
        ]
        candidates = [*words, *self._phrases(words)]
        known = list(self._as_candidates(listed, language))
        habits = self._habits(known, language)
        for _ in range(_ROUNDS):
            examples = self._select(candidates, known, habits, _EXAMPLE_ODDS)
            habits = self._habits([*known, *examples], language)
        return [
            PlantedWord(self._as_match(word, language), word.log_odds)
            for word in self._select(candidates, known, habits, least_odds)
        ]

    def _habits(self, examples: Sequence[Candidate], language: Language) -> Habits:
        return Habits(examples, len(self._search.next_cell), word_prior(language).kind_shares)

    def _as_match(self, candidate: Candidate, language: Language) -> Match:
        text = " ".join(split_phrase(word, language) for word in candidate.words)
        return Match(text, tuple(self._search.positions[cell] for cell in candidate.cells))

    def _as_candidates(self, matches: Sequence[Match], language: Language) -> Iterator[Candidate]:
        number_of = {position: n for n, position in enumerate(self._search.positions)}
        for match in matches:
            cells = tuple(number_of[position] for position in match.cells)
            if len(cells) > 1:
                direction = int(np.argmax(self._search.next_cell[:, cells[0]] == cells[1]))
                entry = look_up(match.word, language)
                kind = entry.kind if entry else WordKind.OTHER
                yield Candidate((match.word,), cells, direction, kind)

    def _single_words(self, language: Language, least_evidence: float) -> list[Candidate]:
        """Return the words whose letters are so much likelier as a word than as filler."""
        prior = word_prior(language)
        words: list[Candidate] = []
        for found in self._search.find(prior.table, SHORTEST):
            log_priors = prior.log_probabilities(found.nodes, found.lengths)
            is_kept = log_priors + self._surprisal[found.cells].sum(axis=1) >= least_evidence
            kinds = KIND_OF_BYTE[prior.table.rank[found.nodes]]
            columns = (found.nodes, found.cells, found.directions, kinds, log_priors)
            for node, cells, direction, kind, log_prior in zip(
                *(column[is_kept].tolist() for column in columns), strict=True
            ):
                word = prior.table.word_at(node)
                words.append(Candidate((word,), tuple(cells), direction, kind, log_prior))
        return words

    def _phrases(self, words: Sequence[Candidate]) -> Iterator[Candidate]:
        """Join words that continue each other along a line, as BIKINI and BOTTOM do."""
        starting_at: dict[tuple[int, int], list[Candidate]] = defaultdict(list)
        for word in words:
            starting_at[word.cells[0], word.direction].append(word)

        def continuations(phrase: Candidate) -> Iterator[Candidate]:
            after = int(self._search.next_cell[phrase.direction, phrase.cells[-1]])
            for word in starting_at.get((after, phrase.direction), ()):
                if phrase.cells[0] not in word.cells:  # a line that wraps may come round
                    yield _joined(phrase, word)

        phrases = words
        for _ in range(_MOST_PHRASE_WORDS - 1):
            phrases = [longer for phrase in phrases for longer in continuations(phrase)]
            yield from phrases

    def _select(
        self,
        candidates: Sequence[Candidate],
        known: Sequence[Candidate],
        habits: Habits,
        least_odds: float,
    ) -> list[Candidate]:
        """Accept the likeliest candidate again and again, given that the `known` are planted."""
        surprisal: list[float] = self._surprisal.tolist()
        owners: dict[int, list[int]] = defaultdict(list)  # the accepted words through each cell
        accepted: list[Candidate] = []
        texts: set[str] = set()

        def accept(word: Candidate) -> None:
            for cell in word.cells:
                if not owners[cell]:
                    surprisal[cell] *= _CROSSING
                owners[cell].append(len(accepted))
            accepted.append(word)
            texts.add(word.text)

        def log_odds(word: Candidate) -> float:
            return habits.log_rate(word) + word.log_prior + sum([surprisal[c] for c in word.cells])

        def is_ruled_out(word: Candidate) -> bool:
            """Return whether it repeats an accepted word, or shares two cells with one."""
            crossed = [owner for cell in word.cells for owner in owners[cell]]
            return word.text in texts or len(set(crossed)) < len(crossed)

        for word in known:
            accept(word)
        # Odds only fall as words are accepted, so only the top of the heap needs scoring again.
        heap = [(-log_odds(word), index) for index, word in enumerate(candidates)]
        heap = [entry for entry in heap if -entry[0] >= least_odds]
        heapq.heapify(heap)
        while heap and -heap[0][0] >= least_odds:
            negated, index = heapq.heappop(heap)
            if is_ruled_out(word := candidates[index]):
                continue
            if (odds := log_odds(word)) < -negated:
                heapq.heappush(heap, (-odds, index))
            else:
                accept(replace(word, log_odds=odds))
        return accepted[len(known) :]


def _joined(phrase: Candidate, word: Candidate) -> Candidate:
    next_word = _NEXT_WORD + math.log(LENGTH_SHARES[length_class(word.text)]) + word.log_prior
    words, cells = phrase.words + word.words, phrase.cells + word.cells
    return replace(phrase, words=words, cells=cells, log_prior=phrase.log_prior + next_word)
