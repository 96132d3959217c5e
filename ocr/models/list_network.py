"""The list network: a small graph network that says which lines of a page are a grid's word list.

Each line starts from its own features. In each round it then takes in its neighbours, by how they
are set against it, and a summary of the whole page. It is small enough to run in NumPy.
"""

from __future__ import annotations

import functools

import numpy as np

from ..imaging.geometry import Array
from .network import DATA

MODEL = DATA / "lists.npz"
ROUNDS = 3


def list_logits(lines: Array, neighbours: Array, pairs: Array) -> Array:
    """Return the logit that each line is part of the list. See `wordlist/features.py`."""
    state = np.maximum(_linear("embed", lines), 0)
    for number in range(ROUNDS):
        own, other = _linear(f"own.{number}", state), _linear(f"other.{number}", state)
        messages = np.maximum(
            own[:, None] + other[neighbours] + _linear(f"pair.{number}", pairs), 0
        )
        page = np.tile(np.concatenate([state.max(axis=0), state.mean(axis=0)]), (len(state), 1))
        inputs = np.hstack([state, messages.max(axis=1), messages.mean(axis=1), page])
        state = state + np.maximum(_linear(f"update.{number}", inputs), 0)
    return _linear("answer", state)[:, 0]


def _linear(layer: str, inputs: Array) -> Array:
    weights = _weights()
    return inputs @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]


@functools.cache
def _weights() -> dict[str, Array]:
    with np.load(MODEL) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
