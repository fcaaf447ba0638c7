"""Makes one component of a design component's variants.

What they share is its body. What follows a variant is a condition or a CSS state. The component's properties, and
whatever else an instance overrides, are props.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Mapping
from functools import cache
from typing import NamedTuple

from opencore_codegen.components import values as facets
from opencore_codegen.components.props import Props
from opencore_codegen.components.styling import Styling, overrides
from opencore_codegen.components.values import code_of, outline, plain_text
from opencore_codegen.components.variants import Variants
from opencore_codegen.hooks import Child, ClassNames, Component, Element, Expression, Prop, Value
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.spelling import kebab

_STATE_ATTRIBUTES = ("disabled", "checked")

Uses = Mapping[int, LayerElement]
"""The same layer in each variant and instance that has it. The variants have the first numbers."""


class Surroundings(NamedTuple):
    components: Mapping[str, Component]
    classes: ClassNames
    taken: Container[str]


class Merger:
    def __init__(
        self,
        name: str,
        variants: Variants,
        role: str,
        bodies: list[LayerElement],
        bases: list[int],
        around: Surroundings,
    ) -> None:
        """`bodies` are those of the variants and then of the instances. `bases` gives the variant of each."""
        self._variants, self._bodies, self._bases, self._around = variants, bodies, bases, around
        self._count = len(variants.points)
        self._has_input = has_one_input(bodies[: self._count])
        self._props = Props(around.taken, is_control=bool(role) or bodies[0].tag == "img")
        self._styling = Styling(variants, role, kebab(name, "part"), is_control_root=not self._has_input)
        self._attributes: dict[int, dict[str, Value]] = {index: {} for index in range(self._count, len(bodies))}
        self._is_in_slot = False
        self._axis_props: dict[int, str] = {}
        variants.prop_for = cache(self._axis_prop)
        uses = dict(enumerate(bodies))
        root = self._merge(uses, uses, is_root=True)
        root.group = self._styling.group if self._styling.uses_group else ""
        first = [self._axis_props[axis] for axis in sorted(self._axis_props)]
        props = [self._props.uses[each].prop for each in dict.fromkeys([*first, *self._props.uses])]
        props.sort(key=lambda each: "ClassName" in each.name)
        self.component = Component(
            name, root, props, any_tag=any(each.tag != root.tag for each in bodies[self._count :])
        )

    def make_calls(self) -> None:
        """Turns the body of each instance into the call that draws it."""
        for index in range(self._count, len(self._bodies)):
            body, uses = self._bodies[index], self._props.uses
            body.values = {name: value for name, each in uses.items() if (value := each.values.get(index)) is not None}
            order = [each.name for each in self.component.props]
            body.props = {"as": body.tag} if body.tag != self.component.root.tag else {}
            body.props |= {
                name: body.values[name] for name in order if name in body.values and index in uses[name].passed
            }
            body.values |= body.props
            body.slots = {name: each.content[index] for name, each in uses.items() if index in each.content}
            body.style = overrides(self._bodies[self._bases[index]].style, body.style)
            body.tag, body.kind, body.attributes = self.component.name, "call", self._attributes[index]
            body.children, body.inline, body.usage, body.takes_attributes = [], {}, None, False
            body.id = "" if self._has_input else body.id  # It would land on the input.

    def _axis_prop(self, axis: int) -> str:
        declared, points = self._variants.axes[axis], self._variants.points
        values = {index: points[base][axis] for index, base in enumerate(self._bases) if index >= self._count}
        passed = {index for index, value in values.items() if value != declared.options[0]}
        prop = Prop("", declared.type(), declared.options[0])
        self._axis_props[axis] = self._props.add(declared.name, "variant", prop, values, passed)
        return self._axis_props[axis]

    def _designed(self, uses: Uses) -> dict[int, LayerElement]:
        """By variant. A layer that the variants hide and an instance shows is taken from that instance."""
        own = {index: each for index, each in uses.items() if index < self._count}
        return own or {self._bases[index]: each for index, each in list(uses.items())[:1]}

    def _merge(self, uses: Uses, parents: Uses, *, is_root: bool = False) -> LayerElement:
        designed = self._designed(uses)
        first = next(iter(designed.values()))
        merged = LayerElement(first.tag, kind=first.kind, is_text=first.is_text, id=first.id, name=first.name)
        merged.size, merged.imports, merged.slots = first.size, first.imports, first.slots
        merged.takes_attributes = first.takes_attributes and not self._is_in_slot if self._has_input else is_root
        label = first.references.get("mainComponent") or first.references.get("characters") or first.label
        self._merge_style(merged, uses, parents, label, is_root=is_root)
        self._merge_attributes(merged, uses, label, is_root=is_root)
        if first.kind == "call":
            self._merge_call(merged, uses, label)
        elif (slot := first.references.get("slotContentId")) and not is_root:
            merged.children = [self._slot(slot, uses)]
        elif plain_text(first) is not None:
            declared = first.references.get("characters", "")
            words = self._value(uses, plain_text, declared or first.label, "text", is_declared=bool(declared))
            merged.children = first.children if words == "" else [words if isinstance(words, str | Expression) else ""]
        elif first.is_text or first.kind == "snippet":
            merged.children = first.children
        else:
            merged.children = self._merge_children(uses)
        return merged

    def _merge_style(self, merged: LayerElement, uses: Uses, parents: Uses, label: str, *, is_root: bool) -> None:
        designed = self._designed(uses)
        first, classes = next(iter(designed.values())), self._around.classes
        changed = {
            index: passed
            for index, each in uses.items()
            if index >= self._count and not is_root
            if (passed := overrides(designed.get(self._bases[index], first).style, each.style))
        }
        loose = {name for each in changed.values() for name in each} if first.kind == "call" else set()
        styles = {
            index: {name: value for name, value in each.style.items() if name not in loose}
            for index, each in designed.items()
        }
        self._styling.merge(merged, styles, self._designed(parents).keys() | styles.keys(), is_root=is_root)
        if loose:  # A call's classes are important already, so these replace its own.
            value = self._value(
                uses,
                lambda each: classes({name: each.style[name] for name in each.style if name in loose}),
                f"{label} class name",
                "class",
            )
            merged.class_expressions.append(code_of(value))
        elif changed:
            passed_classes = {index: classes(changed.get(index, {})) for index in uses if index >= self._count}
            name = self._props.add(
                f"{kebab(label, 'layer')[:24]} class name", "class", Prop("", "string"), passed_classes, set(changed)
            )
            merged.class_expressions.append(name)

    def _merge_attributes(self, merged: LayerElement, uses: Uses, label: str, *, is_root: bool) -> None:
        is_swapped = "mainComponent" in next(iter(uses.values())).references
        for name in dict.fromkeys(name for each in uses.values() for name in each.attributes):
            get = _getter("attributes", name)
            if merged.takes_attributes:
                value = self._native_attribute(uses, name)
            elif name == "src":
                value = self._value(uses, get, label, "image", is_declared=is_swapped)
            else:
                value = self._value(
                    uses,
                    get,
                    f"{label} {name.removeprefix('aria-').removeprefix('data-')}",
                    "layer",
                    is_exact=name == "type",
                )
            merged.attributes |= {} if value is None else {name: value}
        for name in dict.fromkeys(name for each in uses.values() for name in each.inline):
            if urls := facets.addresses({each: each.inline.get(name) for each in uses.values()}):
                value = self._value(uses, urls.get, "image" if is_root else label, "image", is_declared=is_swapped)
                merged.inline[name] = facets.url_of(code_of(value))
            elif (value := self._value(uses, _getter("inline", name, "none"), f"{label} {name}", "layer")) is not None:
                merged.inline[name] = value

    def _native_attribute(self, uses: Uses, name: str) -> Value | None:
        """A call gives it as it would to the element itself."""
        own = self._at_rest(uses, lambda each: None if name in _STATE_ATTRIBUTES else each.attributes.get(name))
        for index in uses.keys() & self._attributes.keys():
            value, expected = uses[index].attributes.get(name), self._expected(own, index)
            if value != expected and (value is not None or name in ("value", "placeholder")):
                self._attributes[index][name] = "" if value is None else value
        return self._variants.choose(own)

    def _merge_call(self, merged: LayerElement, uses: Uses, label: str) -> None:
        inner = self._around.components.get(merged.tag)
        types = {each.name: each.type for each in inner.props} if inner else {}
        for name in dict.fromkeys(name for each in uses.values() for name in each.props):
            missing = "" if "ClassName" in name else inner.root.tag if inner and name == "as" else None
            type = types.get(name, "")
            value = self._value(
                uses, _getter("values", name, missing), f"{label} {name}", "layer", type=type, is_exact=not type
            )
            merged.props |= {} if value is None else {name: value}

    def _at_rest(self, uses: Uses, get: Callable[[LayerElement], Value | None]) -> dict[int, Value | None]:
        """By resting variant. CSS can restyle an element in a state, but cannot change what it says."""
        designed, own = self._designed(uses), dict[int, Value | None]()
        for index in sorted(designed, key=lambda each: len(self._variants.states[each])):
            own.setdefault(self._variants.resting[index], get(designed[index]))
        return own

    def _expected(self, own: Mapping[int, Value | None], instance: int) -> Value | None:
        return own.get(self._variants.resting[self._bases[instance]], next(iter(own.values())))

    def _value(
        self,
        uses: Uses,
        get: Callable[[LayerElement], Value | None],
        label: str,
        kind: str,
        *,
        is_declared: bool = False,
        type: str = "",
        is_exact: bool = False,
    ) -> Value | None:
        """A literal, a choice by variant, or a prop. The type of an exact one lists its values."""
        own = self._at_rest(uses, get)
        given = {index: get(each) for index, each in uses.items() if index >= self._count}
        return self._prop(
            own,
            given,
            label,
            kind,
            is_declared=is_declared,
            type=type or _type_of([*own.values(), *given.values()], is_exact),
        )

    def _prop(
        self,
        own: Mapping[int, Value | None],
        given: dict[int, Value | None],
        label: str,
        kind: str,
        *,
        is_declared: bool,
        type: str,
    ) -> Value | None:
        default = self._variants.choose(own)
        passed = {index for index, value in given.items() if value != self._expected(own, index)}
        if not passed and not is_declared:
            return default
        blank: Value | None = False if type == "boolean" else "" if type == "string" else None
        given |= {index: blank for index in passed if given[index] is None}
        name = self._props.add(
            label,
            kind,
            Prop("", type, None if isinstance(default, Expression) or (default == "" and "lass" in label) else default),
            given,
            passed,
        )
        if not isinstance(default, Expression):
            return Expression(name)
        return Expression(f"{name} ?? {default.code if default.code.isidentifier() else f'({default.code})'}")

    def _slot(self, label: str, uses: Uses) -> Element:
        designed = self._designed(uses)
        first = next(iter(designed.values()))

        def content(slot: LayerElement) -> list[Hashable]:
            return [facets.signature(each) for each in slot.children]

        given = {
            index: each.children or [Element("span", attributes={"hidden": True})]
            for index, each in uses.items()
            if index >= self._count and content(each) != content(designed.get(self._bases[index], first))
        }
        name, self._is_in_slot = self._props.add_slot(label, given, is_main=True), True
        default, self._is_in_slot = self._merge_children(designed), False
        return LayerElement(name, children=default, kind="slot")

    def _merge_children(self, parents: Uses) -> list[Child]:
        children: list[Child] = []
        for uses, replaced in _aligned(parents, self._bases, self._variants.resting):
            first = next(iter(uses.values()))
            when = self._presence(uses, replaced, parents)
            merged = self._merge(uses, parents)
            declared = first.references.get("mainComponent") if first.kind != "element" or first.children else None
            declared = declared or (first.references.get("characters") if plain_text(first) is None else None)
            if replaced or declared:
                for each in replaced.values():
                    each.shown = True
                name = self._props.add_slot(
                    declared or first.references.get("mainComponent") or _slot_name(first),
                    {index: [each] for index, each in replaced.items()},
                )
                merged = LayerElement(name, children=[merged], kind="slot")
            merged.when = when
            children.append(merged)
        return children

    def _presence(self, uses: Uses, replaced: Uses, parents: Uses) -> str:
        designed, resting = self._designed(uses), self._variants.resting
        first, is_designed = next(iter(designed.values())), min(uses) < self._count
        points = {resting[index] for index in designed}
        outcomes = {resting[index]: resting[index] in points for index in self._designed(parents)}
        tests = [self._variants.conditions(outcomes)[True]] if is_designed else []
        present = {**uses, **replaced}
        given: dict[int, Value | None] = {
            index: index in present and present[index].shown
            for index in parents
            if index >= self._count and (index in present or self._bases[index] in designed or not is_designed)
        }
        own = self._at_rest(uses, lambda each: each.shown and is_designed)
        declared = first.references.get("visible", "")
        shown = self._prop(
            own, given, declared or f"show {first.label}", "show", is_declared=bool(declared), type="boolean"
        )
        if shown is not True:
            tests.append(f"({code_of(shown)})" if "?" in code_of(shown) else code_of(shown))
        return " && ".join(filter(None, tests))


def has_one_input(bodies: list[LayerElement]) -> bool:
    def count(element: LayerElement) -> int:
        is_open = element.kind == "element" and "slotContentId" not in element.references
        return element.takes_attributes + sum(map(count, element.layers() if is_open else ()))

    return set(map(count, bodies)) == {1}


def _getter(field: str, name: str, missing: Value | None = None) -> Callable[[LayerElement], Value | None]:
    return lambda element: getattr(element, field).get(name, missing)


def _type_of(values: list[Value | None], is_exact: bool) -> str:
    if any(isinstance(each, bool) for each in values):
        return "boolean"
    words = [each for each in values if each is not None]
    return (
        " | ".join(dict.fromkeys(map(code_of, words)))
        if is_exact and all(isinstance(each, str) for each in words)
        else "string"
    )


def _slot_name(element: LayerElement) -> str:
    """The prop for its plain words has the name of its text property."""
    return f"{element.references['characters']} content" if "characters" in element.references else element.label


def _picture(element: LayerElement) -> Hashable:
    return element.attributes.get("src"), *element.inline.values()


def _aligned(parents: Uses, bases: list[int], resting: list[int]) -> list[tuple[Uses, Uses]]:
    """The children of all the parents in one order: those that are one layer, and what instances put in its place."""
    rows: list[tuple[tuple[Hashable, ...], dict[int, LayerElement], dict[int, LayerElement]]] = []
    for index, parent in parents.items():
        at, is_instance, base = 0, index >= len(resting), bases[index]
        known = {row[1][base].key: row for row in rows if is_instance and base in row[1]}
        twins = {each.key: each for each in parents.get(resting[base], parent).layers()}
        for child in parent.layers():
            # CSS cannot change an image with the state, but it can show another element.
            is_other = not is_instance and _picture(twins.get(child.key, child)) != _picture(child)
            identity = (outline(child), child.key, is_instance, is_other and _picture(child))
            row = known.get(child.key) or next((each for each in rows[at:] if each[0] == identity), None)
            if row is None:
                rows.insert(at, row := (identity, {}, {}))
            (row[1] if row[0][0] == identity[0] else row[2])[index] = child
            at = next(position for position, each in enumerate(rows) if each is row) + 1
    return [(uses, replaced) for _, uses, replaced in rows]
