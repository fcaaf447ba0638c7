"""`figma.variables`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from opencore.document import Props, Record, Resolver, kinds, normalize_id, structures
from opencore.document.node_types import COLLECTION, VARIABLE
from opencore.errors import InvalidValueError, show
from opencore.figma.assets import find_asset, is_local
from opencore.figma.base import Handle, checked
from opencore.figma.members import APIObject, member
from opencore.figma.variable_collections import VariableCollection
from opencore.figma.variables import VALUE_KINDS, Variable, alias_of, check_variable_name

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI

_variable_type = kinds.choice(*VALUE_KINDS)
_INITIAL = {"COLOR": {"r": 1, "g": 1, "b": 1, "a": 1}, "FLOAT": 0, "STRING": "", "BOOLEAN": False}
_SHADOW_FIELDS = ("color", "radius", "spread", "offsetX", "offsetY")


class VariablesAPI(APIObject):
    def __init__(self, figma: FigmaAPI) -> None:
        self._figma = figma
        self._document = figma.document

    def _by_id(self, id: str, type: str, prefix: str) -> Record | None:
        id = checked("variables", kinds.string, id).strip()
        record = self._document.records.get(id) or self._document.records.get(prefix + normalize_id(id))
        return record if record is not None and record.type == type else None

    def _collections(self) -> list[Record]:
        return [each for each in self._document.assets.children if each.type == "VARIABLE_COLLECTION"]

    def variable(self, wanted: Variable | Mapping[str, Any] | str) -> Variable:
        """A variable from itself, an alias, its id, its name or `Collection/name`; or an error."""
        text = _id_of(wanted, "variable")
        if found := self.get_variable_by_id(text):
            return found
        return Variable(self._figma, find_asset(self._document, VARIABLE, "Variable", text, "See list_variables."))

    def collection(self, wanted: VariableCollection | str) -> VariableCollection:
        """A collection from itself, its id or its name; or an error."""
        text = _id_of(wanted, "collection")
        if found := self.get_variable_collection_by_id(text):
            return found
        record = find_asset(self._document, COLLECTION, "Collection", text, "See list_collections.")
        return VariableCollection(self._figma, record)

    @member(also_async=True)
    def get_variable_by_id(self, id: str) -> Variable | None:
        record = self._by_id(id, "VARIABLE", "VariableID:")
        return Variable(self._figma, record) if record else None

    @member(also_async=True)
    def get_variable_collection_by_id(self, id: str) -> VariableCollection | None:
        record = self._by_id(id, "VARIABLE_COLLECTION", "VariableCollectionId:")
        return VariableCollection(self._figma, record) if record else None

    @member(also_async=True)
    def get_local_variable_collections(self) -> list[VariableCollection]:
        return [VariableCollection(self._figma, each) for each in self._collections() if is_local(each)]

    @member(also_async=True)
    def get_local_variables(self, type: str | None = None) -> list[Variable]:
        wanted = checked("getLocalVariables", kinds.optional(_variable_type), type)
        roots = (each for each in self.get_local_variable_collections() if not each.is_extension)
        variables = (each for collection in roots for each in collection.variables)
        return [each for each in variables if is_local(each.record) and wanted in (None, each.resolved_type)]

    @member()
    def create_variable_collection(self, name: str) -> VariableCollection:
        name = checked("createVariableCollection", kinds.string, name)
        props = {"name": name, "modes": [{"modeId": self._document.ids.allocate(), "name": "Mode 1"}]}
        return VariableCollection(
            self._figma, self._document.create("VARIABLE_COLLECTION", self._document.assets, props)
        )

    @member()
    def create_variable(self, name: str, collection: VariableCollection | str, resolved_type: str) -> Variable:
        owner, type = self.collection(collection), checked("createVariable", _variable_type, resolved_type)
        owner.require_root("createVariable")
        check_variable_name(owner, checked("createVariable", kinds.string, name))
        values = {mode["modeId"]: _INITIAL[type] for mode in owner.modes}
        props = {"name": name, "resolvedType": type, "valuesByMode": values}
        return Variable(self._figma, self._document.create("VARIABLE", owner.record, props))

    @member()
    def create_variable_alias(self, variable: Variable) -> dict[str, str]:
        return alias_of(self.variable(variable).id)

    @member(js="createVariableAliasByIdAsync")
    def create_variable_alias_by_id(self, id: str) -> dict[str, str]:
        return alias_of(self.variable(id).id)

    @member(js="importVariableByKeyAsync")
    def import_variable_by_key(self, key: str) -> Variable:
        return Variable(self._figma, self._figma.import_by_key(key, {"VARIABLE"}))

    @member(js="extendLibraryCollectionByKeyAsync")
    def extend_library_collection_by_key(self, key: str, name: str) -> VariableCollection:
        return VariableCollection(self._figma, self._figma.import_by_key(key, {"VARIABLE_COLLECTION"})).extend(name)

    @member()
    def set_bound_variable_for_paint(self, paint: Props, field: str, variable: Variable | None) -> Props:
        """A copy of a solid paint with its colour bound, or with None unbound."""
        item = checked("setBoundVariableForPaint", structures.paint, paint)
        if item["type"] != "SOLID":
            raise InvalidValueError(
                f"in setBoundVariableForPaint: only SOLID paints bind, and this is {item['type']}. "
                "For a gradient, put boundVariables: {color: alias} on its stops."
            )
        return self._bound("setBoundVariableForPaint", item, field, ("color",), variable)

    @member()
    def set_bound_variable_for_effect(self, effect: Props, field: str, variable: Variable | None) -> Props:
        item = checked("setBoundVariableForEffect", structures.effect, effect)
        if item["type"] not in (*structures.SHADOWS, *structures.BLURS):
            raise InvalidValueError(f"in setBoundVariableForEffect: only shadows and blurs bind, not {item['type']}.")
        fields = _SHADOW_FIELDS if item["type"] in structures.SHADOWS else ("radius",)
        return self._bound("setBoundVariableForEffect", item, field, fields, variable)

    @member()
    def set_bound_variable_for_layout_grid(self, grid: Props, field: str, variable: Variable | None) -> Props:
        item = checked("setBoundVariableForLayoutGrid", structures.layout_grid, grid)
        fields = ("sectionSize", "count", "offset", "gutterSize")
        return self._bound("setBoundVariableForLayoutGrid", item, field, fields, variable)

    def _bound(self, where: str, item: Props, field: str, fields: tuple[str, ...], variable: Variable | None) -> Props:
        field = checked(where, kinds.choice(*fields), field)
        bound = {name: alias for name, alias in item.pop("boundVariables", {}).items() if name != field}
        if variable is not None:
            variable = self.variable(variable)
            variable.require_type("COLOR" if field == "color" else "FLOAT", field)
            bound[field] = alias_of(variable.id)
            item = Resolver(self._document.records, None).item(item | {"boundVariables": {field: bound[field]}})
        return item | {"boundVariables": bound} if bound else item


def _id_of(wanted: Any, what: str) -> str:
    id = wanted.id if isinstance(wanted, Handle) else wanted.get("id") if isinstance(wanted, Mapping) else wanted
    if not isinstance(id, str):
        raise InvalidValueError(f"Expected a {what} or its id, got {show(wanted)}.")
    return id
