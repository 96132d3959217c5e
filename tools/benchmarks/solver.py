"""Time the trie and both searches beside the usual ways of doing the same in Python.

    sudo apt-get install wamerican-insane
    pip install pyggle
    python -m tools.benchmarks.solver [--repeats 5] [--only boggle] [--enable2k FILE] [--check]

Needs Linux or macOS. Rivals must find the same words, so a fast failure cannot pass.
"""

from __future__ import annotations

import argparse
import importlib
import random
import resource
import string
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

from glyph_photo.solver import InputError, Puzzle, solve
from glyph_photo.solver.model.rules import steps
from glyph_photo.solver.search.dictionary import ENGLISH_FILE, english
from glyph_photo.solver.search.paths import search_paths
from glyph_photo.solver.search.trie import ROOT, Trie

from .figures import Figure, judge

T = TypeVar("T")

LARGE_LIST = Path("/usr/share/dict/american-english-insane")
GRID_SIDE = 33
BOARD = ["PERS", "LATG", "SINE", "TERS"]
MIN_LENGTH = 3
# Words and score with the ENABLE2K list, as published by the hybrid-boggle project.
PUBLISHED = {
    "STR/EAE/DLP": (267, 545),
    "PERS/LATE/SIND": (600, 1651),
    "PERS/LATG/SINE/TERS": (1045, 3625),
    "LIGDR/MANES/IETIL/DSRAC/SEPES": (2344, 10406),
    "QU A I C/D R N E/E T A S/N N I L": (456, 1391),
}


def fastest(work: Callable[[], T], repeats: int) -> tuple[float, T]:
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        if len(times) == repeats:
            return min(times), result
        del result  # freeing a trie of dicts is not part of building the next


def report(label: str, seconds: float, words: Collection[str] = (), note: str = "") -> None:
    checksum = zlib.crc32(" ".join(sorted(words)).encode())
    found = f"{len(words):9,} words, checksum {checksum:08x}" if words else ""
    print(f"{label:44}{seconds * 1000:10.1f} ms{found}{note}", flush=True)


def require_same(*results: Collection[str]) -> None:
    if not results[0] or any(set(result) != set(results[0]) for result in results):
        sys.exit("The searches found different words.")


def dict_trie(words: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def rays(grid: list[str]) -> Iterator[str]:
    """The letters from every cell to the edge, in every direction."""
    for down, across in steps(diagonals=True):
        for row, line in enumerate(grid):
            for column in range(len(line)):
                letters, r, c = "", row, column
                while 0 <= r < len(grid) and 0 <= c < len(line):
                    letters, r, c = letters + grid[r][c], r + down, c + across
                yield letters


def with_flat_trie(grid: list[str], path: Path) -> set[str]:
    solution = solve(Puzzle.from_rows(grid), dictionary=path, min_length=MIN_LENGTH)
    return set(solution.found)


def with_dicts(grid: list[str], path: Path) -> set[str]:
    root, found = dict_trie(path.read_text().upper().split()), set[str]()
    for ray in rays(grid):
        node = root
        for letter in ray:
            if (node := node.get(letter)) is None:
                break
            found.add(node.get("", ""))
    return {word for word in found if len(word) >= MIN_LENGTH}


def by_brute_force(grid: list[str], path: Path) -> set[str]:
    """Each word is looked for in every whole line of the grid."""
    every = set(rays(grid))
    lines = " ".join(every - {ray[1:] for ray in every})
    return {w for w in path.read_text().upper().split() if len(w) >= MIN_LENGTH and w in lines}


def timed_in_this_process(
    search: Callable[[list[str], Path], set[str]], grid: list[str], path: Path
) -> tuple[float, float, set[str]]:
    seconds, found = fastest(lambda: search(grid, path), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6, found


def plain_words(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as lines:
        for word in map(str.strip, lines):
            if word.isascii() and word.isalpha() and word.islower():
                yield word


def large_list(repeats: int) -> Iterator[Figure]:
    """From the file to the words found, each run in a process of its own."""
    if not LARGE_LIST.exists():
        sys.exit("First run: sudo apt-get install wamerican-insane")
    chance = random.Random(0)
    grid = ["".join(chance.choices(string.ascii_uppercase, k=GRID_SIDE)) for _ in range(GRID_SIDE)]
    rivals = (
        ("flat trie", with_flat_trie, repeats),
        ("trie of dicts", with_dicts, repeats),
        ("brute force", by_brute_force, 1),
    )
    results: list[tuple[float, float, set[str]]] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "words.txt"
        with path.open("w") as file:
            count = sum(file.write(f"{word}\n") > 0 for word in plain_words(LARGE_LIST))
        for name, search, times in rivals:
            runs = (pool.submit(timed_in_this_process, search, grid, path) for _ in range(times))
            results.append(min(run.result() for run in runs))
            seconds, megabytes, found = results[-1]
            label = f"{count:,} words, {GRID_SIDE}x{GRID_SIDE}: {name}"
            report(label, seconds, found, f", {megabytes:.0f} MB")
    require_same(*(found for *_, found in results))
    yield Figure("Large list: time over dicts'", results[0][0] / results[1][0], 1 / 4)
    yield Figure("Large list: peak MB", results[0][1], 150)


def words_of(trie: Trie, node: int = ROOT, prefix: str = "") -> Iterator[str]:
    if trie.rank[node]:
        yield prefix
    for child in range(trie.first_child[node], trie.first_child[node + 1]):
        yield from words_of(trie, child, prefix + trie.letters[child])


def boggle(repeats: int) -> Iterator[Figure]:
    try:
        rival_class = importlib.import_module("pyggle").Boggle
    except ImportError:
        sys.exit("First run: pip install pyggle")
    words, puzzle = list(words_of(english())), Puzzle.from_rows(BOARD)
    our_build, trie = fastest(lambda: Trie.from_words(words), repeats)
    their_build, rival = fastest(
        lambda: rival_class(" ".join(BOARD), words, official=True), repeats
    )
    # The searches take milliseconds, so they take turns: a busy moment then slows both.
    searches = (lambda: search_paths(puzzle, trie, MIN_LENGTH), rival.solve)
    turns = [[fastest(search, 2)[0] for search in searches] for _ in range(10 * repeats)]
    our_search, their_search = map(min, zip(*turns, strict=True))
    matches, paths = search_paths(puzzle, trie, MIN_LENGTH), rival.solve()
    ours, theirs = [word for word, _ in matches], [word.upper() for word in paths]
    report("4x4 with paths: build", our_build)
    report("4x4 with paths: build, pyggle", their_build)
    report("4x4 with paths: search", our_search, ours)
    report("4x4 with paths: search, pyggle", their_search, theirs)
    require_same(ours, theirs)
    whole = (our_build + our_search) / (their_build + their_search)
    yield Figure("4x4: time over pyggle's", whole, 1 / 2)
    yield Figure("4x4: search alone over pyggle's", our_search / their_search, 1 / 2)


def built_in(repeats: int) -> Iterator[Figure]:
    ours, trie = fastest(lambda: Trie.load(ENGLISH_FILE), repeats)
    words = list(words_of(trie))
    theirs, _ = fastest(lambda: dict_trie(words), repeats)
    report("Built-in dictionary: load", ours, words)
    report("Built-in dictionary: build as dicts", theirs)
    yield Figure("Built-in: time over dicts'", ours / theirs, 1 / 10)


def hostile(repeats: int) -> Iterator[Figure]:
    """A 10x10 board of A, where almost every path almost spells a word."""
    rows, lengths = ["A" * 10] * 10, range(5, 100, 7)
    cases = {
        "ends in a letter it lacks": (rows, ["A" * n + "B" for n in lengths]),
        "as long as the board": (rows, ["A" * n for n in (*lengths, 100, 101)]),
        "ends in two letters far apart": (
            ["B" + "A" * 9, *rows[2:], "A" * 9 + "C"],
            ["A" * n + "BC" for n in lengths],
        ),
    }

    def attempt(board: list[str], words: list[str]) -> str:
        try:
            return f"  {len(solve(Puzzle.from_rows(board, words), mode='path').matches)} found"
        except InputError:
            return "  refused"

    slowest = 0.0
    for name, case in cases.items():
        seconds, outcome = fastest(lambda case=case: attempt(*case), 1)
        report(f"Hostile: {name}", seconds, note=outcome)
        slowest = max(slowest, seconds)
    yield Figure("Hostile: seconds", slowest, 10)


def published_scores(enable2k: Path) -> Iterator[Figure]:
    wrong = 0
    for board, expected in PUBLISHED.items():
        solution = solve(board, dictionary=enable2k, min_length=MIN_LENGTH)
        print(f"{board:44}{len(solution.matches):6} words, score {solution.score}")
        wrong += (len(solution.matches), solution.score) != expected
    yield Figure("Published scores: boards wrong", wrong, 0)


def main() -> None:
    parts = {"list": large_list, "boggle": boggle, "built-in": built_in, "hostile": hostile}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--repeats", type=int, default=5, help="runs of each; the fastest counts")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--check", action="store_true", help="exit 1 when a target is missed")
    parser.add_argument("--enable2k", type=Path, help="that list, to check published scores")
    arguments = parser.parse_args()
    repeats = max(1, arguments.repeats)
    figures = [figure for name in arguments.only or parts for figure in parts[name](repeats)]
    if arguments.enable2k:
        figures += published_scores(arguments.enable2k)
    judge(figures, arguments.check)


if __name__ == "__main__":
    main()
