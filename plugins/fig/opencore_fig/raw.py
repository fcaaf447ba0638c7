"""The small values of a decoded message: ids, numbers, colours and matrices."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha1
from struct import Struct
from typing import Any, TypeVar

from opencore.document import Props
from opencore.document.kinds import LARGEST

T = TypeVar("T")
Raw = dict[str, Any]
"""A decoded Kiwi message or struct, with Figma's field names."""

NO_GUID = {"sessionID": 0xFFFFFFFF, "localID": 0xFFFFFFFF}
MATRIX_FIELDS = ("m00", "m01", "m02", "m10", "m11", "m12")
IDENTITY = dict(zip(MATRIX_FIELDS, (1, 0, 0, 0, 1, 0), strict=True))
_FLOAT = Struct("<f")


def id_of(guid: Raw) -> str:
    return "%d:%d" % (guid["sessionID"], guid["localID"])  # noqa: UP031 - it is hot, and this is twice as fast


def digest(data: bytes) -> str:
    return sha1(data, usedforsecurity=False).hexdigest()


@lru_cache(maxsize=1 << 16)
def real(value: float) -> float:
    """A finite number. A 32-bit float gets its short spelling: 0.2 rather than 0.20000000298."""
    if not -LARGEST <= value <= LARGEST:
        return 0 if value != value else LARGEST if value > 0 else -LARGEST
    if value == int(value):
        return int(value)
    short = float(f"{value:.7g}")
    return short if _FLOAT.pack(short) == _FLOAT.pack(value) else float(f"{value:.9g}")


@lru_cache(maxsize=1 << 16)
def size(value: float) -> float:
    return real(value) if value > 0 else 0


def unit(value: float) -> float:
    return 1 if value >= 1 else size(value)


def point(vector: Raw) -> Props:
    return {"x": real(vector["x"]), "y": real(vector["y"])}


def color(raw: Raw) -> Props:
    return {"r": unit(raw["r"]), "g": unit(raw["g"]), "b": unit(raw["b"]), "a": unit(raw["a"])}


def matrix_rows(raw: Raw | None) -> list[list[float]]:
    parts: list[float] = [real(raw[name]) for name in MATRIX_FIELDS] if raw else [1, 0, 0, 0, 1, 0]
    return [parts[:3], parts[3:]]


def plain_value(type: str, value: Any) -> Any:
    """A variable's value that is no alias."""
    if type == "COLOR":
        return color(value)
    return real(value) if type == "FLOAT" else bool(value) if type == "BOOLEAN" else str(value)


def inverted(table: dict[str, T]) -> dict[T, str]:
    """Where several keys share a value, the first is the one to write."""
    return {value: key for key, value in reversed(table.items())}


def guid_of(id: str) -> Raw:
    session, local = id.split(":")
    return {"sessionID": int(session), "localID": int(local)}


def vector(x: float, y: float) -> Raw:
    return {"x": x, "y": y}


def amended(raw: Raw, patch: Raw) -> Raw:
    """`raw` with the fields of `patch`, where None removes one. It is `raw` itself if that changes nothing."""
    if all(raw.get(field) == value for field, value in patch.items()):
        return raw
    return {field: value for field, value in (raw | patch).items() if value is not None}
