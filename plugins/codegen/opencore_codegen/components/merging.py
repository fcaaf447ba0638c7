"""Makes one React component of all the instances of a design component.

What they share is its body. What follows a variant is a condition, and any other difference is a prop, so each
call draws exactly what its instance shows.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from opencore_codegen.reading.element import Usage
from opencore_codegen.spelling import camel, js_string, unused
from opencore_codegen.tags import Tag, Value, content, one_line, source, string

_RESERVED = frozenset(
    """arguments await break case catch children class className const continue cx debugger default delete do else enum
    eval export extends false finally for function if implements import in instanceof interface key let new null
    package private protected public ref rest return static style super switch this throw true try typeof undefined
    var void while with yield""".split()  # noqa: SIM905
)
_PLACEMENT = frozenset(
    """left right top bottom flex flex-shrink align-self justify-self grid-column grid-row margin z-index contain rotate
    scale transform clip-path""".split()  # noqa: SIM905
)
"""Where an instance lies is for its caller to say, even where all agree."""
_SIZES = frozenset({"width", "height", "min-width", "min-height", "position"})
_LABELS = ("data-node-id", "data-name")
_MOST_CONDITIONS = 3
_FLAGS = {True: Value("true", "boolean"), False: Value("false", "boolean")}

Uses = Mapping[int, Tag]
"""The same layer in each instance that has it, by the instance's number."""


@dataclass
class _Prop:
    type: str
    values: dict[int, Value | None]
    default: Value | None = None


class Component:
    def __init__(self, name: str, bodies: list[Tag], usages: list[Usage], taken: frozenset[str]) -> None:
        """`taken` holds the names that a prop must not hide."""
        self.name, self.bodies, self.taken = name, bodies, taken
        self.variants = [usage.variants for usage in usages]
        self._props: dict[str, _Prop] = {}
        self._variant_props: dict[str, str] = {}
        names = dict.fromkeys(name for each in self.variants for name in each)
        self._axes = [name for name in names if len({each.get(name) for each in self.variants}) > 1]
        self._own_classes: list[dict[str, str]] = [{} for _ in bodies]
        """What each call passes as `className`."""
        self._hand_classes_to_callers()
        roots = dict(enumerate(bodies))
        self.body = Tag("div", {"data-name": string(usages[0].name)}, spread="rest")
        self._merge_classes(self.body, roots)
        self.body.computed_classes.append("className")
        self.body.children = self._merge_children(roots)

    def _hand_classes_to_callers(self) -> None:
        for name in dict.fromkeys(name for body in self.bodies for name in body.classes):
            classes = {index: body.classes.get(name, "") for index, body in enumerate(self.bodies)}
            distinct = set(classes.values())
            if name in _PLACEMENT or "absolute" in distinct or (len(distinct) > 1 and name in _SIZES):
                usual = dict.fromkeys(classes, "")
            elif len(distinct) == 1 or self._deciding(classes):
                continue
            else:
                usual = self._usual(classes)
            for index, body in enumerate(self.bodies):
                if (
                    classes[index] != usual[index]
                ):  # Of two classes for one property, only an important one surely wins.
                    self._own_classes[index][name] = classes[index] + "!" * bool(usual[index])
                body.classes[name] = usual[index]

    def _usual(self, classes: dict[int, str]) -> dict[int, str]:
        """For each instance, the commonest class of its variant; or none, where one class cannot replace another."""
        counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for index, each in classes.items():
            counts[self._case(tuple(self._axes), index)][each] += 1
        usual = {index: counts[self._case(tuple(self._axes), index)].most_common(1)[0][0] for index in classes}
        prefixes = {each.partition("-")[0] if " " not in each else "" for each in classes.values()}
        replaceable = len(prefixes) == 1 and "" not in prefixes
        is_decided = len(set(usual.values())) == 1 or self._deciding(usual)
        return usual if replaceable and is_decided else dict.fromkeys(classes, "")

    def call(self, index: int) -> Tag:
        """The tag that stands for one of the instances."""
        body = self.bodies[index]
        attributes = {
            name: value
            for name, prop in self._props.items()
            if (value := prop.values.get(index)) is not None and value != prop.default
        }
        attributes |= {
            name: value for name, value in body.attributes.items() if self.body.attributes.get(name) != value
        }
        return Tag(self.name, attributes, classes=self._own_classes[index], role=body.role, properties=body.properties)

    def source(self, prefix: str = "") -> Iterator[str]:
        parameters = [f"{name} = {prop.default.code}" if prop.default else name for name, prop in self._props.items()]
        types = [f"  {name}?: {prop.type};" for name, prop in self._props.items()]
        if types:
            yield from (f"type {self.name}Props = DivProps<{{", *types, "}>;", "")
        signature = f"{{ {', '.join([*parameters, 'className', '...rest'])} }}: {self.name if types else 'Div'}Props"
        yield from (f"{prefix}function {self.name}({signature}) {{", "  return (", *source(self.body, 2), "  );", "}")

    def _merge(self, uses: Uses) -> Tag:
        first = next(iter(uses.values()))
        merged = Tag(first.name, is_text=first.is_text)
        self._merge_classes(merged, uses)
        for name in dict.fromkeys(name for tag in uses.values() for name in tag.attributes):
            values = {index: tag.attributes.get(name) for index, tag in uses.items()}
            if name in _LABELS or len(set(values.values())) == 1:
                merged.attributes[name] = next(each for each in values.values() if each)
            else:
                swap = first.properties.get("mainComponent") if name == "src" else None
                merged.attributes[name] = self._prop(f"{swap or first.role} {name}", values)
        if first.is_text:
            words = {index: _words(tag) for index, tag in uses.items()}
            declared = first.properties.get("characters")
            varies = declared or len(set(words.values())) > 1
            merged.children = [self._prop(declared or first.role, words, "text")] if varies else first.children
        else:
            merged.children = self._merge_children(uses)
        return merged

    def _merge_children(self, parents: Uses) -> list[Tag | Value]:
        children: list[Tag | Value] = []
        for uses in _aligned(parents):
            first = next(iter(uses.values()))
            if len({(tag.name, tag.is_text) for tag in uses.values()}) > 1:
                nodes = {index: Value(one_line(tag), "ReactNode") for index, tag in uses.items()}
                name = first.properties.get("mainComponent") or first.role
                children.append(self._prop(name, {index: nodes.get(index) for index in parents}, "slot", default=False))
                continue
            shown = {index: index in uses for index in parents}
            declared, condition = first.properties.get("visible"), ""
            if not declared and len(uses) < len(parents) and (axes := self._deciding(shown)):
                condition = self._condition(axes, list(uses))
            elif declared or len(uses) < len(parents):
                flags = {index: _FLAGS[each] for index, each in shown.items()}
                condition = self._prop(declared or f"show {first.role}", flags, "show").code
            children.append(merged := self._merge(uses))
            merged.condition = condition
        return children

    def _merge_classes(self, merged: Tag, uses: Uses) -> None:
        varying: dict[tuple[str, ...], dict[int, list[str]]] = {}
        for name in dict.fromkeys(name for tag in uses.values() for name, each in tag.classes.items() if each):
            classes = {index: tag.classes.get(name, "") for index, tag in uses.items()}
            if len(set(classes.values())) == 1:
                merged.classes[name] = next(iter(classes.values()))
                continue
            group = varying.setdefault(self._deciding(classes), {index: [] for index in uses})
            for index, each in classes.items():
                group[index] += [each] * bool(each)
        for axes, group in varying.items():
            joined = {index: " ".join(each) for index, each in group.items()}
            if not axes:
                values = {index: string(each) for index, each in joined.items()}
                merged.computed_classes.append(self._prop(f"{next(iter(uses.values())).role} class", values).code)
                continue
            for names in filter(None, dict.fromkeys(joined.values())):
                condition = self._condition(axes, [index for index in joined if joined[index] == names])
                merged.computed_classes.append(f"{condition} && {js_string(names)}")

    def _deciding(self, outcomes: Mapping[int, Hashable]) -> tuple[str, ...]:
        """The fewest variant properties that tell the outcomes apart, or none where they cannot."""
        for count in range(1, _MOST_CONDITIONS + 1):
            for axes in combinations(self._axes, count):
                cases = {(self._case(axes, index), outcome) for index, outcome in outcomes.items()}
                if len(cases) == len({case for case, _ in cases}):
                    return axes
        return ()

    def _case(self, axes: tuple[str, ...], index: int) -> tuple[str, ...]:
        return tuple(self.variants[index].get(axis, "") for axis in axes)

    def _condition(self, axes: tuple[str, ...], indices: list[int]) -> str:
        cases = dict.fromkeys(" && ".join(self._test(axis, index) for axis in axes) for index in indices)
        return next(iter(cases)) if len(cases) == 1 else f"({' || '.join(cases)})"

    def _test(self, axis: str, index: int) -> str:
        if axis not in self._variant_props:
            options = [each.get(axis, "") for each in self.variants]
            is_flag = {each.lower() for each in options} == {"true", "false"} and len(set(options)) == 2
            values = [_FLAGS[each.lower() == "true"] if is_flag else _option(each) for each in options]
            self._variant_props[axis] = self._prop(axis, dict(enumerate(values)), "variant").code
        name = self._variant_props[axis]
        value = self._props[name].values[index]
        assert value is not None
        return {"true": name, "false": f"!{name}"}.get(value.code) or f"{name} === {value.code}"

    def _prop(
        self, label: str, values: Mapping[int, Value | None], fallback: str = "layer", *, default: bool = True
    ) -> Value:
        """A parameter that takes these values. Layers that always agree share one."""
        name = camel(label, fallback)
        name = camel(f"{name} {fallback}", "") if name in _RESERVED else name
        types = dict.fromkeys(value.type for value in values.values() if value)
        type = "ReactNode" if "ReactNode" in types else " | ".join(types)
        if name not in self._props or self._props[name].values != values:
            name = unused(name, self._props.keys() | self.taken)
            first = next(iter(values.values())) if default and all(values.values()) else None
            self._props[name] = _Prop(type, dict(values), first)
        return Value(name, type)


def _option(text: str) -> Value:
    return string(text)._replace(type=js_string(text))


def _words(tag: Tag) -> Value:
    only = tag.children[0] if len(tag.children) == 1 else None
    return only if isinstance(only, Value) else Value(content(tag) if only else f"<>{content(tag)}</>", "ReactNode")


def _aligned(parents: Uses) -> list[dict[int, Tag]]:
    """The children of all the parents in one order, with those of the same name together."""
    rows: list[tuple[tuple[str, int], dict[int, Tag]]] = []
    for index, parent in parents.items():
        at, seen = 0, dict[str, int]()
        for child in parent.children:
            assert isinstance(child, Tag)
            seen[child.role] = seen.get(child.role, 0) + 1
            key = (child.role, seen[child.role])
            match = next((row for row in range(at, len(rows)) if rows[row][0] == key), None)
            if match is None:
                rows.insert(at, (key, {}))
            at = at if match is None else match
            rows[at][1][index] = child
            at += 1
    return [uses for _, uses in rows]
