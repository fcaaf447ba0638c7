"""Variable collections, their modes, and the extensions that override their values."""

from __future__ import annotations

from typing import Any

from opencore.document import Document, Props, Record, kinds
from opencore.document.extensions import lineage
from opencore.errors import NotFoundError, ToolError, show, suggest
from opencore.figma.assets import remove_asset
from opencore.figma.base import checked
from opencore.figma.members import member
from opencore.figma.variables import Listed, Variable


def extensions_of(document: Document, collection: Record) -> list[Record]:
    return [each for each in document.assets.children if each.props.get("parentCollectionId") == collection.id]


def _inherited_mode(document: Document, extension_id: str, mode: Props) -> Props:
    return {"modeId": f"{extension_id}/{document.ids.allocate()}", "name": mode["name"], "parentModeId": mode["modeId"]}


def set_modes(document: Document, collection: Record, modes: list[Props]) -> None:
    """Its extensions follow."""
    document.set(collection, {"modes": modes})
    for extension in extensions_of(document, collection):
        own = {mode.get("parentModeId"): mode for mode in extension.props["modes"]}
        inherited = [
            own[mode["modeId"]] | {"name": mode["name"]}
            if mode["modeId"] in own
            else _inherited_mode(document, extension.id, mode)
            for mode in modes
        ]
        kept = {mode["modeId"] for mode in inherited}
        overrides = {
            id: live
            for id, values in extension.props.get("variableOverrides", {}).items()
            if (live := {mode: value for mode, value in values.items() if mode in kept})
        }
        document.set(extension, {"variableOverrides": overrides})
        set_modes(document, extension, inherited)


class VariableCollection(Listed):
    __slots__ = ()

    @property
    @member()
    def modes(self) -> list[dict[str, str]]:
        return self._frozen("modes")  # type: ignore[no-any-return]

    @property
    @member()
    def default_mode_id(self) -> str:
        return self.modes[0]["modeId"]

    @property
    @member()
    def variable_ids(self) -> list[str]:
        return [variable.id for variable in self.variables]

    @property
    def variables(self) -> list[Variable]:
        """An extension has those of its root."""
        records = lineage(self.document.records, self.record)[-1].children
        return [Variable(self.figma, record) for record in records if not record.props.get("deleted")]

    def mode_id(self, id_or_name: str) -> str:
        wanted = checked("mode", kinds.string, id_or_name)
        for field, normal in (("modeId", str), ("name", str), ("name", str.casefold)):
            for mode in self.modes:
                if normal(mode[field]) == normal(wanted):
                    return mode["modeId"]
        known = ", ".join(f"{mode['name']} ({mode['modeId']})" for mode in self.modes)
        hint = suggest(wanted, (mode["name"] for mode in self.modes))
        raise NotFoundError(
            f"The collection {show(self.name)} has no mode {show(wanted)}.{hint} Its modes are: {known}."
        )

    def _free_mode_name(self, name: str, but: str = "") -> str:
        name = checked("mode name", kinds.string, name)
        if not name.strip() or any(mode["name"] == name and mode["modeId"] != but for mode in self.modes):
            raise ToolError(f"The mode name {show(name)} is empty, or taken in {show(self.name)}. Choose another.")
        return name

    def require_root(self, where: str) -> None:
        if self.is_extension:
            raise ToolError(
                f"in {where}: {show(self.name)} is an extension, which inherits its variables and modes. "
                f"Change {self.root_variable_collection_id} instead."
            )

    @member()
    def add_mode(self, name: str) -> str:
        """The new mode starts with the values of the default one. Returns its id."""
        self.require_root("addMode")
        name, default = self._free_mode_name(name), self.default_mode_id
        id = self.document.ids.allocate(taken={mode["modeId"] for mode in self.modes})
        set_modes(self.document, self.record, [*self.value("modes"), {"modeId": id, "name": name}])
        for variable in self.variables:
            values = variable.value("valuesByMode")
            variable.store({"valuesByMode": values | {id: values.get(default)}})
        return id

    @member()
    def rename_mode(self, mode_id: str, name: str) -> None:
        self.require_root("renameMode")
        id = self.mode_id(mode_id)
        renamed = {"modeId": id, "name": self._free_mode_name(name, but=id)}
        modes = [renamed if mode["modeId"] == id else mode for mode in self.value("modes")]
        set_modes(self.document, self.record, modes)

    @member()
    def remove_mode(self, mode_id: str) -> None:
        """Nodes that were set to it fall back to the mode around them."""
        self.require_root("removeMode")
        id = self.mode_id(mode_id)
        if len(self.modes) == 1:
            raise ToolError("in removeMode: a collection needs at least one mode. Add another first.")
        set_modes(self.document, self.record, [mode for mode in self.value("modes") if mode["modeId"] != id])
        for variable in self.variables:
            values = variable.value("valuesByMode")
            variable.store({"valuesByMode": {mode: value for mode, value in values.items() if mode != id}})

    @member()
    def remove(self) -> None:
        """Its extensions go too. Whatever uses its variables keeps the value that it has now."""
        document, extensions = self.document, extensions_of(self.document, self.record)
        for extension in extensions:
            extensions += extensions_of(document, extension)
        for record in (self.record, *extensions):
            remove_asset(document, record)

    # Extensions

    @member()
    def extend(self, name: str) -> VariableCollection:
        """A collection with the same variables and modes, whose values can be overridden, as for another brand."""
        document, props = self.document, {"name": checked("extend", kinds.string, name), "parentCollectionId": self.id}
        extension = document.create("VARIABLE_COLLECTION", document.assets, props)
        document.set(extension, {"modes": [_inherited_mode(document, extension.id, mode) for mode in self.modes]})
        return VariableCollection(self.figma, extension)

    @property
    @member()
    def is_extension(self) -> bool:
        return bool(self.value("parentCollectionId"))

    @property
    @member()
    def parent_variable_collection_id(self) -> str | None:
        return self.value("parentCollectionId") or None

    @property
    @member()
    def root_variable_collection_id(self) -> str:
        return lineage(self.document.records, self.record)[-1].id

    @property
    @member()
    def variable_overrides(self) -> dict[str, dict[str, Any]]:
        return self._frozen("variableOverrides")  # type: ignore[no-any-return]

    @member()
    def remove_overrides_for_variable(self, variable: Variable) -> None:
        gone = self.figma.variables.variable(variable).id
        self.store({"variableOverrides": {id: v for id, v in self.value("variableOverrides").items() if id != gone}})

    def summary(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "modes": self.modes,
            "defaultModeId": self.default_mode_id,
            "variableIds": self.variable_ids,
        } | ({"parentVariableCollectionId": self.parent_variable_collection_id} if self.is_extension else {})
