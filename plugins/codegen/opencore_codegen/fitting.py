"""Shallower versions of a design, for replies that have a cap."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from opencore.replies import byte_length
from opencore_codegen.reading.element import Element
from opencore_codegen.spelling import px

_LARGEST_WHOLE_INSTANCE = 30
_SMALLEST_ELEMENT = 20
"""In bytes. It bounds how many elements are worth trying."""
_LONGEST_NAME = 200

Advice = Callable[[str, int], str]
"""How to ask for a node's layers from an offset on."""


def most_that_fits(write: Callable[[int], str], most: int, limit: int) -> str:
    """The text for the largest count from 1 to `most` that stays within the limit, or else that for 1."""
    low, high = 1, max(1, min(most, limit // _SMALLEST_ELEMENT))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if byte_length(write(middle)) <= limit else (low, middle - 1)
    return write(low)


def within(roots: list[Element], write: Callable[[list[Element]], str], advice: Advice, offset: int, limit: int) -> str:
    """Keep the upper levels. Each element that loses layers keeps its size, and says how to get them."""
    order = list(roots)
    for element in order:
        if not _is_unit(element, roots):
            order += element.layers()

    def attempt(count: int) -> str:
        kept = {inner for each in order[:count] for inner in (each.walk() if _is_unit(each, roots) else [each])}
        shown = [_pruned(root, kept, advice, offset, limit // 8) for root in roots if root in kept]
        if left_out := ", ".join(root.id for root in roots[len(shown) : len(shown) + 20]):
            shown[-1].omission += f" {len(roots) - len(shown)} more selected nodes are left out, first {left_out}."
            shown[-1].usage = None
        return write(shown)

    return most_that_fits(attempt, len(order), limit)


def _is_unit(element: Element, roots: list[Element]) -> bool:
    """A small instance comes whole or not at all, so that it can stay a component."""
    is_nested_instance = element.usage is not None and element not in roots
    return is_nested_instance and next(islice(element.walk(), _LARGEST_WHOLE_INSTANCE, None), None) is None


def _pruned(element: Element, kept: set[Element], advice: Advice, offset: int, longest_text: int) -> Element:
    layers = element.layers()
    copy = replace(element, name=element.name[:_LONGEST_NAME])
    if not layers:
        words = "".join(part for each in element.walk() for part in each.children if isinstance(part, str))
        if len(words) > longest_text:
            copy.children = [words[:longest_text] + "…"]
            copy.omission = f"The text is cut. Read all {len(words):,} characters with get_node or use_figma."
        return copy
    shown = [_pruned(child, kept, advice, 0, longest_text) for child in layers if child in kept]
    copy.children = list(shown)
    if len(shown) < len(layers):
        count = sum(bool(each.id) for child in layers[len(shown) :] for each in child.walk())
        copy.omission = f"{count} layer{'s' * (count > 1)} left out: {advice(element.id, offset + len(shown))}"
        sizes = dict(zip(("width", "height"), map(px, element.size), strict=True))
        copy.style = element.style | sizes
    if any(each.omission for each in copy.walk()):
        copy.usage = None
    return copy
