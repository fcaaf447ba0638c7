"""Pages of generated code, for replies that have a cap. A page holds whole siblings, and says how to get the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from opencore import InvalidValueError
from opencore.replies import byte_length
from opencore_codegen.capping import count_that_fits
from opencore_codegen.hooks import Child, Component, Element
from opencore_codegen.modules import Program
from opencore_codegen.reading.element import LayerElement, comment
from opencore_codegen.spelling import px

_LONGEST_NAME = 200
_MOST_IDS = 20
_DEEPEST_CUT = 8

Advice = Callable[[str, int, str], str]
"""How to ask for a node's code, from an offset on; in a part of it, if one is given."""
_Path = tuple[int, ...]


def _count(child: Child) -> int:
    return len(child.loop.rows) if isinstance(child, Element) and child.loop else 1


def _length(element: Element) -> int:
    return 0 if element.is_text or element.kind == "snippet" else sum(map(_count, element.children))


def _between(element: Element, start: int, end: int) -> list[Child]:
    """Its children in a range, where each row of a loop counts."""
    found: list[Child] = []
    for child in element.children:
        count = _count(child)
        if start < count and end > 0 and isinstance(child, Element) and child.loop:
            found.append(replace(child, loop=child.loop._replace(rows=child.loop.rows[max(start, 0) : end])))
        elif start < count and end > 0:
            found.append(child)
        start, end = start - count, end - count
    return found


class Pages:
    def __init__(
        self, program: Program, advice: Advice, subject: Component | None = None, offset: int = 0, part: str = ""
    ) -> None:
        """Pages through the first screen, or through `subject`, a component that was asked for.

        `part` leads to one of its elements by the numbers of children, and `offset` skips children there.
        """
        self._program, self._advice, self._offset = program, advice, offset
        self._whole_length = 0
        self._is_first = not (offset or part)
        self.components = [subject, *program.screens] if subject else program.screens
        self._subject = self.components[0]
        self._id = program.ids[subject.name] if subject else self._subject.root.id
        self._path, self._top = _follow(self._subject.root, part)
        if not self._is_first and (len(program.screens) > 1 or offset >= max(1, _length(self._top))):
            raise InvalidValueError(f"offset is {offset}, but it needs one node with more visible children than that.")
        earlier = Component("", Element("", children=_between(self._top, 0, offset)))
        self._given = {each.name for each in program.used_by([earlier])}

    def whole(self) -> str:
        if self._is_first:
            text = self._program.source(self._ordered(self.components, set()))
            self._whole_length = byte_length(text)
            return text
        return self._page(self._from_offset(_length(self._top)), self._given)

    def within(self, limit: int) -> str:
        program = self._program
        left_out = self._given | {
            each.name for each in program.used_by(self.components) if byte_length(program.source([each])) > limit // 2
        }
        is_too_long = len(self.components) == 1 and not left_out and self._whole_length > limit
        if self._is_first and not is_too_long:
            write = partial(self._several, left_out)
            if count := count_that_fits(write, len(self.components), limit):
                return write(count)
        for omitted in (left_out, set(program.components)):
            if (text := self._descend(self._top, self._path, lambda element: element, omitted, limit)) is not None:
                return text
        return self._page(self._cut(self._top, limit), set(program.components))

    def _several(self, left_out: set[str], count: int) -> str:
        rest = [each.root.id for each in self.components[count:] if each.root.id != self._id]
        more = [f"{len(rest)} more selected nodes are left out, first {', '.join(rest[:_MOST_IDS])}."] * bool(rest)
        return self._text(self.components[:count], left_out, more)

    def _descend(
        self, element: Element, path: _Path, into_page: Callable[[Element], Element], left_out: set[str], limit: int
    ) -> str | None:
        """As many whole children as fit. Where not even one does, the same inside that one."""
        start = self._offset if element is self._top else 0

        def with_children(children: list[Child]) -> Element:
            return into_page(self._shortened(element, path, children, start + sum(map(_count, children))))

        def write(count: int) -> str:
            return self._page(with_children(_between(element, start, start + count)), left_out)

        if count := count_that_fits(write, _length(element) - start, limit):
            return write(count)
        first = next(iter(_between(element, start, start + 1)), None) if _length(element) else None
        if not isinstance(first, Element) or first.loop:
            return None
        if _length(first) and len(path) - len(self._path) >= _DEEPEST_CUT:
            return self._page(with_children([self._shortened(first, (*path, start), [], 0)]), left_out)
        if _length(first):
            return self._descend(first, (*path, start), lambda inner: with_children([inner]), left_out, limit)
        text = self._page(with_children([self._cut(first, limit)]), left_out)
        return text if byte_length(text) <= limit else None

    def _shortened(self, element: Element, path: _Path, children: list[Child], end: int) -> Element:
        copy = replace(element, children=children, name=element.name[:_LONGEST_NAME])
        if rest := _length(element) - end:
            note = f"{rest} layer{'s' * (rest > 1)} left out: {self._advice(self._id, end, '.'.join(map(str, path)))}"
            copy.children = [*children, comment(note)]
            if isinstance(element, LayerElement) and element.id and self._subject.is_screen:
                copy.style = {"min-height": px(element.size[1])} | element.style
        return copy

    def _from_offset(self, end: int) -> Element:
        return replace(self._top, children=_between(self._top, self._offset, end))

    def _cut(self, element: Element, limit: int) -> Element:
        words = element.words() if isinstance(element, LayerElement) and element.is_text else ""
        if len(words) <= limit // 8:
            return (
                element
                if not _length(element)
                else replace(element, children=[comment(f"Its layers do not fit: {self._advice('', 0, '')}")])
            )
        note = comment(f"The text is cut. Read all {len(words):,} characters with get_node or use_figma.")
        return replace(element, children=[words[: limit // 8] + "…", note])

    def _page(self, root: Element, left_out: set[str]) -> str:
        rest = [each.root.id for each in self._program.screens[1:]]
        notes = [f"{len(rest)} more selected nodes are left out, first {', '.join(rest[:_MOST_IDS])}."] * bool(rest)
        if not self._is_first:
            notes.append("This page goes on from an earlier one. Put its root's children where that one left them out.")
        return self._text([replace(self._subject, root=root)], left_out, notes)

    def _ordered(self, components: Sequence[Component], left_out: set[str]) -> list[Component]:
        return [*self._program.used_by(components, left_out), *components]

    def _text(self, components: Sequence[Component], left_out: set[str], notes: list[str]) -> str:
        program, shown = self._program, self._ordered(components, left_out)
        imported = [
            name for name in program.called_by(each.root for each in shown) if all(each.name != name for each in shown)
        ]
        pointers = [
            f"{name} is on an earlier page."
            if name in self._given
            else f"{name} is left out: {self._advice(program.ids[name], 0, '')}"
            for name in imported
        ]
        return program.source(shown, [*notes, *pointers])


def _follow(root: Element, part: str) -> tuple[_Path, Element]:
    element = root
    steps = part.split(".") if part else []
    for step in steps:
        found = _between(element, int(step), int(step) + 1) if step.isdecimal() and _length(element) else []
        if not found or not isinstance(found[0], Element):
            raise InvalidValueError(f'There is no part "{part}". Give one that a comment in the code names.')
        element = found[0]
    return tuple(map(int, steps)), replace(element, when="") if steps else element
