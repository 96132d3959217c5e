"""Keep built tries in the user's cache folder. A missing or damaged file is simply rebuilt."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import OutputError
from ..files import atomic_output
from .trie import Trie


def cache_folder() -> Path:
    if chosen := os.environ.get("GLYPH_PHOTO_CACHE"):
        return Path(chosen)
    return user_cache_path("glyph-photo", appauthor=False)


def cached_trie(name: str, version: str, build: Callable[[], Trie]) -> Trie:
    """Load the trie of this name and version, or build it and replace its older versions."""
    path = cache_folder() / f"{name}.{version}.npz"
    with suppress(Exception):  # absent, or damaged in any of the ways that a ZIP file can be
        return Trie.load(path)
    trie = build()
    with suppress(OSError, OutputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        for outdated in path.parent.glob(f"{name}.*.npz"):
            outdated.unlink()
        with atomic_output(path) as stream:
            trie.save(stream, compress=False)
    return trie
