"""Saying why something takes long."""

from __future__ import annotations

import sys

from ...solver.search.dictionary import built_in_language
from ...solver.search.trie_cache import cache_folder
from . import console


def before_dictionary(name: str) -> None:
    """A language's dictionary is built at its first use, which takes seconds."""
    language = built_in_language(name)
    if not language or language.code == "en" or not console.is_terminal(sys.stderr):
        return
    if not any(cache_folder().glob(f"{language.code}[.-]*npz")):
        console.note(f"Preparing the {language.name} dictionary. This happens once.")
