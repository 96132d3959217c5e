"""Tell the user why something is about to take long."""

from __future__ import annotations

import sys

from ...solver.search.dictionary import built_in_language
from ...solver.search.trie_cache import cache_folder
from . import console


def announce_dictionary_build(name: str) -> None:
    """Say so if this dictionary must first be built, which takes seconds."""
    language = built_in_language(name)
    if not language or language.code == "en" or not console.is_terminal(sys.stderr):
        return
    if not any(cache_folder().glob(f"{language.code}[.-]*npz")):
        console.note(f"Preparing the {language.name} dictionary. This happens once.")
