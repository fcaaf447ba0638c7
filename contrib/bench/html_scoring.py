"""Compares an imported frame with the browser's page. Layers are matched to elements by place and words alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from opencore import Node, Session
from opencore.document import Document, Record
from opencore.geometry import Matrix, apply, invert, multiply, transform_box
from opencore.protocols import PACKAGES
from opencore_html.capture.gate import PageSource
from opencore_html.capture.loading import Job, load
from opencore_html.capture.tailwind import PACKAGE, Theme
from opencore_html.settings import HtmlSettings

WIDE, NARROW, HEIGHT = 1280, 1100, 800
TOLERANCE = 2
Edges = tuple[float, float, float, float]
"""Left, top, right and bottom. For words, the top and the bottom are their first and last baselines."""


class Seen(NamedTuple):
    elements: list[dict]
    picture: bytes


def look_at(session: Session, path: str) -> tuple[Seen, Seen]:
    """The page at both widths, with the Tailwind and the fonts that an import gives it."""
    registry, root = session.registry, session.workspace.root
    text = registry.service("text").within(root, fetch=True)
    source = PageSource.local((root / path).read_bytes(), path)
    settings, none = registry.settings_of(HtmlSettings), Theme("", root)
    job = Job(source, root, settings, text, lambda: registry.service(PACKAGES).folder(PACKAGE), css=none, theme=none)
    script = Path(__file__).with_name("html_reference.js").read_text(encoding="utf-8")

    async def work(context) -> tuple[Seen, Seen]:
        page = await load(context, job)
        await page.protocol.send("Emulation.setScriptExecutionDisabled", {"value": True})
        wide = Seen(await page.evaluate(script), await page.tab.screenshot(full_page=True))
        await page.tab.set_viewport_size({"width": NARROW, "height": HEIGHT})
        return wide, Seen(await page.evaluate(script), await page.tab.screenshot(full_page=True))

    return registry.service("html_browser").run(work, viewport={"width": WIDE, "height": HEIGHT})


def _letters(text: str) -> str:
    return "".join(each for each in text.casefold() if not each.isspace() and each not in "\xad\u200b")


class Layers:
    """Where a frame's layers and letters are."""

    def __init__(self, frame: Node) -> None:
        document = frame.document
        origin = invert(document.absolute_transform(frame.record))
        self.boxes: dict[str, Edges] = {}
        self.words: dict[str, tuple[str, list[tuple[float, float, float]]]] = {}
        for record in frame.record.subtree():
            matrix = multiply(origin, document.absolute_transform(record))
            if record.type == "TEXT":
                glyphs = list(_glyphs(document, record, matrix))
                self.words[record.id] = "".join(each[0] for each in glyphs), [each[1:] for each in glyphs]
            else:
                x, y, width, height = transform_box(matrix, (0, 0, *document.box(record)[2:]))
                self.boxes[record.id] = (x, y, x + width, y + height)

    def candidates(self, text: str) -> Iterator[tuple[str, int]]:
        if not text:
            yield from ((id, -1) for id in self.boxes)
            return
        wanted = _letters(text)
        for id, (letters, _) in self.words.items():
            start = letters.find(wanted)
            while start >= 0:
                yield id, start
                start = letters.find(wanted, start + 1)
            if letters.endswith("…") and (kept := letters[:-1]) and wanted.startswith(kept):
                yield id, 0

    def error(self, match: tuple[str, int], element: dict) -> float:
        id, start = match
        if start < 0:
            edges = self.boxes[id]
        else:
            letters, places = self.words[id]
            if not (places := places[start : start + len(_letters(element["text"]))]):
                return float("inf")
            edges = (min(each[0] for each in places), places[0][2], max(each[1] for each in places), places[-1][2])
            if letters.endswith("…") and start + len(places) >= len(
                letters
            ):  # The browser measures what it cut off too.
                edges = (*edges[:2], *element["edges"][2:])
        return max(abs(a - b) for a, b in zip(edges, element["edges"], strict=True))


def _glyphs(document: Document, record: Record, matrix: Matrix) -> Iterator[tuple[str, float, float, float]]:
    """Each letter, with its left and right edges and its baseline."""
    values = document.values(record)
    width, height = document.box(record)[2:]
    layout = document.services.text.layout(
        values, None if values.get("textAutoResize") == "WIDTH_AND_HEIGHT" else width, height
    )
    for run in layout.runs:
        lefts = [x for x, _ in run.positions]
        spacing = run.values.get("letterSpacing", {"value": 0})["value"]
        rights = [*lefts[1:], lefts[0] + run.width] if lefts else []
        for index, character in enumerate(run.text):
            glyph = max(
                (each for each in range(len(lefts)) if run.clusters[each] <= index),
                key=run.clusters.__getitem__,
                default=None,
            )
            for letter in _letters(character) if glyph is not None else "":
                left, baseline = apply(matrix, lefts[glyph], run.positions[glyph][1])
                yield letter, left, apply(matrix, rights[glyph] - spacing, run.positions[glyph][1])[0], baseline


@dataclass
class Score:
    elements: int = 0
    misses: list[str] = field(default_factory=list)
    resized_misses: list[str] = field(default_factory=list)
    frames: int = 0
    free_frames: list[str] = field(default_factory=list)

    def add(self, other: Score) -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    @property
    def shares(self) -> tuple[float, float, float]:
        """Elements in place, frames in auto layout, and elements in place after resizing."""
        elements, frames = max(1, self.elements), max(1, self.frames)
        return (
            1 - len(self.misses) / elements,
            1 - len(self.free_frames) / frames,
            1 - len(self.resized_misses) / elements,
        )


def score(frame: Node, wide: Seen, narrow: Seen) -> Score:
    """It leaves the frame resized."""
    result, layers = Score(len(wide.elements)), Layers(frame)
    for record in frame.record.subtree():
        is_drawing = all(
            each.props.get("constraints", {}).get("vertical") == "SCALE" or each.type == "GROUP"
            for each in record.children
        )
        if record.type == "FRAME" and len(record.children) > 1 and not is_drawing:
            result.frames += 1
            result.free_frames += [record.props.get("name", "")] * ("layoutMode" not in record.props)
    frame.set_size(width=NARROW)
    resized = Layers(frame)
    for before, after in zip(wide.elements, narrow.elements, strict=True):
        errors = {match: layers.error(match, before) for match in layers.candidates(before["text"])}
        least = min(errors.values(), default=float("inf"))
        # Nested layers may share a box, and then any of them may be the element's.
        matches = [match for match, error in errors.items() if error <= least + 0.5]
        later = min((resized.error(match, after) for match in matches if after["edges"]), default=float("inf"))
        place = ", ".join(f"{each:.0f}" for each in before["edges"])
        result.misses += [f"{before['label']} at {place} is off by {least:.1f}"] * (least > TOLERANCE)
        result.resized_misses += [f"{before['label']} at {place} is off by {later:.1f}"] * (later > TOLERANCE)
    return result
