"""What a person should check about a solution, and what to type to put it right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from ...solver.drawing.options import DrawOptions
from ...solver.editing.doubts import doubts_in_order, likeliest_fix, may_be_misread
from ...solver.letters import tidy
from ...solver.model.concerns import Concern
from ...solver.model.frames import Position
from ...solver.model.puzzle import UNSEEN, Cell
from ...solver.model.sentences import other_readings, repair_sentences
from ...solver.model.solution import Solution
from ...solver.search.near_misses import why_no_match, word_meant
from ...solver.wording import counted, in_a_sentence, name_position
from . import console
from .advice import advice_for, advised
from .console import INDENT, Line, Span
from .grid_view import DOUBT_MARK

Item = TypeVar("Item")

# How many of a long list are printed without --all.
_MOST_WORDS = 60
_MOST_DOUBTS = 8
_MOST_REPAIRS = 24


def what_to_check(solution: Solution) -> str:
    """Return a phrase such as "the list and 3 doubtful cells", or "" if all is trusted."""
    subjects = {concern.about for concern in solution.concerns if concern.code != "no-list"}
    parts = [f"the {about}" for about in ("list", "grid", "rules") if about in subjects]
    doubts = (("word", solution.uncertain_words), ("cell", solution.puzzle.uncertain))
    parts += [counted(len(these), f"doubtful {kind}") for kind, these in doubts if these]
    return in_a_sentence(parts)


def missing_words(solution: Solution, print_all: bool = False) -> Iterator[Line]:
    if not solution.missing:
        return
    yield (Span(f"Not found ({len(solution.missing):,}):", fg="red", bold=True),)
    near = {miss.word: miss for miss in solution.near_misses}
    yield from _word_lines([word for word in solution.missing if word not in near], print_all)
    for miss in near.values():
        fix = miss.fix if miss.fix and may_be_misread(solution.puzzle, *miss.fix) else None
        yield (
            INDENT,
            str(miss),
            Span(f" ({_setting(*fix)} would complete it)" if fix else "", dim=True),
        )


def unmatched(solutions: Sequence[Solution], options: DrawOptions) -> Iterator[str]:
    """Yield sentences about each word of --show and --hint that no puzzle has."""
    for word in dict.fromkeys((*options.show, *options.hint)):
        if any(solution.matches_of(word) for solution in solutions):
            continue
        is_hint, meant = word not in options.show, word_meant(solutions, word)
        # The reason may name a place, which for a mistyped word is that of an answer.
        if not (is_hint and meant):
            for number, solution in enumerate(solutions, 1):
                reason = advised(why_no_match(solution, word, is_hint=is_hint))
                yield f"Puzzle {number}: {reason}" if len(solutions) > 1 else reason
        if meant:
            yield f"There is no hint for {tidy(word)}. " * is_hint + f"Did you mean {meant}?"


def repairs(solution: Solution, print_all: bool) -> Iterator[Line]:
    if made := solution.puzzle.repairs:
        yield (Span(f"Repaired ({len(made)}):", bold=True),)
        sentences = repair_sentences(made)
        shown = shortened(sentences, _MOST_REPAIRS, print_all)
        for sentence in shown:
            yield from console.wrapped(sentence)
        yield from more(len(sentences) - len(shown))


def doubtful_words(solution: Solution, print_all: bool) -> Iterator[Line]:
    if words := solution.uncertain_words:
        heading = f"Check {counted(len(words), 'doubtful word')} against the printed list:"
        yield (Span(heading, fg="yellow", bold=True),)
        yield from _word_lines(words, print_all)


def doubtful_cells(solution: Solution, print_all: bool) -> Iterator[Line]:
    if doubts := doubts_in_order(solution):
        heading = f"Check {counted(len(doubts), 'doubtful cell')}, marked {DOUBT_MARK} in the grid:"
        yield (Span(heading, fg="yellow", bold=True),)
        shown = shortened(doubts, _MOST_DOUBTS, print_all)
        cells = dict(solution.puzzle.placed_cells())
        yield from ((INDENT, f"{name_position(at)}: {_reading(cells[at])}") for at in shown)
        yield from more(len(doubts) - len(shown))


def findings(solution: Solution) -> Iterator[Line]:
    if solution.findings:
        heading = f"Proofing found {counted(len(solution.findings), 'fault')}:"
        yield (Span(heading, fg="red", bold=True),)
        yield from ((INDENT, Span(f"{f.kind}: ", bold=True), f.message) for f in solution.findings)
    if solution.unchecked:
        heading = Span("Proofing could not check all of this puzzle.", fg="yellow", bold=True)
        yield heading, f" {solution.unchecked}"
    elif solution.findings == ():
        open_doubts = what_to_check(solution)
        but = f", as far as it was read right: check {open_doubts}" if open_doubts else ""
        yield (Span(f"Proofing found no fault{but}.", bold=True),)


def how_to_correct(solutions: Sequence[Solution], command: str | None) -> Iterator[Line]:
    for number, solution in enumerate(solutions, 1):
        if fix := likeliest_fix(solution):
            which = f"--puzzle {number} " if len(solutions) > 1 else ""
            option = Span(f"{which}--set {_setting(*fix)}", bold=True)
            yield f"If {name_position(fix[0])} is {fix[1]}, add ", option
            break
    if command and any(
        s.puzzle.uncertain or (s.words and not s.list_is_trusted) for s in solutions
    ):
        yield "To make corrections, run ", Span(command, bold=True)


def concern_lines(
    solutions: Sequence[Solution], already_said: Collection[str] = (), hide_answers: bool = False
) -> list[str]:
    """Return each concern once, except those whose codes are `already_said`.

    A concern names its puzzles unless it is about them all. Advice that several concerns share
    follows only the last of them.
    """
    numbers: dict[Concern, list[str]] = defaultdict(list)
    for number, solution in enumerate(solutions, 1):
        for concern in dict.fromkeys(solution.concerns):
            if concern.code not in already_said:
                shown = concern.without_spoilers if hide_answers else concern
                numbers[shown].append(str(number))
    last_with_advice = {advice_for(concern.code): concern for concern in numbers}
    lines: list[str] = []
    for concern, these in numbers.items():
        label = f"Puzzle{'s' if len(these) > 1 else ''} {in_a_sentence(these)}: "
        sentence = advised(concern) if concern in last_with_advice.values() else concern
        lines.append(sentence if len(these) == len(solutions) else label + sentence)
    return lines


def shortened(items: Sequence[Item], limit: int, print_all: bool) -> Sequence[Item]:
    """Return the first `limit` items, or all of them if that would not even halve the list."""
    return items if print_all or len(items) <= 2 * limit else items[:limit]


def more(count: int) -> Iterator[Line]:
    if count > 0:
        yield INDENT, Span(f"and {count:,} more (--all prints them)", dim=True)


def _reading(cell: Cell) -> str:
    if cell.text == UNSEEN:
        return "its letter cannot be seen"
    others = in_a_sentence(other_readings(cell), "or")
    return f"read as {cell.text}" + (f", may be {others}" if others else "")


def _setting(position: Position, text: str) -> str:
    """Return a correction as --set and `correct` take it: 3,7=Q."""
    return f"{position[0] + 1},{position[1] + 1}={text}"


def _word_lines(words: Sequence[str], print_all: bool) -> Iterator[Line]:
    shown = shortened(words, _MOST_WORDS, print_all)
    yield from console.wrapped(", ".join(shown))
    yield from more(len(words) - len(shown))
