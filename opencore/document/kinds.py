"""Value kinds: functions that check a value and return a fresh, normal, JSON-shaped copy."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from opencore.errors import InvalidValueError, show, suggest

T = TypeVar("T")
Kind = Callable[[Any], T]

LARGEST = 1e12
"""Sums and products of stored numbers stay finite, also as 32-bit floats."""


def number(low: float = -LARGEST, high: float = LARGEST) -> Kind[float]:
    def check(value: Any) -> float:
        result = value
        if type(value) is not float and type(value) is not int:
            try:
                result = float(value if not isinstance(value, bool) else "")
            except (TypeError, ValueError):
                raise InvalidValueError(f"expected a number, got {show(value)}") from None
        if low <= result <= high:
            return result  # type: ignore[no-any-return]
        if result != result:
            raise InvalidValueError("expected a number, got NaN")
        bound = f"at least {low:.15g}" if result < low else f"at most {high:.15g}"
        raise InvalidValueError(f"expected a number {bound}, got {show(value)}")

    return check


def integer(low: float = -LARGEST, high: float = LARGEST) -> Kind[int]:
    in_range = number(low, high)

    def check(value: Any) -> int:
        result = in_range(value)
        if result != int(result):
            raise InvalidValueError(f"expected a whole number, got {show(value)}")
        return int(result)

    return check


def boolean(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    raise InvalidValueError(f"expected true or false, got {show(value)}")


def string(value: Any) -> str:
    if not isinstance(value, str):
        raise InvalidValueError(f"expected a string, got {show(value)}")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError as error:
            raise InvalidValueError(
                f"the text holds half of a surrogate pair at index {error.start}; cut strings between whole characters"
            ) from None
    return value


def choice(*options: str, **aliases: str) -> Kind[str]:
    """One of `options`, in any letter case."""
    spellings = {option.upper().replace("-", "_"): option for option in options} | aliases

    def check(value: Any) -> str:
        if isinstance(value, str):
            found = spellings.get(value) or spellings.get(value.upper().replace("-", "_"))
            if found is not None:
                return found
        hint = suggest(value, options) if isinstance(value, str) else ""
        raise InvalidValueError(f"expected one of {', '.join(options)}, got {show(value)}{hint and '.'}{hint}")

    vars(check)["options"] = options
    return check


def options_of(kind: Kind[str]) -> tuple[str, ...]:
    """Those of a `choice`."""
    options: tuple[str, ...] = vars(kind)["options"]
    return options


def optional(kind: Kind[T]) -> Kind[T | None]:
    return lambda value: None if value is None else kind(value)


def list_of(kind: Kind[T], length: int | None = None) -> Kind[list[T]]:
    def check(value: Any) -> list[T]:
        if not isinstance(value, list | tuple) or length not in (None, len(value)):
            count = f" of {length}" if length else ""
            raise InvalidValueError(f"expected an array{count}, got {show(value)}")
        items: list[T] = []
        try:
            for item in value:
                items.append(kind(item))
        except InvalidValueError as error:
            raise InvalidValueError(f"at index {len(items)}: {error}") from None
        return items

    return check


def map_of(kind: Kind[T]) -> Kind[dict[str, T]]:
    def check(value: Any) -> dict[str, T]:
        return {string(key): kind(item) for key, item in _mapping(value).items()}

    return check


def record(required: Mapping[str, Kind[Any]], **others: Kind[Any]) -> Kind[dict[str, Any]]:
    """An object with the `required` keys, and optionally the `others`."""
    kinds = {**required, **others}

    def check(value: Any) -> dict[str, Any]:
        result = {}
        for key, item in (value if type(value) is dict else _mapping(value)).items():
            if key not in kinds:
                raise InvalidValueError(
                    f"unknown key {show(key)}.{suggest(str(key), kinds)} The keys are {', '.join(kinds)}"
                )
            try:
                result[key] = kinds[key](item)
            except InvalidValueError as error:
                raise InvalidValueError(f"{key}: {error}") from None
        for key in required:
            if key not in result:
                raise InvalidValueError(f'the key "{key}" is missing from {show(value)}')
        return result

    return check


def tagged(tag: str, variants: Mapping[str, Kind[dict[str, Any]]], **aliases: str) -> Kind[dict[str, Any]]:
    """An object whose `tag` key says which of `variants` it is."""
    which = choice(*variants, **aliases)

    def check(value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise InvalidValueError(f'expected an object whose "{tag}" is {" or ".join(variants)}, got {show(value)}')
        try:
            name = which(value.get(tag))
        except InvalidValueError as error:
            raise InvalidValueError(f"{tag}: {error}") from None
        result = variants[name](value)
        result[tag] = name
        return result

    return check


def json_value(value: Any, depth: int = 0) -> Any:
    """Any JSON value."""
    if depth > 100:
        raise InvalidValueError("the value is nested more than 100 deep")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return string(value)
    if isinstance(value, Mapping):
        return {string(key): json_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(item, depth + 1) for item in value]
    return _any_number(value)


def _mapping(value: Any) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InvalidValueError(f"expected an object, got {show(value)}")
    return value


_any_number = number(-(2**63), 2**63)
real = number()
size = number(0)
unit = number(0, 1)
point = record({"x": real, "y": real})
transform = list_of(list_of(real, 3), 2)
