"""Build the word frequency tables, of the languages named or of all.

sudo apt-get install wordnet-base
pip install -e '.[tables]'
python -m tools.frequencies [CODE...]
"""

from __future__ import annotations

import json
import sys
from collections import Counter

from glyph_photo.solver.language_letters import LETTER_COUNTS
from glyph_photo.solver.languages import Language
from glyph_photo.solver.letters import for_alphabet, spelled_out, spelling
from glyph_photo.solver.search.planted.frequencies import (
    TABLE_LANGUAGES,
    TABLES,
    WordKind,
    encode,
)
from glyph_photo.solver.search.trie import Trie
from glyph_photo.solver.search.vocabulary import own_letters, playable

from .english import english_words
from .foreign import foreign_words
from .zipf import Word

LEAST_ONE_LETTER_ZIPF = 6.5  # A and I are words, and the other letters are only mentioned


def spellings(exact: str, language: Language) -> set[str]:
    """Return a word with its accents, without the optional ones, and as A to Z spell it."""
    forms = {exact, for_alphabet(exact, own_letters(language))}
    if language.is_latin:
        forms.add(for_alphabet(exact, ()))
    if language.code == "de":
        forms.add(spelled_out(exact, ()))
    return forms


def build_table(words: list[Word], language: Language) -> tuple[Trie, Counter[str]]:
    """Return the trie of the words, and how often each letter occurs in them, endings aside."""
    alphabet = language.alphabet
    texts = for_alphabet(spelling("\n".join(word.text for word in words), alphabet), alphabet)
    allowed = set(playable(texts, language).split("\n"))
    by_spelling: dict[str, int] = {}
    letters: Counter[str] = Counter()
    # Of two words with one spelling, the commoner is set last.
    for exact, word in sorted(zip(texts.split("\n"), words, strict=True), key=lambda p: p[1].zipf):
        if exact in allowed or (
            len(exact) == 1 and exact in alphabet and word.zipf > LEAST_ONE_LETTER_ZIPF
        ):
            byte = encode(word.kind, word.zipf)
            by_spelling.update(dict.fromkeys(spellings(exact, language), byte))
            letters.update(exact if word.kind != WordKind.INFLECTED else "")
    lines: list[list[str]] = [[] for _ in range(255)]
    for spelled, byte in by_spelling.items():
        lines[byte - 1].append(spelled)
    return Trie.from_ranked(["\n".join(same_byte) for same_byte in lines]), letters


def main() -> None:
    wanted = sys.argv[1:]
    letter_counts = json.loads(LETTER_COUNTS.read_text(encoding="utf-8")) if wanted else {}
    for language in TABLE_LANGUAGES:
        if wanted and language.code not in wanted:
            continue
        words = list(english_words() if language.code == "en" else foreign_words(language))
        trie, letters = build_table(words, language)
        letter_counts[language.code] = dict(sorted(letters.items()))
        path = TABLES / f"{language.code}.npz"
        with path.open("wb") as stream:
            trie.save(stream, compress=True)
        print(f"{language.name}: {len(words):,} words, {path.stat().st_size:,} bytes", flush=True)
    lines = (f'"{code}": {json.dumps(c, ensure_ascii=False)}' for code, c in letter_counts.items())
    LETTER_COUNTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
