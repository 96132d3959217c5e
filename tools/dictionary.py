"""Build the `english` dictionary from Debian's SCOWL lists.

sudo apt-get install scowl wamerican-large wbritish-large
python -m tools.dictionary
"""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path

from glyph_photo.solver.letters import fold
from glyph_photo.solver.search.dictionary import ENGLISH_FILE
from glyph_photo.solver.search.trie import Trie

LISTS = Path("/usr/share/dict")
NOTICE = Path("/usr/share/doc/wamerican-large/copyright")
SOURCES = ("american-english-large", "british-english-large")
# SCOWL files each word by kind and by size: the smaller the size, the commoner the word.
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)


def read_list(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").split())


def ranked_words() -> dict[str, int]:
    """Each word of the large lists that SCOWL files as an ordinary word, with its rank."""
    large = set[str]().union(*(read_list(LISTS / name) for name in SOURCES))
    ranks: dict[str, int] = {}
    for rank, size in enumerate(SIZES, 1):
        # Names, abbreviations, contractions and Roman numerals are in other files than these.
        for path in (LISTS / "scowl").glob(f"*-words.{size}"):
            for word in read_list(path) & large:
                if word.isalpha() and word.islower() and len(word) > 1:
                    ranks.setdefault(fold(word), rank)
    return ranks


def main() -> None:
    if not all((LISTS / name).exists() for name in (*SOURCES, "scowl")):
        sys.exit("First run: sudo apt-get install scowl wamerican-large wbritish-large")
    ranks = ranked_words()
    trie = Trie.from_words(ranks)
    rank = trie.rank.copy()
    for word, value in ranks.items():
        rank[trie.follow(word)] = value
    replace(trie, rank=rank).save(ENGLISH_FILE)
    ENGLISH_FILE.with_name("english-licence.txt").write_text(
        "english.npz is built by tools/dictionary.py from SCOWL, as packaged by Debian.\n"
        "Debian's copyright notice for these word lists follows.\n\n" + NOTICE.read_text("utf-8"),
        encoding="utf-8",
    )
    print(f"{len(ranks):,} words, {ENGLISH_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
