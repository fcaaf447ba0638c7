"""Variable-length integers, which the schema and the message share."""

from __future__ import annotations

UINT_PATTERN = rb"[\x80-\xff]{0,4}+[\0-\x7f]"


def read_uint(data: bytes, at: int) -> tuple[int, int]:
    """The value, and the position after it."""
    if data[at] < 128:
        return data[at], at + 1
    value = 0
    for shift in (0, 7, 14, 21, 28):
        byte = data[at]
        at += 1
        value |= (byte & 127) << shift
        if byte < 128:
            break
    return value & 0xFFFFFFFF, at


def read_uint64(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for shift in range(0, 56, 7):
        byte = data[at]
        at += 1
        value |= (byte & 127) << shift
        if byte < 128:
            return value, at
    return value | data[at] << 56, at + 1


def write_uint(out: bytearray, value: int) -> None:
    """Writes 64-bit values too: their ninth byte has no continuation bit."""
    for _ in range(8):
        if value < 128:
            break
        out.append(value & 127 | 128)
        value >>= 7
    out.append(value)


def uint_bytes(*values: int) -> bytes:
    out = bytearray()
    for value in values:
        write_uint(out, value)
    return bytes(out)


def zigzag(value: int) -> int:
    return ~(value << 1) if value < 0 else value << 1


def unzigzag(value: int) -> int:
    return ~(value >> 1) if value & 1 else value >> 1
