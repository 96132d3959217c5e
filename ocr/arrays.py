"""Array types, and plane geometry with points as complex numbers: x + yj, y downwards."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def cross(a: Array, b: Array) -> Array:
    return a.real * b.imag - a.imag * b.real


def in_steps(offset: Array, across: Array, down: Array) -> Array:
    """An offset in pixels as columns + rows * 1j."""
    return (cross(offset, down) + 1j * cross(across, offset)) / (cross(across, down) + 1e-9)
