"""Split each line of the page's text into entries, and match them with a grid."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from ...solver.languages import language
from ...solver.letters import fold, tidy
from ...solver.search.planted.frequencies import look_up
from ..text.entries import LEGIBLE, Entry, ReadLine
from .grid_index import LONGEST_WORD, SIGNIFICANT, UNMISTAKABLE, GridIndex
from .lexicon_decoding import LETTER_BONUS, SHORTEST_RUN, likeliest_runs
from .matched_entry import SURE_ALONE, MatchedEntry, evidence_of, readers_agree

LONGEST_PHRASE = 4  # words
MOSTLY_FOUND = 0.55  # the share of a line's letters that must be found for it to be several entries
SHORTEST_PATH = 4  # letters; any shorter word is a path by chance
STRAIGHT_PRIOR = 7.0  # log odds in favour of straight words, against wrapping or bending ones

# These are log odds against the line model's free reading.
MOST_RESPELLED = 9.0  # up to which the grid's spelling is taken
MOST_RESPELLED_AGAINST_BOTH = 3.0  # the same, if Tesseract clearly read what the model did
LOOKS_THE_SAME = 1.5  # up to which two spellings cannot be told apart in print
CLOSE_RIVAL = 1.0  # a smaller lead over the next run leaves the choice in doubt
KNOWN_WORD = 4.0  # in favour of a word of the language, against a run of letters that is none


class LineMatcher:
    """Matches lines with one grid, and remembers the results."""

    def __init__(self, index: GridIndex) -> None:
        self.index = index
        self._matches: dict[ReadLine, list[MatchedEntry]] = {}

    @staticmethod
    def with_best_rule(index: GridIndex, lines: Sequence[ReadLine]) -> LineMatcher:
        """Match straight words, unless much more of the text is there by wrapping or as paths."""
        straight = LineMatcher(index)
        entries = [one for one in straight.match_all(lines) if _can_show_rule(one)]
        missing = [one for one in entries if not one.found]
        enough = max(2, (len(entries) - len(missing)) / 2)
        gains = {straight: STRAIGHT_PRIOR}
        for other in (
            (index.with_rule("wrap"), index.with_rule("path")) if len(missing) >= enough else ()
        ):
            more = [
                MatchedEntry(one.entry, one.word, other.expected_chance_matches(one.word))
                for one in missing
            ]
            if (count := sum(one.found for one in more)) >= enough:
                gains[LineMatcher(other)] = evidence_of(more) + count
        return max(gains, key=lambda matcher: gains[matcher])

    def match(self, read: ReadLine) -> list[MatchedEntry]:
        """Return a line's entries, from whichever of its readings the grid supports better."""
        if read not in self._matches:
            own = self._match_clauses(read)
            first = self.match(read.first_reading) if read.first_reading else []
            # An unclear reading must match far better than chance to count.
            limits = [1 if one.is_clear_match else SIGNIFICANT / 10 for one in first]
            rivals = [
                one
                for one, limit in zip(first, limits, strict=True)
                if one.expected_chance_matches < limit
            ]
            is_beyond_doubt = all(one.found and one.entry.confidence > SURE_ALONE for one in own)
            wins = (is_beyond_doubt and len(own) >= len(rivals)) or evidence_of(own) >= evidence_of(
                rivals
            )
            self._matches[read] = own if wins else first
        return self._matches[read]

    def match_all(self, lines: Iterable[ReadLine]) -> list[MatchedEntry]:
        return [one for read in lines for one in self.match(read)]

    def _match_clauses(self, read: ReadLine) -> list[MatchedEntry]:
        """Of a word and its gloss, or a clue and its answer, return the part in the grid."""
        clauses = read.clauses(self.index.is_digits)
        if [len(clause) for clause in clauses] == [1, 1]:
            whole = self._as_read(clauses[0][0].followed_by(clauses[1][0]))
            if whole.found:
                return [whole]
        matched = [[one for entry in clause for one in self._split(entry)] for clause in clauses]
        if not matched:
            return []
        return max(matched, key=lambda own: (evidence_of(own), not own[-1].entry.is_label))

    def _split(self, entry: Entry) -> list[MatchedEntry]:
        """Return one entry, or several if the grid shows that spaces alone separate them."""
        whole = self._as_read(entry)
        if len(entry.words) == 1 or whole.found:
            return [self._respell(whole)]
        if (whole := self._respell(whole)).found and all(map(_is_bullet, entry.words[1:])):
            return [whole]
        parts: list[MatchedEntry] = []
        rest = entry
        while rest.words:
            starts = (self._as_read(rest.part(0, count)) for count in range(LONGEST_PHRASE, 0, -1))
            part = next((one for one in starts if one.found and not _is_bullet(one.key)), None)
            part = part or self._respell(self._as_read(rest.part(0, 1)))
            is_short_word = bool(parts) and part.is_clear_match and part.word == part.entry.text
            if is_short_word or not _is_bullet(part.entry.text):
                parts.append(part)
            rest = rest.part(len(part.entry.words))
        found = [part for part in parts if part.found and not _is_bullet(part.key)]
        if whole.found and evidence_of([whole]) > evidence_of(found):
            return [whole]
        if any(self.index.are_one_cell_apart(a.word, b.word) for a, b in pairwise(found)):
            return [
                MatchedEntry(
                    entry, tidy(entry.text, self.index.alphabet), math.exp(-evidence_of(found))
                )
            ]
        is_mostly_found = sum(len(part.key) for part in found) >= MOSTLY_FOUND * len(
            fold(entry.text)
        )
        is_several = is_mostly_found and (len(found) > 1 or all(part.found for part in parts))
        return parts if is_several else [whole]

    def _as_read(self, entry: Entry) -> MatchedEntry:
        index, word = self.index, tidy(entry.text, self.index.alphabet)
        if "Þ" in index.alphabet and not index.has(word):  # both readers take a thorn for a P
            word = next(filter(index.has, [word.replace("P", "Þ", 1)]), word)
        return MatchedEntry(entry, word, index.expected_chance_matches(word))

    def _respell(self, matched: MatchedEntry) -> MatchedEntry:
        """Spell an entry as the grid does, unless the print plainly says otherwise."""
        entry, frames, log_probs = matched.entry, matched.entry.read.frames, matched.entry.log_probs
        agreed = readers_agree(entry)
        is_clear = agreed or entry.confidence > SURE_ALONE
        # A match vouches for a reading only if the grid would not hold it by chance.
        as_printed = replace(
            matched, doubtful=not (matched.expected_chance_matches < 1 or is_clear)
        )
        if frames is None or log_probs is None or not 1 < len(matched.key) < LONGEST_WORD:
            return as_printed
        is_word = self._is_word(matched.word)
        # A short reading that is no word may be in the grid by chance, as TRON is for IRON.
        is_confirmed = is_clear and (is_word or matched.expected_chance_matches < UNMISTAKABLE)
        if matched.found and (is_confirmed or self.index.rule != "line"):
            return as_printed
        costs = likeliest_runs(log_probs, frames.letters, self.index)
        costs |= {matched.key: 0.0} if matched.found else {}
        with_prior = {
            run: cost - KNOWN_WORD * (not is_word and self._is_word(run))
            for run, cost in costs.items()
        }
        ranked = sorted((cost - LETTER_BONUS * len(run), run) for run, cost in with_prior.items())
        if not ranked:
            return as_printed
        best, run = ranked[0]
        is_contested = len(ranked) > 1 and ranked[1][0] - best < CLOSE_RIVAL
        if run == matched.key:
            return replace(matched, doubtful=not is_clear and (is_contested or as_printed.doubtful))
        if with_prior[run] > (MOST_RESPELLED_AGAINST_BOTH if agreed else MOST_RESPELLED):
            return as_printed
        chance_if_exact = self.index.chance_matches_of_length(len(run))
        chance = chance_if_exact * math.exp(max(with_prior[run], 0))
        overrules_print = (is_clear and matched.found) or (agreed and len(run) < len(matched.key))
        # The prior helps to choose a word, but does not lift the doubt about a poor fit.
        doubtful = is_contested or overrules_print or chance_if_exact * math.exp(costs[run]) > 1
        misprint = agreed and entry.read.first_reading is not None and costs[run] > LOOKS_THE_SAME
        return MatchedEntry(entry, _spaced_like(matched.word, run), chance, doubtful, misprint)

    def _is_word(self, text: str) -> bool:
        return look_up(text, language(self.index.puzzle.lang)) is not None


def _can_show_rule(matched: MatchedEntry) -> bool:
    entry = matched.entry
    return len(matched.key) >= SHORTEST_PATH and entry.confidence > LEGIBLE and len(entry.words) < 3


def _is_bullet(word: str) -> bool:
    """A bullet or a tick box is read as a letter or two on their own."""
    return len(word) < SHORTEST_RUN


def _spaced_like(read: str, letters: str) -> str:
    """Put the spaces between the words of a reading into its corrected letters."""
    words = [fold(word) for word in read.split()]
    if any(map(_is_bullet, words)):
        return letters
    blocks = SequenceMatcher(None, "".join(words), letters).get_matching_blocks()
    ends = list(accumulate(map(len, words[:-1])))
    cuts = [b.b + end - b.a for end in ends for b in blocks if b.a < end <= b.a + b.size]
    return " ".join(letters[a:b] for a, b in pairwise([0, *cuts, len(letters)])).strip()
