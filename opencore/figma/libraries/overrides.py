"""Keeps instances' overrides through an update of their components."""

from __future__ import annotations

from collections.abc import Iterator

from opencore.document import Document, Record, source_path, value_of
from opencore.errors import show
from opencore.figma import variants


class Overrides:
    """Made before the update. An override is stored by ids, so most need nothing."""

    def __init__(self, document: Document, replaced: list[Record]) -> None:
        self._document = document
        self._instances = [each for each in variants.dependents(document, replaced) if not _is_imported(each)]
        self._layers = {
            (instance, path): _label(layer)
            for instance in self._instances
            for path in instance.props.get("overridesByPath", ())
            if (layer := document.get(f"I{instance.id};{path}"))
        }
        self._idle = {each: set(self._undefined(each)) for each in self._instances}

    def follow(self) -> Iterator[str]:
        """Move overrides to the namesakes of layers that are gone, and tell of the rest. Those stay stored."""
        document = self._document
        for (instance, path), label in sorted(self._layers.items(), key=lambda item: item[0][1].count(";")):
            if document.get(f"I{instance.id};{path}"):
                continue
            overrides = dict(instance.props["overridesByPath"])
            if (heir := self._namesake(instance, path, label)) and source_path(heir) not in overrides:
                overrides[source_path(heir)] = overrides.pop(path)
                document.replace_props(instance, instance.props | {"overridesByPath": overrides})
            else:
                yield f"{self._name(instance)} had changed the layer {show(label[1])}, which is gone."
        for instance, idle in self._idle.items():
            for key in sorted(set(self._undefined(instance)) - idle):
                yield f"{self._name(instance)} had set the property {show(key.rpartition('#')[0])}, which is gone."

    def _namesake(self, instance: Record, path: str, label: tuple[str, str]) -> Record | None:
        """As when the library draws a layer anew, or swaps a nested instance for another variant."""
        around = None
        while around is None:
            path = path.rpartition(";")[0]
            around = self._document.get(f"I{instance.id};{path}") if path else instance
        found = [each for each in self._document.walk(around) if each is not around and _label(each) == label]
        return found[0] if len(found) == 1 and found[0].outer else None

    def _undefined(self, instance: Record) -> Iterator[str]:
        main = self._document.records.get(instance.props.get("componentId", ""))
        defined = variants.definitions_of(main) if main else {}
        filled = (holder.props["slotKey"] for holder in instance.contents if ";" not in holder.props["slotKey"])
        return (key for key in (*instance.props.get("propertyValues", ()), *filled) if key not in defined)

    def _name(self, instance: Record) -> str:
        return f"{show(self._document.authored(instance).get('name', ''))} ({instance.id})"


def _is_imported(record: Record) -> bool:
    return any(each.props.get("remote") for each in record.ancestors())


def _label(layer: Record) -> tuple[str, str]:
    """A text's own name may be overridden with it, so it goes by that of its source."""
    named = layer.source if layer.source and layer.type != "INSTANCE" else layer
    return layer.type, value_of(named.props, "name")
