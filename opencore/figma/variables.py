"""Variables and their collections."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Document, Props, Record, Resolver, is_alias, kinds, parse_color
from opencore.document.extensions import extension_with, lineage, value_in_mode
from opencore.document.names import named
from opencore.document.properties import NodeProperties
from opencore.errors import InvalidValueError, NotFoundError, ToolError, show
from opencore.figma.assets import Published, remove_asset
from opencore.figma.base import checked, writes
from opencore.figma.members import member
from opencore.figma.values import freeze

if TYPE_CHECKING:
    from opencore.figma.node import Node
    from opencore.figma.variable_collections import VariableCollection

VALUE_KINDS: dict[str, kinds.Kind[Any]] = {
    "COLOR": parse_color,
    "FLOAT": kinds.real,
    "STRING": kinds.string,
    "BOOLEAN": kinds.boolean,
}
_SCOPES = """ALL_SCOPES TEXT_CONTENT CORNER_RADIUS WIDTH_HEIGHT GAP ALL_FILLS FRAME_FILL SHAPE_FILL TEXT_FILL
STROKE_COLOR STROKE_FLOAT EFFECT_FLOAT EFFECT_COLOR OPACITY FONT_FAMILY FONT_STYLE FONT_WEIGHT FONT_SIZE
LINE_HEIGHT LETTER_SPACING PARAGRAPH_SPACING PARAGRAPH_INDENT"""
_scopes = kinds.list_of(kinds.choice(*_SCOPES.split()))
_platform = kinds.choice("WEB", "ANDROID", "iOS")


def alias_of(id: str) -> Props:
    return {"type": "VARIABLE_ALIAS", "id": id}


class Asset(NodeProperties, Published):
    """A style, variable or collection."""

    __slots__ = ()

    @member()
    def remove(self) -> None:
        """Whatever uses it keeps the value that it has now."""
        remove_asset(self.document, self.record)


class Listed(Asset):
    """A variable or collection."""

    __slots__ = ()

    @property
    @member()
    def hidden_from_publishing(self) -> bool:
        return bool(self.value("hiddenFromPublishing"))

    @hidden_from_publishing.setter
    def hidden_from_publishing(self, value: bool) -> None:
        self.store({"hiddenFromPublishing": PROPERTIES["hiddenFromPublishing"].check(value)})


class Variable(Listed):
    __slots__ = ()

    @property
    def collection(self) -> VariableCollection:
        parent = self.record.parent
        assert parent is not None
        return self.figma.variables.collection(parent.id)

    @property
    @member()
    def variable_collection_id(self) -> str:
        return self.collection.id

    @property
    @member()
    def resolved_type(self) -> str:
        return str(self.value("resolvedType"))

    @property
    @member()
    def values_by_mode(self) -> dict[str, Any]:
        return self._frozen("valuesByMode")  # type: ignore[no-any-return]

    @member(js="valuesByModeForCollectionAsync")
    def values_by_mode_for_collection(self, collection: VariableCollection) -> dict[str, Any]:
        wanted, records = self.figma.variables.collection(collection), self.document.records
        if wanted.root_variable_collection_id != self.collection.id:
            raise ToolError(f"{show(self.name)} has values only in {show(self.collection.name)} and its extensions.")
        return {mode["modeId"]: freeze(value_in_mode(records, self.record, mode["modeId"])) for mode in wanted.modes}

    @writes("name", types=["VARIABLE"])
    def _rename(self, _: str, name: str) -> None:
        check_variable_name(self.collection, name, but=self.id)
        self.store({"name": name})

    @member()
    def set_value_for_mode(self, mode_id: str, value: Any) -> None:
        """`value` is a plain one, an alias, or another variable."""
        extension = self._extension_with(mode_id)
        mode = mode_id if extension else self.collection.mode_id(mode_id)
        if isinstance(value, Variable) or is_alias(value):
            value = alias_of(self._alias_target(self.figma.variables.variable(value)).id)
        else:
            value = checked(
                f"setValueForMode of the {self.resolved_type} {show(self.name)}", VALUE_KINDS[self.resolved_type], value
            )
        if extension is None:
            self.store({"valuesByMode": self.value("valuesByMode") | {mode: value}})
        else:
            overrides = extension.props.get("variableOverrides", {})
            own = overrides.get(self.id, {}) | {mode: value}
            self.document.set(extension, {"variableOverrides": overrides | {self.id: own}})

    @member()
    def remove_override_for_mode(self, mode_id: str) -> None:
        """Inherit the value in an extension's mode again."""
        extension = self._extension_with(mode_id)
        if extension is None:
            raise NotFoundError(f"No extension of {show(self.collection.name)} has the mode {show(mode_id)}.")
        overrides = dict(extension.props.get("variableOverrides", {}))
        own = {mode: value for mode, value in overrides.pop(self.id, {}).items() if mode != mode_id}
        self.document.set(extension, {"variableOverrides": overrides | ({self.id: own} if own else {})})

    def _extension_with(self, mode_id: str) -> Record | None:
        records = self.document.records
        extension = extension_with(records, checked("mode", kinds.string, mode_id))
        return extension if extension and lineage(records, extension)[-1] is self.record.parent else None

    def _alias_target(self, target: Variable) -> Variable:
        target.require_type(self.resolved_type, f"the {self.resolved_type} variable {show(self.name)}")
        if self.id in _aliased_values(self.document, target.id):
            raise ToolError(
                f"{show(self.name)} and {show(target.name)} would be aliases of each other. Give one a value."
            )
        return target

    def check_paint(self, paint: Props) -> None:
        """For a solid paint that is bound to this variable."""
        self.require_type("COLOR", "a paint")
        if paint["opacity"] == 1:
            return
        values = (value for values in _aliased_values(self.document, self.id).values() for value in values if value)
        if all(abs(value.get("a", -1) - paint["opacity"]) > 1e-3 for value in values):
            self.document.warn(
                f"A paint bound to {show(self.name)} takes its opacity from that variable, not {paint['opacity']:g}. "
                "Use a variable with an alpha, or set the node's opacity."
            )

    def require_type(self, type: str, use: str) -> None:
        if self.resolved_type != type:
            raise InvalidValueError(
                f"{show(self.name)} is a {self.resolved_type} variable, and {use} needs a {type} one."
            )

    def resolve(self, consumer: Node | None = None) -> Any:
        """The value at the end of its aliases, in the modes of `consumer` or else the default ones."""
        return freeze(Resolver(self.document.records, consumer.record if consumer else None).variable(self.id))

    @member()
    def resolve_for_consumer(self, consumer: Node) -> dict[str, Any]:
        value = self.resolve(self.figma.as_node(consumer, "resolveForConsumer"))
        return {"value": value, "resolvedType": self.resolved_type}

    @property
    @member()
    def scopes(self) -> list[str]:
        return self._frozen("scopes")  # type: ignore[no-any-return]

    @scopes.setter
    def scopes(self, value: list[str]) -> None:
        self.store({"scopes": checked("set_scopes", _scopes, value)})

    @property
    @member()
    def code_syntax(self) -> dict[str, str]:
        return self._frozen("codeSyntax")  # type: ignore[no-any-return]

    @member()
    def set_variable_code_syntax(self, platform: str, value: str) -> None:
        where = "setVariableCodeSyntax"
        entry = {checked(where, _platform, platform): checked(where, kinds.string, value)}
        self.store({"codeSyntax": self.value("codeSyntax") | entry})

    @member()
    def remove_variable_code_syntax(self, platform: str) -> None:
        gone = checked("removeVariableCodeSyntax", _platform, platform)
        self.store({"codeSyntax": {key: text for key, text in self.value("codeSyntax").items() if key != gone}})

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "type": self.resolved_type, "collectionId": self.collection.id}


def _aliased_values(document: Document, id: str) -> dict[str, list[Any]]:
    """The values of a variable and of all that its aliases lead to, in any mode and extension, by id."""
    reached: dict[str, list[Any]] = {}
    pending = [id]
    overrides = [
        each.props["variableOverrides"] for each in document.assets.children if "variableOverrides" in each.props
    ]
    while pending:
        if (id := pending.pop()) not in reached and (record := document.records.get(id)):
            tables = (record.props.get("valuesByMode", {}), *(each.get(id, {}) for each in overrides))
            reached[id] = [value for table in tables for value in table.values()]
            pending += [each["id"] for each in reached[id] if is_alias(each)]
    return reached


def check_variable_name(collection: VariableCollection, name: str, but: str = "") -> None:
    if not name.strip():
        raise InvalidValueError("A variable needs a name.")
    namesakes = (each for each in named(collection.document, name) if each.parent is collection.record)
    if any(each.props.get("name") == name and each.id != but and not each.props.get("deleted") for each in namesakes):
        raise ToolError(
            f"The collection {show(collection.name)} already has a variable {show(name)}. Choose another name."
        )
