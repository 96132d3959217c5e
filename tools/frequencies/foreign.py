"""The words of a language other than English: wordfreq counts them, and simplemma sorts them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import wordfreq
from glyph_photo.solver.languages import Language
from glyph_photo.solver.search.planted.frequencies import WordKind
from glyph_photo.solver.search.vocabulary import simplemma_lemmas

from .zipf import SHORTEST_OTHER, Word, zipf_frequencies

# The least Zipf frequency at which a word is kept. Puzzles hide headwords above all.
LEAST_ZIPF = {WordKind.HEADWORD: 2.0, WordKind.INFLECTED: 3.0, WordKind.OTHER: 3.0}
# The languages that most puzzles are in keep rarer words too.
COMMON_LANGUAGES, COMMON_LANGUAGE_BONUS = ("es", "pt", "fr", "it", "nl"), 0.5
LEAST_SHORT_OTHER_ZIPF = 5.0
# A word is only quoted from English if it is commoner there by so much on the Zipf scale.
ENGLISH_LEAD = {WordKind.HEADWORD: 1.5, WordKind.INFLECTED: 1.5, WordKind.OTHER: 0.5}
# Where wordfreq stops early, or lacks the language, simplemma's headwords fill the table up.
HEADWORDS_IF_SOME_COUNTED, ZIPF_IF_SOME_COUNTED = 25_000, 2.3
HEADWORDS_IF_NONE_COUNTED, ZIPF_IF_NONE_COUNTED = 50_000, 3.3


def foreign_words(language: Language) -> Iterator[Word]:
    kinds, form_counts = dictionary_words(language)
    counted = zipf_frequencies(language.code)
    english = wordfreq.get_frequency_dict("en")
    bonus = COMMON_LANGUAGE_BONUS * (language.code in COMMON_LANGUAGES)
    headwords = 0
    for word, zipf in counted.items():
        kind = kinds.get(word, WordKind.OTHER)
        is_quoted = english.get(word, 0) > 10 ** (zipf + ENGLISH_LEAD[kind] - 9)
        is_short_other = kind == WordKind.OTHER and len(word) < SHORTEST_OTHER
        least = LEAST_SHORT_OTHER_ZIPF if is_short_other else LEAST_ZIPF[kind] - bonus
        if zipf >= least and word.isalpha() and not is_quoted:
            headwords += kind == WordKind.HEADWORD
            yield Word(word, kind, zipf)
    if counted and min(counted.values()) <= LEAST_ZIPF[WordKind.HEADWORD]:
        return
    # Rare words have few forms in simplemma's lists, and long ones are seldom hidden.
    rest = (w for w in form_counts if w in kinds and w not in counted and w.isalpha())
    ranked = sorted(rest, key=lambda w: (form_counts[w] == 1, len(w), -form_counts[w], w))
    wanted = HEADWORDS_IF_SOME_COUNTED - headwords if counted else HEADWORDS_IF_NONE_COUNTED
    zipf = ZIPF_IF_SOME_COUNTED if counted else ZIPF_IF_NONE_COUNTED
    yield from (Word(word, WordKind.HEADWORD, zipf) for word in ranked[: max(0, wanted)])


def dictionary_words(language: Language) -> tuple[dict[str, WordKind], Counter[str]]:
    """Return the kind of each of simplemma's words, and how many forms each headword has."""
    kinds: dict[str, WordKind] = {}
    form_counts: Counter[str] = Counter()
    for form, lemma in simplemma_lemmas(language).items():
        # Only German gives capitals to ordinary words.
        if form.islower() or (language.code == "de" and form.istitle()):
            kind = WordKind.HEADWORD if form.lower() == lemma.lower() else WordKind.INFLECTED
            key = form.casefold()  # as in wordfreq, ß is ss and ς is σ
            kinds[key] = min(kind, kinds.get(key, kind))
            form_counts[lemma.casefold()] += 1
    return kinds, form_counts
