"""Build the `english` dictionary from Debian's SCOWL lists.

sudo apt-get install scowl wamerican-large wbritish-large
python -m tools.dictionary
"""

from __future__ import annotations

import sys
from pathlib import Path

from glyph_photo.solver.letters import fold
from glyph_photo.solver.search.dictionary import ENGLISH_FILE, NAME_RANK
from glyph_photo.solver.search.trie import Trie

LISTS = Path("/usr/share/dict")
NOTICE = Path("/usr/share/doc/wamerican-large/copyright")
SOURCES = ("american-english-large", "british-english-large")
# SCOWL files each word by kind and by size: the smaller the size, the commoner the word.
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
LARGEST_NAMES = 50  # the size that has PARIS, and not yet every village


def read_list(path: Path) -> set[str]:
    return set(path.read_text(encoding="utf-8").split())


def of_kind(kind: str, size: int) -> set[str]:
    return set[str]().union(*map(read_list, (LISTS / "scowl").glob(f"*-{kind}.{size}")))


def ranked_words() -> list[set[str]]:
    """The words of the large lists that SCOWL files as ordinary, by rank, and then the names."""
    large = set[str]().union(*(read_list(LISTS / name) for name in SOURCES))
    # Names, abbreviations, contractions and Roman numerals are in other files than "words".
    ranked = [set(filter(str.islower, of_kind("words", size) & large)) for size in SIZES]
    names = set[str]().union(*(of_kind("upper", size) for size in SIZES if size <= LARGEST_NAMES))
    ranked.append({name for name in names & large if name.istitle() and len(name) > 2})
    assert len(ranked) == NAME_RANK
    return [{fold(word) for word in words if word.isalpha() and len(word) > 1} for words in ranked]


def main() -> None:
    if not all((LISTS / name).exists() for name in (*SOURCES, "scowl")):
        sys.exit("First run: sudo apt-get install scowl wamerican-large wbritish-large")
    trie = Trie.from_ranked(["\n".join(words) for words in ranked_words()])
    with ENGLISH_FILE.open("wb") as stream:
        trie.save(stream, compress=True)
    ENGLISH_FILE.with_name("english-licence.txt").write_text(
        "english.npz is built by tools/dictionary.py from SCOWL, as packaged by Debian.\n"
        "Debian's copyright notice for these word lists follows.\n\n" + NOTICE.read_text("utf-8"),
        encoding="utf-8",
    )
    names = int((trie.rank == NAME_RANK).sum())
    words = int((trie.rank > 0).sum()) - names
    print(f"{words:,} words, {names:,} names, {ENGLISH_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
