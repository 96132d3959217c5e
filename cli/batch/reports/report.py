"""report.html: every page at a glance, those that need a look first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ....solver.wording import counted
from ..folder import KEPT, THUMBNAILS
from ..results import PageResult, PuzzleResult
from ..review import PAGES
from .summary import totals

_MOST_NAMED = 30  # words or cells of one puzzle; summary.csv and its document have them all


def report_html(
    pages: Sequence[PageResult], file_failures: Sequence[str], kept: Sequence[Path]
) -> bytes:
    failed = [page for page in pages if page.failure]
    doubtful = [page for page in pages if page.needs_a_look and not page.failure]
    rest = [page for page in pages if not page.needs_a_look]
    sections = [
        _list("Files that could not be read", file_failures),
        _list("Corrections that fit no page", [f"{KEPT}/{path.name}" for path in kept]),
        _cards("Need a look", [*failed, *doubtful]),
        _proofing(pages),
        _cards("Other pages" if failed or doubtful else "All pages", rest),
    ]
    files = dict.fromkeys([*(page.book_page.pdf for page in pages), "summary.csv"])
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    text = Template(template).substitute(
        totals=escape(" ".join(totals(pages))),
        files=" ".join(f'<a href="{quote(name)}">{escape(name)}</a>' for name in files),
        sections="\n".join(filter(None, sections)),
    )
    return text.encode(errors="backslashreplace")


def _section(heading: str, count: int, body: str) -> str:
    return f"<h2>{heading} <small>{count:,}</small></h2>\n{body}" if count else ""


def _list(heading: str, items: Sequence[str]) -> str:
    rows = "".join(f"<li>{escape(item)}</li>" for item in items)
    return _section(heading, len(items), f'<ul class="bad">{rows}</ul>')


def _proofing(pages: Sequence[PageResult]) -> str:
    rows = [
        f"<tr><td>{_link(page, escape(page.book_page.label + _which(page, number)))}</td>"
        f"<th>{escape(word)}</th><td>{fault}</td><td>{escape(where)}</td></tr>"
        for page in pages
        for number, puzzle in enumerate(page.puzzles, 1)
        if not puzzle.key_to
        for fault, words in (("Missing", puzzle.missing), ("Occurs twice or more", puzzle.repeated))
        for word, where in list(words.items())[:_MOST_NAMED]
    ]
    table = "\n".join(['<div class="proofing"><table>', *rows, "</table></div>"])
    return _section("Listed words that are missing or occur twice", len(rows), table)


def _cards(heading: str, pages: Sequence[PageResult]) -> str:
    cards = "\n".join(['<div class="cards">', *map(_card, pages), "</div>"])
    return _section(heading, len(pages), cards)


def _card(page: PageResult) -> str:
    parts = [_thumbnail(page), f"<h3>{escape(page.book_page.label)}</h3>"]
    if page.failure:
        parts.append(_line(f"Failed. {page.failure}", "bad"))
    elif not page.puzzles:
        parts.append(_line("No puzzle", "quiet"))
    for number, puzzle in enumerate(page.puzzles, 1):
        parts += _puzzle_lines(puzzle, f"{number}. " if len(page.puzzles) > 1 else "")
    if page.corrected:
        parts.append(_line("Corrected", "good"))
    if page.puzzles:
        document = f"{PAGES}/{page.book_page.name}.json"
        parts.append(f'<a class="document" href="{quote(document)}">{escape(document)}</a>')
    return f"<article>{''.join(parts)}</article>"


def _puzzle_lines(puzzle: PuzzleResult, prefix: str) -> Iterator[str]:
    if puzzle.key_to:
        yield _line(f"{prefix}Answer key to {puzzle.key_to}", "quiet")
        return
    if puzzle.listed:
        found = f"{puzzle.found:,} of {counted(puzzle.listed, 'word')} found"
    else:
        found = f"No list: {counted(puzzle.found, 'dictionary word')}"
    points = "" if puzzle.score is None else f", {counted(puzzle.score, 'point')}"
    yield _line(f"{prefix}{found}{points}", "" if puzzle.concerns else "good")
    if puzzle.missing:
        yield _line(f"Missing: {_some(puzzle.missing, ', ')}", "bad")
    if puzzle.doubtful:
        cells = _some((f"{r + 1},{c + 1}" for r, c in puzzle.doubtful), " · ")
        yield _line(f"{counted(len(puzzle.doubtful), 'doubtful cell')}: {cells}", "doubt")
    if puzzle.repeated:
        yield _line(f"Twice or more: {_some(puzzle.repeated, ', ')}", "quiet")
    yield from (_line(warning, "doubt") for warning in puzzle.warnings)


def _thumbnail(page: PageResult) -> str:
    if page.size is None:
        return _link(page, '<div class="sheet"></div>')
    width, height = page.size
    return _link(
        page,
        f'<div class="sheet turn{page.quarter_turns}"><img loading="lazy" '
        f'alt="{escape(page.book_page.label)}" src="{THUMBNAILS}/{quote(page.book_page.name)}.jpg">'
        f'<svg viewBox="0 0 {width:.0f} {height:.0f}" aria-hidden="true">{page.svg}</svg></div>',
    )


def _link(page: PageResult, html: str) -> str:
    return f'<a href="{quote(page.book_page.pdf)}#page={page.book_page.number}">{html}</a>'


def _line(text: str, tone: str) -> str:
    return f'<p class="{tone}">{escape(text)}</p>'


def _which(page: PageResult, number: int) -> str:
    return f", puzzle {number}" if len(page.puzzles) > 1 else ""


def _some(items: Iterable[str], separator: str) -> str:
    listed = list(items)
    more = len(listed) - _MOST_NAMED
    return separator.join(listed[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
