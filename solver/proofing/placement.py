"""Faults in where a listed word lies: in two places, inside another word, or the wrong way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..letters import spelling
from ..model.frames import Position
from ..model.solution import DIRECTION_NAMES, Finding, Match, Solution
from .findings import any_doubtful, finding, has_concern, where


def placement_faults(solution: Solution, directions: Collection[str]) -> Iterator[Finding]:
    hosts = _longer_words_around(solution)
    for word, matches in _by_word(solution).items():
        own = [match for match in matches if match not in hosts]
        if not own:
            yield _inside_only(solution, word, {match: hosts[match] for match in matches})
            continue
        if len(own) > 1:
            yield _repeated(solution, word, own)
        if solution.mode == "line" and not any(runs_in(match, directions) for match in own):
            yield _wrong_direction(solution, word, own)


def repeated_words(solution: Solution) -> dict[str, list[Match]]:
    """Return the listed words that occur more than once, not counting inside a longer one."""
    faults = placement_faults(solution, DIRECTION_NAMES) if solution.words else ()
    return {fault.word: list(fault.places) for fault in faults if fault.kind == "repeated"}


def runs_in(match: Match, directions: Collection[str]) -> bool:
    """Return whether the word can be read in one of the directions. LEVEL reads both ways."""
    letters, backwards = spelling(match.word), replace(match, cells=match.cells[::-1])
    if letters == letters[::-1] and backwards.direction in directions:
        return True
    return match.direction is None or match.direction in directions


def _by_word(solution: Solution) -> dict[str, list[Match]]:
    matches: dict[str, list[Match]] = defaultdict(list)
    for match in solution.matches:
        matches[match.word].append(match)
    return matches


def _longer_words_around(solution: Solution) -> dict[Match, str]:
    """Map each match that lies inside a longer listed word to that word."""
    if solution.mode == "path":
        return {}  # on a board, words are meant to share their cells
    through: dict[Position, list[Match]] = defaultdict(list)
    for match in solution.matches:
        for cell in match.cells:
            through[cell].append(match)
    return {
        match: other.word
        for match in solution.matches
        for other in through[match.cells[0]]
        if len(other.cells) > len(match.cells) and set(match.cells) <= set(other.cells)
    }


def _inside_only(solution: Solution, word: str, hosts: dict[Match, str]) -> Finding:
    *others, last = dict.fromkeys(hosts.values())
    longer = f"{', '.join(others)} and {last}" if others else last
    sentence = f"{word} has no place of its own: it occurs only inside {longer}."
    return finding("inside-only", word, list(hosts), sentence, _may_be_elsewhere(solution, word))


def _repeated(solution: Solution, word: str, matches: Sequence[Match]) -> Finding:
    certain = sum(not any_doubtful(solution.puzzle, match.cells) for match in matches)
    sentence = f"{word} occurs {len(matches)} times: at {'; '.join(map(where, matches))}."
    doubtful = certain < 2 or word in solution.uncertain_words
    return finding("repeated", word, matches, sentence, doubtful)


def _wrong_direction(solution: Solution, word: str, matches: Sequence[Match]) -> Finding:
    places = "; ".join(map(where, matches))
    sentence = f"{word} runs in a direction that is not allowed: at {places}."
    return finding("direction", word, matches, sentence, _may_be_elsewhere(solution, word))


def _may_be_elsewhere(solution: Solution, word: str) -> bool:
    """Return whether a misreading may hide another place of the word."""
    return word in solution.uncertain_words or has_concern(solution.puzzle, "grid")
