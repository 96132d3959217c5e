"""Check the type of each value in a document, so that an error can name the damaged field."""

from __future__ import annotations

from typing import Any, TypeVar, cast

from ..model.frames import Point, Position

T = TypeVar("T")
Json = dict[str, Any]

_LARGEST_NUMBER = 1e9
_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
}


class DamageError(ValueError):
    """A field of a document is wrong. The message says which one, and how."""


def expect(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise DamageError(f"{name} should hold {_KINDS[kind]}")
    return cast(T, value)


def expect_object(value: object, name: str) -> Json:
    if not isinstance(value, dict):
        raise DamageError(f"{name} should be an object")
    return cast(Json, value)


def expect_list(value: object, name: str) -> list[Any]:
    return cast(list[Any], expect(value, list, name))


def expect_strings(data: Json, name: str) -> list[str]:
    return [expect(item, str, name) for item in expect_list(data.get(name, []), name)]


def expect_pair(value: object, name: str) -> list[Any]:
    pair = expect_list(value, name)
    if len(pair) != 2:
        raise DamageError(f"{name} should hold pairs")
    return pair


def expect_number(value: object, name: str) -> float:
    if not isinstance(value, int | float) or not abs(value) <= _LARGEST_NUMBER:
        raise DamageError(f"{name} should hold numbers of ordinary size")
    return float(value)


def expect_whole_number(value: object, name: str, least: int = 0) -> int:
    number = expect(value, int, name)
    if not least <= number <= _LARGEST_NUMBER:
        raise DamageError(f"{name} should hold whole numbers from {least}")
    return number


def expect_point(value: object, name: str) -> Point:
    x, y = expect_pair(value, name)
    return expect_number(x, name), expect_number(y, name)


def expect_position(value: object, name: str) -> Position:
    row, column = expect_pair(value, name)
    return expect_whole_number(row, name), expect_whole_number(column, name)
