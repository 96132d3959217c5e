"""Recognising the lines of a list that are not words: headings, instructions and answer keys.

A word that the grid lacks must still be reported as missing. So a line is dropped only when the
grid does not hold it and its form shows it to be something else.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate, compress, pairwise

from ...letters import fold
from ..headings import is_answer_heading_word, is_list_heading_word
from .entries import SENTENCE_START, case_of, split_entries

InGrid = Callable[[str], bool]  # says whether the grid holds a text

_PUZZLE_NAME = re.compile(r"word\W*(?:search|find|hunt|puzzle)", re.I)
_ONE_WORD_HEADING = re.compile(
    r"\W*(?P<word>word locations|[^\W\d_]+)(?: key)?(?: \([^()]*\))?[*_ ]*(?P<end>:|\W*$)", re.I
)
_FOOTER = re.compile(
    r"https?://|www\.|\w\.(?:com|org|net)\b|©|\(c\) ?\d|:\s*_{3}|(?:^|on )page \d", re.I
)
_REMARK_LABEL = re.compile(
    r"\W*(?:hint|tip|note|time|total|theme|topic|level|difficulty|directions|instructions|rules"
    r"|name|date|author|source|title|size|(?:secret|hidden) message)\W*:(?:\s|$)",
    re.I,
)
_DIRECTION = r"(?:[NS][EW]?|[EW]|(?i:up|down|left|right|across|diagonally|(?:back|for)wards?))\b"
# "Find words going N, NE, and E:". A list may itself have UP and DOWN, but not after such words.
_DIRECTIONS = re.compile(
    rf"^(?:(?i:\W*directions:)|(?P<lead>[^:,]*(?:words,[^:,]*)?[^\W\d]))[ (]+{_DIRECTION}"
    rf"(?:(?:[\s,/&]|and\b|or\b)+{_DIRECTION})+\)?\s*(?:[:.!]|$)"
)
_LENGTH_HEADING = re.compile(r"\W*\d+[- ](?:letters|digits|letter words)\W*", re.I)
_RULE = re.compile(r"\s*[-=~\u2500-\u257f]{3,}\s*$")
_FIRST_MARKER = re.compile(r"\s*(?:1[.)]|[-*•]\s)")
_MARKER = re.compile(r"\s*(?:\(?\d+[.)\s-]|\(?[a-zA-Z][.)]\s|[^\w\s]\s)")
_ALSO_LISTED_WORDS = ("FIND", "NUMBERS")  # unlike WORDS or PALABRAS, which only head a list
_FIRST_WORD = re.compile(r"\w{3,}")
_LONGEST_HEADING = 5  # words
_LONGEST_PHRASE = 3  # words of an entry that is a paragraph to itself


def is_list_heading(line: str) -> bool:
    """Return whether the line is a short heading such as "Words to find"."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\b(\w) (?=\w\b)", r"\1", line[:100]))
    is_short = len(words) <= _LONGEST_HEADING and len(split_entries(line)) == 1
    return is_short and _names_words(words) and not _PUZZLE_NAME.search(line)


def is_remark_label(text: str) -> bool:
    """Return whether the text starts with a label such as "Hint:" or "Theme:"."""
    return bool(_REMARK_LABEL.match(text))


def _names_words(words: list[str]) -> bool:
    return any(map(is_list_heading_word, words))


def without_directions(line: str) -> str:
    """Cut off an instruction that lists directions: a large grid holds NE and UP by chance."""
    found = _DIRECTIONS.match(line)
    if not found or (found["lead"] and not _names_words(re.findall(r"\w+", found["lead"]))):
        return line
    return line[found.end() :].strip()


def before_answer_key(lines: list[str], in_grid: InGrid) -> list[str]:
    """Return the lines above the answer key, or all of them if there is none."""
    ends = (k for k in range(1, len(lines)) if _starts_answer_key(lines, k, in_grid))
    return lines[: next(ends, None)]


def lines_with_words(lines: list[str], in_grid: InGrid) -> list[int]:
    """Return the indexes of the lines that may hold words. Blank lines must be ""."""
    is_found = [in_grid(line) for line in lines]
    found = list(compress(lines, is_found))
    in_capitals = len(found) > 2 and all(map(str.isupper, found))
    has_paragraphs = _has_paragraphs(lines, in_grid)
    has_subheadings = False
    kept: list[int] = []
    for k, line in enumerate(lines):
        if not line or _RULE.match(line) or re.fullmatch(r"sep=.", line):
            continue
        starts = not k or not lines[k - 1] or bool(_RULE.match(lines[k - 1]))
        stands_alone = has_paragraphs and starts and not "".join(lines[k + 1 : k + 2])
        is_among_words = k > 0 and is_found[k - 1] and any(is_found[k + 1 : k + 2])
        if is_found[k]:
            kept.append(k)
        elif (
            in_capitals
            and (not kept or (starts and has_paragraphs) or has_subheadings)
            and _is_in_sentence_case(line, lone_word=any(is_found[k + 1 : k + 2]))
            and not any(map(in_grid, line.split()))
        ):
            has_subheadings = True
        elif not (
            _is_heading(lines, k, in_grid, is_first=not kept, starts=starts)
            or _LENGTH_HEADING.fullmatch(line)
            or (
                (line.endswith(".") or not is_among_words)
                and _is_prose(line, in_grid, stands_alone)
            )
        ):
            kept.append(k)
    return kept


def _starts_answer_key(lines: list[str], k: int, in_grid: InGrid) -> bool:
    """Return whether line `k` heads an answer key.

    KEY and SOLUTION may be listed words, so look for listed words that come again after it.
    """
    heading = _ONE_WORD_HEADING.match(lines[k])
    if not heading or not any(lines[:k]):
        return False
    if heading["word"].lower() != "word locations" and not is_answer_heading_word(heading["word"]):
        return False
    is_plain = bool(re.match(r"\W*answer key", lines[k], re.I))
    rest = " ".join([lines[k][heading.end() :], *lines[k + 1 : k + 4]])
    if not (following := _FIRST_WORD.search(rest)):
        heads_a_grid = not lines[k - 1] and len(lines) > k + 3  # which has left its lines blank
        return (is_plain or heading["end"] == ":" or heads_a_grid) and not in_grid(lines[k])
    entries = (
        entry for line in lines[:k] for entry in split_entries(re.sub(r"^[^:]*:(?=.*,)", "", line))
    )
    if lines[k - 1] and heading["end"] != ":":  # RED PANDA after RED FOX is no repeat
        openings = accumulate(map(fold, re.findall(r"[^\W\d]+", rest)[:_LONGEST_HEADING]))
        return is_plain or not set(openings).isdisjoint(map(fold, entries))
    listed = {fold(word.group()) for entry in entries if (word := _FIRST_WORD.search(entry))}
    return is_plain or fold(following.group()) in listed


def _is_in_sentence_case(line: str, lone_word: bool) -> bool:
    """Return whether the line is plain words with a capital, such as "River animals"."""
    words = line.split()
    is_plain = all(word.isalpha() and not word.isupper() for word in words)
    return is_plain and not line.islower() and (len(words) > 1 or lone_word)


def _has_paragraphs(lines: list[str], in_grid: InGrid) -> bool:
    """Return whether blank lines divide the text, and do not just double-space it."""
    has_run = any(above and below for above, below in pairwise(lines))
    return has_run or any(sum(map(in_grid, split_entries(line))) > 1 for line in lines)


def _is_heading(lines: list[str], k: int, in_grid: InGrid, *, is_first: bool, starts: bool) -> bool:
    line, below = lines[k], [later for later in lines[k + 1 : k + 12] if later]
    if line.rstrip(' *_,;"').endswith(":"):
        return not any(map(in_grid, split_entries(line.rstrip(" *_:"))[1:]))
    if not (is_first or starts) or len(split_entries(line)) != 1 or ":" in line:
        return False
    if not below:
        return False
    if len(line.split()) > _LONGEST_HEADING and is_first and _names_words(line.split()):
        return sum(map(in_grid, line.split())) < 2  # an instruction with no full stop
    if is_list_heading(line) and (" " in line.strip() or is_first):
        return not _is_written_like(line, lines[k + 1])
    if _FIRST_MARKER.match(line) or not re.search(r"[^\W\d]", line):
        return False
    if _RULE.match(lines[k + 1]) or _FIRST_MARKER.match(below[0]):
        return len(below) > 1 or not _RULE.match(below[0])
    # A heading may differ in case from all the words. A capital first letter alone is no proof.
    rest = " ".join(later for later in below if not later.endswith("!"))
    if not is_first or len(rest.split()) < 2:
        return False
    is_mixed = not (line.islower() or line.isupper())
    if lines[k + 1]:
        return is_mixed and rest.isupper()
    return (is_mixed and (rest.islower() or rest.isupper())) or (
        line.isupper() and not any(map(str.isupper, below)) and any(map(in_grid, below))
    )


def _is_written_like(heading: str, entry: str) -> bool:
    """Return whether what reads as a heading is set out as one more entry, such as "1. FIND"."""
    own, other = (_MARKER.match(line) for line in (heading, entry))
    if own and other:
        return re.sub(r"[\w\s]", "", own[0]) == re.sub(r"[\w\s]", "", other[0])
    is_plain_word = entry.replace(" ", "").isalpha() and len(split_entries(entry)) == 1
    is_same_case = case_of(heading) == case_of(entry)
    return is_plain_word and is_same_case and fold(heading) in _ALSO_LISTED_WORDS


def _is_prose(line: str, in_grid: InGrid, stands_alone: bool) -> bool:
    """Return whether the line is an instruction, a remark such as "Good luck!", or a footer."""
    words = [word for word in re.findall(r"[^\W_]+", line) if len(word) > 2]
    entries = split_entries(line.replace(":", ","))
    found = sum(in_grid(entry) for entry in entries if len(entry) > 2)
    if not entries or 3 * found >= len(entries) or 2 * sum(map(in_grid, words)) >= len(words) > 0:
        return False
    if _FOOTER.search(line) or is_remark_label(line):
        return True
    longest = max(len(entry.split()) for entry in entries)
    head = split_entries(re.sub(f"[:–—=(]|{SENTENCE_START}", ",", line))[:1]
    may_be_defined = not stands_alone and len(" ".join(head).split()) < min(longest, 4)
    if _FIRST_MARKER.match(line) or not words or may_be_defined or any(map(in_grid, head)):
        return False
    if line.isupper() and longest <= _LONGEST_PHRASE:  # MAMMA MIA!
        return False
    is_sentence = bool(re.search(r"[.!?。][\"')*_]*\s*$", line))
    if is_sentence:
        return longest > 2 or (longest > 1 and stands_alone) or line.rstrip().endswith("!")
    return stands_alone and len(entries) == 1 and longest > _LONGEST_PHRASE
