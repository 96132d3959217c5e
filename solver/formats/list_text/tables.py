"""Tables in which some columns hold the words, and the others hold clues, scores or places."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from ..headings import is_answer_heading_word
from .entries import case_of, split_entries
from .remarks import InGrid, is_list_heading

Table = dict[int, list[str]]  # the fields of each row, by the index of the line that starts it

_DELIMITERS = ("\t", "|", ";", ",", "  ")
_PLACEHOLDER = re.compile(r"[\W_]*|n/?a|tb[acd]", re.I)  # written for "no value"
_TOTAL = re.compile(r"(?:grand )?totals?:?", re.I)
_NAME_OF_NOTES = re.compile(
    r"(?:clue|hint|question|definition|meaning|translation|category|point|score|length|direction"
    r"|row|column|note)s?|no|nr|id",
    re.I,
)
_SHORTEST_PHRASE = 3  # words, from which a field reads as a clue
_MOST_LINES_ABOVE_HEADER = 5


def with_named_columns_only(lines: list[str], in_grid: InGrid) -> list[str]:
    """Reduce a table with a header such as "No,Word,Clue" to the column that it calls words."""
    for table in _tables(lines):
        for start in [k for k in table if len(table[k]) > 1][:_MOST_LINES_ABOVE_HEADER]:
            # Fields that the grid holds make this a line of words, and a header comes before any.
            if any(in_grid(field) for field in table[start] if len(field) > 3):
                break
            body = {k: row for k, row in table.items() if k > start}
            if columns := _named_columns(table[start], list(body.values()), in_grid):
                width = len(table[start])
                words = {k: _words_of(row, columns, width, in_grid) for k, row in body.items()}
                headers = {k: "" for k in table if k <= start and len(table[k]) == width}
                return _with_rows_replaced(lines, table, headers | words, in_grid)
    return lines


def with_word_columns_only(lines: list[str], in_grid: InGrid) -> list[str]:
    """Reduce a table to the columns that the grid holds, if the others are plainly not words."""
    for table in _tables(lines):
        body = {k: row for k, row in table.items() if len(row) > 1}
        width = Counter(map(len, body.values())).most_common(1)[0][0]
        if len(body) == 1 and width > 2:  # a line of words, one of which may be a long phrase
            continue
        full = [row for row in body.values() if len(row) == width]
        if columns := word_columns(full, in_grid) or word_columns([*body.values()], in_grid):
            words = {k: _words_of(row, columns, width, in_grid) for k, row in body.items()}
            first = next(iter(body))
            if any(_is_header(body[first], row, columns[0], in_grid) for row in full[1:]):
                words[first] = ""
            return _with_rows_replaced(lines, table, words, in_grid)
    return lines


def is_header_alone(text: str) -> bool:
    """Return whether the text is a table's header, such as "Word,Clue", with no rows under it."""
    lines = [line for line in text.splitlines() if re.search(r"\w", line) and line[:4] != "sep="]
    names = split_entries(lines[0]) if len(lines) == 1 else []
    for_words = [name for name in names if is_list_heading(name) or _names_answers(name)]
    return bool(for_words) and any(map(_NAME_OF_NOTES.fullmatch, names))


def word_columns(rows: list[list[str]], in_grid: InGrid) -> list[int]:
    """Return the columns of words, or none unless every other column holds notes on them."""
    columns = [[field or "" for field in column] for column in zip_longest(*rows)]
    counts = [
        sum(has_word(field, in_grid) for field in _filled(column))
        * all(len(split_entries(field)) <= 2 for field in column)
        for column in columns
    ]
    most = max(counts, default=0)
    if not most:
        return []
    chosen = [k for k, count in enumerate(counts) if 2 * count > most]
    notes = [column for k, column in enumerate(columns) if k not in chosen]
    words = columns[counts.index(most)]
    return chosen if notes and all(_are_notes(n, words, most, in_grid) for n in notes) else []


def has_word(text: str, in_grid: InGrid) -> bool:
    """Return whether the grid holds a word of this text. Any grid holds two letters by chance."""
    entries = split_entries(text)
    bare = (re.sub(r"^\w{1,3}[-.)]\s*|\s+\(.*", "", entry) for entry in entries)
    run_on = [in_grid(word) for word in text.split() if len(word) > 2]
    is_found = any(in_grid(entry) for entry in (*entries, *bare) if len(entry) > 2)
    return is_found or (len(run_on) > 1 and 2 * sum(run_on) > len(run_on))


def is_phrase(text: str) -> bool:
    return any(len(entry.split()) >= _SHORTEST_PHRASE for entry in split_entries(text))


def _tables(lines: list[str]) -> Iterator[Table]:
    """Yield the lines split at each delimiter that some line has."""
    for delimiter in _DELIMITERS:
        texts = [
            re.sub(r" {2,}", "\t", line.strip()) if delimiter == "  " else line for line in lines
        ]
        separator = "\t" if delimiter == "  " else delimiter
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        table: Table = {}
        start = 0
        try:
            for row in reader:  # a quoted field may run over several lines
                table[start], start = [field.strip() for field in row], reader.line_num
        except csv.Error:  # its quotes are not those of a CSV file
            table = {k: [f.strip() for f in text.split(separator)] for k, text in enumerate(texts)}
        if any(len(row) > 1 for row in table.values()):
            yield table


def _with_rows_replaced(
    lines: list[str], table: Table, words: dict[int, str], in_grid: InGrid
) -> list[str]:
    """Put each row's words in place of its lines, and drop a last row of totals."""
    last = max(k for k in words if table[k])
    if (
        _TOTAL.fullmatch(words[last])
        and not in_grid(words[last])
        and not any(map(is_phrase, table[last]))
    ):
        words = words | {last: ""}
    return [words.get(k, line) if k in table else "" for k, line in enumerate(lines)]


def _filled(fields: list[str]) -> list[str]:
    return [field.strip() for field in fields if not _PLACEHOLDER.fullmatch(field.strip())]


def _named_columns(header: list[str], body: list[list[str]], in_grid: InGrid) -> list[int]:
    """Return the columns that this line calls words or answers, if it is a header."""
    is_short = all(len(field.split()) <= _SHORTEST_PHRASE for field in header)
    rows = [row for row in body if len(row) == len(header)]
    if len(_filled(header)) < 2 or not is_short or not rows:
        return []
    counts = {
        k: sum(has_word(row[k], in_grid) for row in rows)
        for k, name in enumerate(header)
        if is_list_heading(name) or _names_answers(name)
        if ":" not in name and not in_grid(name)
    }
    return [k for k, count in counts.items() if 2 * count > max(counts.values())]


def _names_answers(name: str) -> bool:
    return name.isalpha() and is_answer_heading_word(name) and name.lower() != "key"


def _words_of(row: list[str], columns: list[int], width: int, in_grid: InGrid) -> str:
    """Return a row's words. A missing or extra field may have moved them out of their columns."""
    fields = [row[k] for k in columns if k < len(row)]
    if len(row) != width and not any(map(in_grid, fields)):
        found = [field for field in _filled(row) if len(field) > 2 and in_grid(field)]
        fields = found or (row if len(row) == 1 else fields)
    return "\t".join(field for field in fields if _filled([field]))


def _is_header(row: list[str], below: list[str], column: int, in_grid: InGrid) -> bool:
    """Return whether a first row names the columns, as "Animal,Legs" does above "otter,4"."""
    if len(row) != len(below) or in_grid(row[column]) or _filled(row) != [f for f in row if f]:
        return False
    names_numbers = any(a.isalpha() and b.isdigit() for a, b in zip(row, below, strict=True))
    return (
        names_numbers
        or is_list_heading(row[column])
        or case_of(row[column]) != case_of(below[column])
    )


def _are_notes(column: list[str], words: list[str], found: int, in_grid: InGrid) -> bool:
    """Return whether a column comments on `words`, and is not more words that the grid lacks."""
    notes = [field for field in _filled(column) if re.search(r"[^\W\d]{3}", field)]
    if len(column) > 2 and 2 * sum(field.strip().isdigit() for field in column) > len(column):
        return not any(in_grid(note) for note in notes if len(note) > 3)
    in_the_grid = [note for note in notes if has_word(note, in_grid)]
    if 2 * sum(map(is_phrase, notes)) > len(notes):
        return len(in_the_grid) <= (len(column) - 1) // 5  # so many hold a word by chance
    is_like_words = len(set(notes)) == len(notes) > 0 and case_of(notes[-1]) == case_of(
        _filled(words)[-1]
    )
    is_chance = len(in_the_grid) == 1 and len(in_the_grid[0]) <= 3 and found == len(words) > 3
    has_letters = any(character.isalpha() for field in _filled(column) for character in field)
    is_long_enough = (len(notes) >= 5 if is_like_words else len(column) >= 3) or not has_letters
    return is_long_enough and 2 * found > len(words) and (is_chance or not in_the_grid)
