"""A solution as a person reads it in the terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ...solver.drawing.choice import choose_matches, own_matches_of
from ...solver.drawing.options import DrawOptions
from ...solver.languages import LANGUAGES
from ...solver.model.sentences import title
from ...solver.model.solution import Match, Solution
from ...solver.search.dictionary import built_in_language
from ...solver.wording import counted, name_position
from . import checks, console
from .advice import advice_for
from .console import INDENT, Line, Span
from .grid_view import colours_of, grid_lines
from .leftover import leftover_lines

# How many of a long list are printed without --all.
_MOST_LISTED = 300
_MOST_LINES = 30  # of a dictionary
_MOST_PATHS = 10
_MOST_CHANCE_FINDS = 8  # if there are more, they are only counted

_NO_LIST = "No word list was found, so the words below are guesses."
_SIGNS_OF_LOST_WORDS = {"list-cut-off", "unread-lines", "list-lacks-words"}  # concerns' codes

_STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
_ARROWS = dict(zip(_STEPS, "↖↑↗←→↙↓↘", strict=True))
_COMPASS = dict(zip(_STEPS, ("NW", "N", "NE", "W", "E", "SW", "S", "SE"), strict=True))


def describe(
    solutions: Sequence[Solution],
    draw_options: DrawOptions,
    print_all: bool,
    correct_command: str | None,
    show_detected_language: bool = False,
) -> Iterator[Line]:
    """Yield each puzzle's grid and finds, and then how to correct what is in doubt."""
    for number, solution in enumerate(solutions, 1):
        if number > 1:
            yield ()
        place = f"Puzzle {number} of {len(solutions)}: " if len(solutions) > 1 else ""
        doubts = checks.what_to_check(solution)
        check = Span(f". Check {doubts}." if doubts else "", fg="yellow", bold=True)
        yield Span(place + title(solution), bold=True), check
        if solution.is_guessed and solution.mode == "line":
            yield (Span(_NO_LIST, fg="yellow", bold=True),)
            yield (advice_for("no-list"),)
        if show_detected_language:
            yield from _language_chosen(solution)
        yield from _set_apart(_sections(solution, draw_options, print_all))
    yield from _set_apart([checks.how_to_correct(solutions, correct_command)])


def tally(solution: Solution) -> str:
    """Say how many words were found. "12 of 12" is said only of a list that is trusted."""
    found, listed = len(solution.found), counted(len(solution.words), "word")
    points = "" if solution.score is None else f", worth {counted(solution.score, 'point')}"
    if solution.is_guessed and not solution.likely:
        return "No word seems to be hidden on purpose."
    if solution.is_guessed:
        verb = "seems" if len(solution.likely) == 1 else "seem"
        return f"{counted(len(solution.likely), 'word')} {verb} to be hidden on purpose."
    if solution.dictionary is not None:
        return f"Found {counted(found, 'word')} of {dictionary_name(solution.dictionary)}{points}."
    if solution.list_is_trusted:
        return f"Found {found:,} of {listed}{points}."
    may_lack_words = any(c.code in _SIGNS_OF_LOST_WORDS for c in solution.concerns)
    fault = "incomplete" if may_lack_words else "misread"
    return f"Check the list, which may be {fault}. Found {counted(found, 'word')} so far{points}."


def dictionary_name(dictionary: str) -> str:
    language = built_in_language(dictionary)
    return f"the built-in {language.name} dictionary" if language else dictionary


def _language_chosen(solution: Solution) -> Iterator[Line]:
    for known in LANGUAGES:
        if known.code == solution.puzzle.lang:
            yield (Span(f"Language: {known.name}. Choose another with --lang.", dim=True),)


def _set_apart(sections: Iterable[Iterable[Line]]) -> Iterator[Line]:
    for section in sections:
        if lines := list(section):
            yield ()
            yield from lines


def _sections(
    solution: Solution, draw_options: DrawOptions, print_all: bool
) -> Iterator[Iterable[Line]]:
    """Yield the parts of one puzzle's summary. --show and --hint give no other word away."""
    drawn = (
        []
        if draw_options.hint and not draw_options.show
        else choose_matches(solution, draw_options.show)
    )
    colours = colours_of(drawn)
    hinted = [match for word in draw_options.hint for match in own_matches_of(solution, word)[:1]]
    # Paths cross too much to colour more than one.
    in_grid = dict(list(colours.items())[:1]) if solution.mode == "path" else colours
    yield grid_lines(solution.puzzle, in_grid, {match.cells[0] for match in hinted})
    yield [(f"{match.word} starts at {name_position(match.cells[0])}.",) for match in hinted]
    if draw_options.show or draw_options.hint:
        yield _table(solution, drawn, colours)
    else:
        yield _finds(solution, drawn, colours, print_all)
        yield checks.missing_words(solution, print_all)
        yield _unlisted(solution)
        yield leftover_lines(solution, print_all)
        yield checks.repairs(solution, print_all)
        yield _other_games(solution)
    yield checks.doubtful_words(solution, print_all)
    yield checks.doubtful_cells(solution, print_all)
    yield checks.findings(solution)


def _other_games(solution: Solution) -> Iterator[Line]:
    puzzle = solution.puzzle
    if solution.rules.name == "boggle" and not puzzle.game and puzzle.shape in ((5, 5), (6, 6)):
        yield ("This board was scored as Boggle.",)
        yield ("For Big Boggle, whose words need four letters, add --game big-boggle.",)


def _finds(
    solution: Solution, drawn: Sequence[Match], colours: Mapping[Match, int], print_all: bool
) -> Iterator[Line]:
    yield (Span(tally(solution), bold=True),)
    if solution.is_guessed:
        yield from _guesses(solution, colours, print_all)
        return
    if not solution.dictionary:
        shown = checks.shortened(solution.own_matches, _MOST_LISTED, print_all)
    elif solution.mode == "path":
        shown = checks.shortened(solution.matches, _MOST_PATHS, print_all)
    else:
        shown = checks.shortened(solution.matches, _MOST_LINES, print_all)
        if len(shown) < len(solution.matches):
            shown = drawn[:_MOST_LINES]  # these leave out the words inside other words
    yield from _table(solution, shown, colours)
    yield from checks.more(len(solution.own_matches) - len(shown))
    yield from _spanning(solution)


def _guesses(solution: Solution, colours: Mapping[Match, int], print_all: bool) -> Iterator[Line]:
    """Yield the likely words, and then those that are probably there by chance."""
    shown = checks.shortened(solution.likely, _MOST_LISTED, print_all)
    yield from _table(solution, shown, colours)
    yield from checks.more(len(solution.likely) - len(shown))
    yield from _spanning(solution)
    likely = set(solution.likely)
    if others := [match for match in solution.matches if match not in likely]:
        yield ()
        source = dictionary_name(solution.dictionary or "")
        heading = f"Other finds in {source}, probably there by chance: {len(others):,}"
        if print_all or len(others) <= _MOST_CHANCE_FINDS:
            yield (Span(heading, bold=True),)
            yield from _table(solution, others, colours)
        else:
            yield (Span(f"{heading} (--all prints them)", dim=True),)


def _spanning(solution: Solution) -> Iterator[Line]:
    if solution.spanning:
        yield (f"{solution.spanning.word} spans the board.",)


def _unlisted(solution: Solution) -> Iterator[Line]:
    if solution.unlisted:
        yield (Span("Not on the list, but probably hidden on purpose:", bold=True),)
        yield from _table(solution, solution.unlisted, {})


def _table(
    solution: Solution, matches: Sequence[Match], colours: Mapping[Match, int]
) -> Iterator[Line]:
    """Yield one match a line, or several columns of them in a wide terminal."""
    rows = [_fields(match, solution) for match in matches]
    if not rows:
        return
    widths = [max(map(console.width, column)) for column in zip(*rows, strict=True)]
    swatch = "●" if console.can_print("●") else "*"
    has_swatches = console.has_colour(sys.stdout)
    entries: list[Line] = []
    for match, row in zip(matches, rows, strict=True):
        word, *rest = (t + " " * (w - console.width(t)) for t, w in zip(row, widths, strict=True))
        key = Span(f"{swatch} ", fg=colours[match]) if match in colours else "  "
        entries.append((INDENT, key if has_swatches else "", word, "  " + "  ".join(rest)))
    across = console.columns() // console.width(entries[0]) if console.is_terminal_output() else 1
    down = -(-len(entries) // max(1, across)) if len(entries) > _MOST_PATHS else len(entries)
    for first in range(down):
        yield [part for entry in entries[first::down] for part in entry]


def _fields(match: Match, solution: Solution) -> tuple[str, ...]:
    start = name_position(match.cells[0])
    if solution.mode != "path":
        return match.word, start, match.direction or ""
    names = _ARROWS if console.can_print("↖") else _COMPASS
    steps = " ".join(names[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(match.cells))
    if solution.score is None:
        return match.word, start, steps
    most = counted(max(11, solution.matches[0].points), "point")
    return match.word, counted(match.points, "point").rjust(len(most)), start, steps
