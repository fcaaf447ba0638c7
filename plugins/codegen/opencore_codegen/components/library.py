"""Finds the components that some elements use, reads their variants, and defines them, the innermost first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache

from opencore.document import Record, value_of
from opencore_codegen.components.merging import Merger, Surroundings, has_one_input
from opencore_codegen.components.values import same_style
from opencore_codegen.components.variants import Variants
from opencore_codegen.hooks import ClassNames, Component
from opencore_codegen.naming import Names
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.reading.reader import Reader
from opencore_codegen.semantics.naming import LANDMARKS, plain_name
from opencore_codegen.semantics.states import TRANSIENT, alternatives, states_of, variant_values
from opencore_codegen.tokens.names import name_of

_SMALL_SET = 80
"""In layers. All the variants of such a set are worth their room in a reply."""
_MOST_RESTYLED = 6
_ANY_TAG = frozenset({"div", "a", "button", *LANDMARKS})
_OF_THE_TAG = ("href", "type", "disabled")
_PLACE = frozenset({"x", "y", "name", "constraints", "constraintBase", "foreign", "storedBoxes", "storedValues"})


@dataclass
class _Family:
    record: Record
    is_whole: bool
    variants: dict[str, LayerElement] = field(default_factory=dict)
    instances: list[LayerElement] = field(default_factory=list)
    pictures: set[str] = field(default_factory=set)
    """The variants that are one drawing, and so no part of the component."""
    is_open: bool = False
    is_done: bool = False


class Library:
    def __init__(
        self,
        reader: Reader,
        names: Names,
        classes: ClassNames,
        prepare: Callable[[LayerElement], None],
        is_exported: Callable[[Record], bool],
    ) -> None:
        """`prepare` finishes an element that has just been read. A layer `is_exported` where its code may be in use."""
        self._is_exported = cache(is_exported)
        self._reader, self._names, self._prepare = reader, names, prepare
        self._document = reader.figma.document
        self._families: dict[str, _Family] = {}
        self._elsewhere: dict[Record, LayerElement] = {}
        self.components: dict[str, Component] = {}
        self.ids: dict[str, str] = {}
        """The node of each component, by its name."""
        self._around = Surroundings(self.components, classes, names)

    def build(self, roots: list[LayerElement], subjects: list[Record], *, whole: bool) -> None:
        """Instances become calls, in place. A subject, and with `whole` every component, serves the whole document."""
        pending = [each for record in subjects for each in self._open(record, None, is_whole=True)]
        for root in roots:
            self._prepare(root)
            pending += root.walk_layers()
        seen: set[LayerElement] = set()
        for element in pending:
            if element.usage and element not in seen:
                seen.add(element)
                if element.usage.family not in self._families:
                    pending += self._open(self._document.records[element.usage.family], element, is_whole=whole)
                family = self._families[element.usage.family]
                family.instances.append(element)
                pending += self._read(family, self._twins(family, element.usage.component), element)
        for family in self._families.values():
            self._define(family)

    def _open(self, record: Record, instance: LayerElement | None, *, is_whole: bool) -> list[LayerElement]:
        family = self._families[record.id] = _Family(record, is_whole)
        return (
            [*self._read(family, self._twins(family, ""), instance), *self._instances_elsewhere(family)]
            if is_whole
            else []
        )

    def _variants(self, record: Record) -> list[Record]:
        """The default one first."""
        if record.type != "COMPONENT_SET":
            return [record]
        default = self._reader.figma.wrap(record).default_variant.record
        return [default, *(each for each in record.children if each is not default)]

    def _twins(self, family: _Family, component: str) -> list[Record]:
        """The variants that an instance needs: its own and the default one, each in all its states."""
        if component in family.variants:
            return []
        variants = self._variants(family.record)
        if family.is_whole or len(variants) == 1 or sum(1 for _ in family.record.subtree()) <= _SMALL_SET:
            return variants
        role, values = self._role(variants[0]), {each: variant_values(each) for each in variants}
        looks = (look for each in values.values() for look in alternatives(each, role))
        stateful = {axis for each in looks for axis, value in each.items() if states_of({axis: value}, role)}
        points = {each: [pair for pair in values[each].items() if pair[0] not in stateful] for each in variants}
        wanted = (points[variants[0]], points.get(self._document.records[component]))
        return [each for each in variants if points[each] in wanted]

    def _role(self, variant: Record) -> str:
        return self._reader.roles.control(self._reader.layer(variant))

    def _read(self, family: _Family, variants: list[Record], instance: LayerElement | None) -> Iterator[LayerElement]:
        for variant in (each for each in variants if each.id not in family.variants):
            body = self._reader.part(variant, is_row=instance is not None and instance.tag == "tr")
            family.pictures |= set() if body.usage else {variant.id}
            body.usage, family.variants[variant.id] = None, body
            self._prepare(body)
            yield from body.walk_layers()

    def _instances_elsewhere(self, family: _Family) -> Iterator[LayerElement]:
        """With these, a component keeps its props whichever screen was asked for.

        One that restyles inner layers would add props that nothing passes, so it counts only once it has been exported.
        """
        owners, seen = [family.record], set[str]()
        for owner in owners:
            for user in (each for variant in self._variants(owner) for each in self._document.users(variant.id)):
                outer = next((each for each in user.ancestors() if each.type == "COMPONENT"), None)
                owners += [outer] if outer and outer not in owners else []
                is_exported = any(map(self._is_exported, user.ancestors()))
                look = repr([is_exported, *(pair for pair in user.props.items() if pair[0] not in _PLACE)])
                if (
                    user.type != "INSTANCE"
                    or look in seen
                    or not (owner is family.record or "overridesByPath" in user.props)
                ):
                    continue
                seen.add(look)
                for each in self._read_elsewhere(user).walk_layers():
                    variant = each.usage and family.variants.get(each.usage.component)
                    if variant and (is_exported or not _restyled(each, variant)):
                        yield from each.walk_layers()

    def _read_elsewhere(self, instance: Record) -> LayerElement:
        if instance not in self._elsewhere:
            self._elsewhere[instance] = self._reader.in_passing(instance)
            self._prepare(self._elsewhere[instance])
        return self._elsewhere[instance]

    def _define(self, family: _Family) -> None:
        if family.is_done:
            return
        family.is_open = True
        for body in (*family.variants.values(), *family.instances):
            self._define_inside(body)
        family.is_open, family.is_done = False, True
        records = self._alike(family)
        role = self._role(records[0])
        looks = [(each.id, values) for each in records for values in alternatives(variant_values(each), role)]
        bodies, variants = [family.variants[id] for id, _ in looks], Variants([each for _, each in looks], role)
        numbers = {id: index for index, (id, _) in reversed(list(enumerate(looks)))}
        bases, has_input = list(range(len(bodies))), has_one_input(bodies)
        for instance in family.instances:
            base = instance.usage and numbers.get(instance.usage.component)
            if isinstance(base, int) and _fits(instance, bodies[base], bodies[0].tag, has_input=has_input):
                instance.tag = bodies[0].tag if has_input else instance.tag
                bodies.append(instance)
                bases.append(base)
                if variants.states[base] & TRANSIENT - variants.states[
                    variants.resting[base]
                ] and not instance.id.startswith("I"):
                    self._reader.findings.approximate(
                        instance.id, "a hover, focus or pressed look shows only in that state"
                    )
            instance.usage = None
        _drop_focus_rings(bodies, bases, variants)
        name = self._names.component(plain_name(name_of(family.record)))
        merger = Merger(name, variants, role, bodies, bases, self._around)
        merger.make_calls()
        merger.component.description = value_of(family.record.props, "description")
        self.components[name], self.ids[name] = merger.component, family.record.id

    def _alike(self, family: _Family) -> list[Record]:
        """The variants that one root element can draw. Instances of the others stay plain markup."""
        read = [each for each in self._variants(family.record) if each.id in family.variants]
        read = [each for each in read if each.id not in family.pictures] or read
        tag = family.variants[read[0].id].tag
        for body in (each for each in family.variants.values() if each.tag != tag):
            body.attributes = {name: value for name, value in body.attributes.items() if name not in _OF_THE_TAG}
        return [each for each in read if _is_interchangeable(family.variants[each.id].tag, tag)]

    def _define_inside(self, element: LayerElement) -> None:
        """An instance inside its own component stays plain markup. What fills a slot is its caller's."""
        for child in () if element.is_filled else element.layers():
            if child.usage and self._families[child.usage.family].is_open:
                child.usage = None
            elif child.usage:
                self._define(self._families[child.usage.family])
            self._define_inside(child)


def _is_interchangeable(*tags: str) -> bool:
    return len(set(tags)) == 1 or set(tags) <= _ANY_TAG or set(tags) == {"div", "label"}


def _fits(instance: LayerElement, variant: LayerElement, tag: str, *, has_input: bool) -> bool:
    """Whether a call can say all that the instance changes, in a few props."""
    if has_input and not has_one_input([instance]):
        return False
    tags = {"div", "label"} if has_input else _ANY_TAG
    return (instance.tag == tag or {instance.tag, tag} <= tags) and _restyled(instance, variant) <= _MOST_RESTYLED


def _restyled(instance: LayerElement, variant: LayerElement) -> int:
    known = {} if "slotContentId" in instance.references else {each.key: each for each in variant.layers()}
    pairs = [(each, known[each.key]) for each in instance.layers() if each.key in known]
    return sum((not same_style(each.style, other.style)) + _restyled(each, other) for each, other in pairs)


def _drop_focus_rings(bodies: list[LayerElement], bases: list[int], variants: Variants) -> None:
    """Where the design has a look for focus, ours is not needed."""
    designed = {variants.resting[index] for index, each in enumerate(variants.states) if "focus" in each}
    for body in (each for each, base in zip(bodies, bases, strict=True) if variants.resting[base] in designed):
        for element in body.walk_layers():
            element.style = {name: value for name, value in element.style.items() if "focus" not in name}
