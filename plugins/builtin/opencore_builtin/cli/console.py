"""All that the commands print. A document's text reaches the terminal only through here."""

from __future__ import annotations

import codecs
import json
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from threading import Event, Thread
from typing import Any

import click

from opencore.errors import CONTROLS, printable

_UNSAFE_IN_JSON = re.compile(f"(?!\n){CONTROLS}")
_PATIENCE_SECONDS = 0.5


def say(*lines: str) -> None:
    if lines:
        click.echo("\n".join(map(printable, lines)))


def note(*lines: str) -> None:
    if lines:
        click.echo("\n".join(map(printable, lines)), err=True)


def warn(*warnings: str) -> None:
    note(*(f"Warning: {warning}" for warning in warnings))


def answer(value: Any, as_json: bool, lines: Iterable[str] | None = None) -> None:
    """Print one JSON value for a program, or for a person `lines` or else the value's outline."""
    if not as_json:
        say(*(outline(value) if lines is None else lines))
        return
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8, indent=2 if sys.stdout.isatty() else None)
    click.echo(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def outline(value: Any) -> list[str]:
    """A JSON value as indented lines."""
    if isinstance(value, str):
        return value.split("\n")
    if not value or not isinstance(value, dict | list):
        return [inline(value)]
    lines = []
    for key, item in value.items() if isinstance(value, dict) else ((None, each) for each in value):
        label = "-" if key is None else f"{key}:"
        if _fits_a_line(item):
            lines.append(f"{label} {item if isinstance(item, str) else inline(item)}")
        elif key is None:
            first, *rest = outline(item)
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
        else:
            lines += [label, *(f"  {line}" for line in outline(item))]
    return lines


def _fits_a_line(value: Any) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return not any(isinstance(item, dict | list) for item in items) and len(inline(value)) <= 100
    return not isinstance(value, str) or "\n" not in value


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def table(rows: Iterable[Iterable[object]]) -> list[str]:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def progress(activity: str) -> Iterator[None]:
    """On a terminal, show what is going on and for how long, once it takes a while."""
    if not sys.stderr.isatty():
        yield
        return
    done, start = Event(), time.monotonic()

    def spin() -> None:
        line, marks = "", cycle("|/-\\")
        while not done.wait(0.1 if line else _PATIENCE_SECONDS):
            line = f"{next(marks)} {printable(activity)} ({time.monotonic() - start:.0f} s)"
            click.echo(f"\r{line}", err=True, nl=False)
        if line:
            click.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)

    spinner = Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield
    finally:
        done.set()
        spinner.join()
