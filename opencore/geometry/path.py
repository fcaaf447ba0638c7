"""An immutable path of lines and Bézier curves."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from opencore.geometry.matrix import Box, Matrix

Command = tuple[Any, ...]
"""("M", x, y), ("L", x, y), ("Q", cx, cy, x, y), ("C", c1x, c1y, c2x, c2y, x, y) or ("Z",)."""


class Path(NamedTuple):
    commands: tuple[Command, ...] = ()
    even_odd: bool = False

    def transformed(self, matrix: Matrix) -> Path:
        a, b, c, d, e, f = matrix
        moved: list[Command] = []
        for command in self.commands:  # Unrolled: every glyph of imported text passes here.
            verb = command[0]
            if verb == "Z":
                moved.append(command)
                continue
            x, y = command[-2:]
            x, y = a * x + c * y + e, b * x + d * y + f
            if verb == "Q":
                _, p, q, _, _ = command
                moved.append((verb, a * p + c * q + e, b * p + d * q + f, x, y))
            elif verb == "C":
                _, p, q, r, s, _, _ = command
                moved.append((verb, a * p + c * q + e, b * p + d * q + f, a * r + c * s + e, b * r + d * s + f, x, y))
            else:
                moved.append((verb, x, y))
        return Path(tuple(moved), self.even_odd)

    def bounds(self) -> Box | None:
        """The tight bounds of the curves, or None for an empty path."""
        xs: list[float] = []
        ys: list[float] = []
        x = y = start_x = start_y = 0.0
        for verb, *numbers in self.commands:
            if verb == "Z":
                x, y = start_x, start_y
                continue
            if verb == "M":
                start_x, start_y = numbers
            elif verb != "L":
                xs += _extremes(x, *numbers[::2])
                ys += _extremes(y, *numbers[1::2])
            x, y = numbers[-2:]
            xs.append(x)
            ys.append(y)
        return (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else None

    def to_svg(self, digits: int = 4) -> str:
        """SVG path data, spaced as Figma writes it."""
        template = " ".join([verb + " %s" * len(numbers) for verb, *numbers in self.commands])
        return template % tuple(self.spelled_numbers(digits))

    def spelled_numbers(self, digits: int) -> list[str]:
        """Those of all commands, as `format_number` gives them. Together they take a third of the time."""
        numbers = tuple([number for command in self.commands for number in command[1:]])
        text = f"%.{digits}f " * len(numbers) % numbers
        for _ in range(digits):
            text = text.replace("0 ", " ")
        return text.replace(". ", " ").replace("-0 ", "0 ").split()


def format_number(number: float, digits: int = 4) -> str:
    """A plain decimal with no exponent and no trailing zeros."""
    text = f"{number:.{digits}f}"
    text = text.rstrip("0").rstrip(".") if digits else text
    return "0" if text == "-0" else text


def _extremes(p0: float, p1: float, p2: float, p3: float | None = None) -> Iterator[float]:
    """Values of one coordinate where a curve turns."""
    if p3 is None:
        p1, p2, p3 = p0 + (p1 - p0) * 2 / 3, p2 + (p1 - p2) * 2 / 3, p2
    a, b, c = p3 - 3 * p2 + 3 * p1 - p0, 2 * (p2 - 2 * p1 + p0), p1 - p0
    if abs(a) < 1e-9:
        roots = [-c / b] if b else []
    elif (discriminant := b * b - 4 * a * c) >= 0:
        roots = [(-b + sign * math.sqrt(discriminant)) / (2 * a) for sign in (1, -1)]
    else:
        roots = []
    for t in roots:
        if 0 < t < 1:
            u = 1 - t
            yield u**3 * p0 + 3 * u * u * t * p1 + 3 * u * t * t * p2 + t**3 * p3
