"""The words that head a word list or an answer key, in every language that can be read."""

from __future__ import annotations

import re

from ..letters import fold

_LIST_WORDS = """
    word words wordlist wordbank vocabulary numbers find palabra palabras paraules palavra
    palavras mot mots parole wort wörter wortliste woorden ord orden orð ordlista ordliste sanat
    sõnad slova słowa wyrazy riječi reči besede szavak cuvinte žodžiai vārdi kata kelimeler
    λέξεις слово слов слова думи речи
"""
LIST_HEADING_WORDS = frozenset(map(fold, _LIST_WORDS.split()))

# How the word for a solution or an answer begins, since its ending varies with number and case.
_ANSWER_STEMS = re.compile(
    "SOLU[CTZ]|ANSWER|KEYS?$|RESPUESTA|RESPOSTA|RISPOST|GABARITO|CORRIGE|REPONSE|(AUF)?LOE?SUNG|"
    "OPLOSSING|ANTWO+R[DT]|LOSNING|FA[CS]IT$|RATKAISU|LAHENDUS|RESEN[IJ]|RIESEN|RJESENJ|RESITEV|"
    "ROZWIAZAN|ODPOWIEDZ|MEGOLDAS|COZUM|JAWABAN|LAUSN|ATSAKYM|ATBILD|ΛΥΣ[ΗΕ]|ОТВЕТ|РЕШЕН|"
    "ВІДПОВІД|ОТГОВОР"
)


def is_list_heading_word(word: str) -> bool:
    """Return whether this word, in any case, is one such as "Words" or "Palabras"."""
    return fold(word) in LIST_HEADING_WORDS


def is_answer_heading_word(word: str) -> bool:
    """Return whether this word, in any case, is one such as "Answers" or "Lösung"."""
    return bool(_ANSWER_STEMS.match(fold(word)))


def names_answer_key(title: str) -> bool:
    """Return whether any word of a title says that it heads an answer key."""
    return any(map(is_answer_heading_word, re.split(r"[\W\d]+", title)))
