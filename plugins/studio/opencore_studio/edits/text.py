"""Words and fonts."""

from __future__ import annotations

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any, Literal

from opencore import FigmaAPI, Node, ToolError
from opencore.document import parse_style, style_name
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit
from opencore_studio.edits.spans import Span, read, write

_BOLD, _REGULAR, _LEAST_BOLD = 700, 400, 600
_TOKENS = re.compile(r"\w+|\s+|.")

Splice = tuple[int, int, str]
"""From, to and what goes there, in UTF-16 units of the text as the splice before it left it."""


@edit()
def reword(
    figma: FigmaAPI, nodes: list[Node], text: str, was: str | None = None, splices: list[Splice] | None = None
) -> Done:
    """`was` is what the user began with, and `splices` what they typed where. A text that is emptied so is removed."""
    subject = wording.layers(nodes)
    for node in nodes:
        if splices is not None and not text and node.record.source is None:
            node.remove()
            return Done(f"Deleted {subject}", [])
        if was is not None and was != node.characters:
            node.replace_text(_merged(was, text, node))
        elif splices and node.value("textRuns"):  # Only the caret's place says which style a new letter takes.
            for start, end, typed in splices:
                if typed:
                    node.insert_characters(end, typed, "BEFORE")
                if end > start:
                    node.delete_characters(start, end)
        else:
            node.replace_text(text)
    return Done(wording.changed(["characters"], subject))


def _merged(was: str, mine: str, node: Node) -> str:
    """Both the user's changes and another writer's. Where they are to the same words, the user's stand."""
    base = _TOKENS.findall(was)

    def changes(text: str) -> list[tuple[int, int, list[str]]]:
        tokens = _TOKENS.findall(text)
        steps = SequenceMatcher(None, base, tokens).get_opcodes()
        return [(start, end, tokens[first:last]) for tag, start, end, first, last in steps if tag != "equal"]

    own = changes(mine)
    theirs = [each for each in changes(node.characters) if each not in own]
    kept = [each for each in theirs if not any(each[0] <= end and start <= each[1] for start, end, _ in own)]
    if len(kept) < len(theirs):
        node.document.warn("Someone changed the same words while you typed. Yours were kept, and Undo shows theirs.")
    for start, end, tokens in sorted([*own, *kept], reverse=True):
        base[start:end] = tokens
    return "".join(base)


@edit()
def set_font(
    figma: FigmaAPI, nodes: list[Node], family: str | None = None, style: str | None = None, span: Span = None
) -> Done:
    """What is not given stays, for each stretch of each text, as far as the family allows."""
    if family:
        figma.load_font({"family": family})

    def changed(font: dict[str, Any]) -> dict[str, Any]:
        name, wanted = family or font["family"], style or font["style"]
        offered = font_styles(figma, name)
        return {"family": name, "style": wanted if wanted in offered else _nearest(offered, *parse_style(wanted))}

    _change_fonts(nodes, span, changed)
    return Done(wording.changed(["fontName"], wording.layers(nodes)))


@edit()
def emphasize(
    figma: FigmaAPI, nodes: list[Node], how: Literal["bold", "italic", "underline"], span: Span = None
) -> Done:
    """Turns it on, or off if it is on throughout."""
    texts = [node for node in nodes if node.kind == "TEXT"]
    if not texts:
        raise ToolError(f"Only text takes {how}. Select a text layer.")
    if how == "underline":
        is_on = all(read(node, "textDecoration", span) == "UNDERLINE" for node in texts)
        for node in texts:
            write(node, "textDecoration", "NONE" if is_on else "UNDERLINE", span)
    else:
        styles = [parse_style(font["style"]) for node in texts for _, font in _fonts(node, span)]
        is_on = all(weight >= _LEAST_BOLD if how == "bold" else italic for weight, italic in styles)

        def changed(font: dict[str, Any]) -> dict[str, Any]:
            weight, italic = parse_style(font["style"])
            wanted = (_REGULAR if is_on else _BOLD, italic) if how == "bold" else (weight, not is_on)
            return {"family": font["family"], "style": _nearest(font_styles(figma, font["family"]), *wanted)}

        _change_fonts(texts, span, changed)
    return Done(f"Turned {how} {'off' if is_on else 'on'} in {wording.layers(texts)}")


def font_styles(figma: FigmaAPI, family: str) -> list[str]:
    """Those that are here, and those that can be fetched."""
    engine = figma.document.services.text
    here, offer = engine.styles(family), None if family == "Inter" else engine.offer(family)
    return [*here, *(style for style in (offer.styles if offer else ()) if not engine.available(family, style))]


def _nearest(styles: list[str], weight: int, italic: bool) -> str:
    def distance(style: str) -> tuple[bool, int, int]:
        its_weight, its_italic = parse_style(style)
        return its_italic != italic, abs(its_weight - weight), len(style)

    return min(styles, key=distance, default=style_name(weight, italic))


def _fonts(node: Node, span: Span) -> list[tuple[Span, dict[str, Any]]]:
    segments = node.get_styled_text_segments(["fontName"], *(span or ()))
    if not span and len(segments) < 2:
        return [(None, node.font_name)]
    return [((each["start"], each["end"]), each["fontName"]) for each in segments]


def _change_fonts(nodes: list[Node], span: Span, changed: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    for node in nodes:
        for stretch, font in _fonts(node, span):
            write(node, "fontName", changed(font), stretch)
