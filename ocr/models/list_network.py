"""The list network: a small graph network that says which lines of a page are a grid's word list.

Each line starts from its own features. In each round it then takes in its neighbours, by how they
are set against it, and a summary of the whole page. It is small enough to run in NumPy.
"""

from __future__ import annotations

import functools
from pathlib import Path

import numpy as np

from ..imaging.geometry import Array
from .network import DATA

# Two networks are averaged. Each alone is too sure of itself on a page unlike any that it has seen.
MODELS = (DATA / "lists-1.npz", DATA / "lists-2.npz")
ROUNDS = 3


def list_logits(lines: Array, neighbours: Array, pairs: Array) -> Array:
    """Return the logit that each line is part of the list. See `wordlist/features.py`."""
    return np.mean([_logits(_weights(model), lines, neighbours, pairs) for model in MODELS], axis=0)


def _logits(weights: dict[str, Array], lines: Array, neighbours: Array, pairs: Array) -> Array:
    def linear(layer: str, inputs: Array) -> Array:
        return inputs @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]

    state = np.maximum(linear("embed", lines), 0)
    for number in range(ROUNDS):
        own, other = linear(f"own.{number}", state), linear(f"other.{number}", state)
        messages = np.maximum(own[:, None] + other[neighbours] + linear(f"pair.{number}", pairs), 0)
        page = np.tile(np.concatenate([state.max(axis=0), state.mean(axis=0)]), (len(state), 1))
        inputs = np.hstack([state, messages.max(axis=1), messages.mean(axis=1), page])
        state = state + np.maximum(linear(f"update.{number}", inputs), 0)
    return linear("answer", state)[:, 0]


@functools.cache
def _weights(model: Path) -> dict[str, Array]:
    with np.load(model) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
