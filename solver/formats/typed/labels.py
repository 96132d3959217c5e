"""Removing the numbers or letters that name a typed grid's rows and columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase

from .rows import BLANK, RULE, read_row

_LABEL = re.compile(
    r"[\s|│┃║,;\"*]*?"
    r"(?:(?:row|line|r|[^\W\d]{3,8}(?= \d)) ?(?=\d)|\[(?=\d+\]))?"  # "Row 1", "Zeile 1" or "[1]"
    r"(?P<label>\d{1,3}|[a-z])(?P<mark>[.):\]]| ?=| -(?= )|)[\"*]*"
    r"(?: *(?P<bar>[,;\t|│┃║])| +|(?<=[:=]))",
    re.I,
)
_NUMBER_LAST = re.compile(r"(\D*[^\W\d])[\s|,;]+(\d{1,3})\s*")
_COUNTING = re.compile(r"\W*(?:0?0\W*0?1|0?1\W*0?2|a\W*b)", re.I)
_RULE = "---"  # what a line of column labels becomes
_FEWEST_UNMARKED_LABELS = 6  # rows: fewer might start A, B, C by chance


def without_labels(lines: Sequence[str]) -> list[str]:
    """Blank out row labels, and replace each line of column labels with a ruled line."""
    lines = _without_numbers_on_the_right(lines)
    result = list(lines)
    filled = [i for i, line in enumerate(lines) if not (BLANK.match(line) or RULE.match(line))]
    labels = [_LABEL.match(lines[i]) for i in filled]
    is_labelled = [False] * len(filled)
    for run in _counting_runs(labels):
        found = [label for label in labels[run.start : run.stop] if label]
        above = lines[filled[run.start - 1]] if run.start else ""
        below = lines[filled[run.stop]] if run.stop < len(filled) else ""
        if _are_labels(found, above, below):
            for k, label in zip(run, found, strict=True):
                result[filled[k]], is_labelled[k] = _blanked(label), True
    for k, i in enumerate(filled):
        if not is_labelled[k]:
            near = [n for n in (k - 1, k + 1) if 0 <= n < len(filled)]
            by_labels = any(is_labelled[n] for n in near)
            if _names_columns(lines, i, [lines[filled[n]] for n in near], by_labels):
                result[i] = _RULE
    return result


def _without_numbers_on_the_right(lines: Sequence[str]) -> list[str]:
    result: list[str] = []
    for _, run in groupby(lines, lambda line: bool(_NUMBER_LAST.fullmatch(line))):
        rows = list(run)
        found = [row for row in map(_NUMBER_LAST.fullmatch, rows) if row]
        numbers = [int(row[2]) for row in found]
        counts = len(found) > 2 and numbers == [*range(numbers[0], numbers[0] + len(found))]
        result += [row[1] for row in found] if counts and numbers[0] < 2 else rows
    return result


def _value(label: str) -> int:
    """Return a label's place in its series. Letters are offset so that none follows a number."""
    return int(label) if label.isdecimal() else 10_001 + ascii_uppercase.find(label.upper())


def _counting_runs(labels: list[re.Match[str] | None]) -> list[range]:
    """Return the runs of lines whose labels count up or down. Letters must include A."""
    values = [label and _value(label["label"]) for label in labels]
    runs: list[range] = []
    for step in (1, -1):
        taken = 0
        order = values[::step]
        for start, first in enumerate(order):
            if start >= taken and first is not None and first <= _value("A"):
                taken = start + 1
                while taken < len(order) and order[taken] == first + taken - start:
                    taken += 1
                back = range(len(order) - taken, len(order) - start)
                runs.append(range(start, taken) if step == 1 else back)
    return [run for run in runs if len(run) > 1]


def _are_labels(labels: list[re.Match[str]], above: str, below: str) -> bool:
    """Return whether these are labels, and not the first cells of their rows."""
    rests = [label.string[label.end() :] for label in labels]
    is_number = labels[0]["label"].isdecimal()
    if is_number and not any(map(_is_of_digits, rests)):
        return True
    if is_number and min(int(label["label"]) for label in labels) > 1:
        return False
    first, rest = labels[0], read_row(0, rests[0])
    if all(label["mark"] for label in labels) or (rest and rest.layout == "packed"):
        return True
    if (first["bar"] or " ") in "|│┃║" and rest and rest.layout != "delimited":
        return True
    if rest and rest.width == len(column_labels(above)):
        return True
    whole = read_row(0, first.string)
    beside = (read_row(0, above), read_row(0, below))
    goes_on = whole and any(row and row.form == whole.form for row in beside)
    return (
        len(labels) >= _FEWEST_UNMARKED_LABELS
        and not goes_on
        and bool(rest and rest.width == len(labels))
    )


def _blanked(label: re.Match[str]) -> str:
    """Return the label's line with the label removed and the cells left in their places."""
    line = label.string
    rest = line[label.end() :]
    again = rf"(?:[\s|│┃║]+|[,;]){label['label']}[\s|│┃║]*$"  # on the right as well
    if label["label"].isdecimal() and not _is_of_digits(rest):
        rest = re.sub(again, "", rest)
    return rest if label["bar"] else " " * label.end() + rest


def column_labels(line: str) -> list[str]:
    """Return the line's labels if they count from the start: 1 2 3, 1234567890123 or A B C."""
    if not _COUNTING.match(line):
        return []
    labels = re.findall(r"\w+", line[:4000].upper())
    if len(labels) == 1:
        labels = list(labels[0])
    if len(labels) < 2 or not all(re.fullmatch(r"[0-9]{1,3}|[A-Z]", label) for label in labels):
        return []
    values = [_value(label) for label in labels]
    counts = all(value in (n, n % 10) for n, value in enumerate(values, values[0]))
    return labels if counts and values[0] in (0, 1, _value("A")) else []


def _names_columns(lines: Sequence[str], at: int, near: list[str], by_labels: bool) -> bool:
    """Return whether line `at` labels the columns. A B C D could also be a row."""
    labels = column_labels(lines[at])
    if not labels:
        return False
    if labels[0].isdecimal():
        return by_labels or not any(map(_is_of_digits, near))
    below = [line for line in lines[at + 1 : at + len(labels) + 3] if not BLANK.match(line)]
    is_ruled_off = len(below) > 2 and RULE.match(below[0]) and not RULE.match(below[2])
    return by_labels or bool(is_ruled_off) or _heads_a_square(lines, at, len(labels))


def _heads_a_square(lines: Sequence[str], at: int, width: int) -> bool:
    rows = [read_row(0, line) for line in lines[at : at + width + 2]]
    fits = [bool(row and rows[0] and row.form == rows[0].form) for row in rows]
    return width >= _FEWEST_UNMARKED_LABELS and sum(fits) == width + 1 and all(fits[: width + 1])


def _is_of_digits(text: str) -> bool:
    """Return whether over a third of the text is digits, as in a row of a number search."""
    return 2 * sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
