"""Writes tokens to variables: in place where there is one, so that its bindings hold."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from opencore import FigmaAPI, InvalidValueError, ToolError
from opencore.document import PROPERTIES, Props, css_slug, is_alias
from opencore.errors import show
from opencore.figma import Variable, VariableCollection
from opencore_tokens.existing import Existing
from opencore_tokens.model import DEFAULT_COLLECTION, Collection, Report, Token
from opencore_tokens.references import References
from opencore_tokens.values import SCOPES, is_same, variable_type

_UNNAMED_MODE = "Mode 1"
_UNIT = ("opencore", "unit")
"""The shared plugin data that tells generated code what a number measures."""


@dataclass
class _Pair:
    token: Token
    variable: Variable
    before: Props | None
    """The variable's properties, or None where it is new."""
    mode_ids: dict[str, str] = field(default_factory=dict)


class VariableWriter:
    def __init__(
        self,
        figma: FigmaAPI,
        existing: Existing,
        references: References,
        values: dict[Token, dict[str, Any]],
        report: Report,
    ) -> None:
        """`values` has each token's plain values by mode."""
        self._figma, self._existing, self._references = figma, existing, references
        self._values, self._report = values, report
        self._variables: dict[Token, Variable] = {}
        self._pairs: list[_Pair] = []
        self._names: dict[str, set[str]] = {}
        self._new: set[str] = set()
        self._default: VariableCollection | None = None
        self.collections: dict[str, VariableCollection] = {}
        self.further_modes: set[Collection] = set()
        """The sources that filled only a mode other than the default one."""

    def write(self, sources: list[Collection], unchanged: set[Token]) -> None:
        for source in (each for each in sources if not each.extends):
            self._place(source, unchanged)
        for source in (each for each in sources if each.extends):
            self._place_overrides(source)
        # Aliases come last, or one that has changed its direction would look like a circle.
        aliases = [each for pair in self._pairs for each in self._write_values(pair)]
        for pair, mode, target in aliases:
            try:
                pair.variable.set_value_for_mode(pair.mode_ids[mode], target)
            except ToolError:
                self._report.note("A value replaces an alias that would be circular across modes", pair.token.key)
        for pair in (each for each in self._pairs if self._variables.get(each.token) is each.variable):
            is_unchanged = pair.before == pair.variable.record.props
            self._report.variables[
                "created" if pair.before is None else "unchanged" if is_unchanged else "updated"
            ] += 1

    def stored(self, token: Token) -> tuple[str, Any] | None:
        if variable := self._existing.variable_of.get(token):
            return variable.id, variable.resolve()
        variable = self._variables.get(token)
        return (variable.id, next(iter(self._values[token].values()))) if variable else None

    def _place(self, source: Collection, unchanged: set[Token]) -> None:
        tokens = [each for each in source.tokens if each in self._values]
        is_exported = any(each.exported is not None for each in tokens)
        home = self._existing.collection(source.name, remote=is_exported) if source.name else None
        if home and home.is_extension:
            raise InvalidValueError(
                f"{show(home.name)} is an extension, which has no variables. Give another collection."
            )
        groups: dict[str, list[_Pair]] = {}
        for token in tokens:
            is_free = not source.name or (token.is_css and not source.is_named_by_caller)
            variable = self._existing.variable(token, None if is_free else home) if home or is_free else None
            if token in unchanged:
                self._variables |= {token: variable} if variable else {}
                self._report.variables["unchanged"] += bool(variable)
                continue
            if variable is None:
                home = home or self._new_home(source)
            if pair := self._pair(token, variable, home):
                self._variables[token] = pair.variable
                groups.setdefault(pair.variable.variable_collection_id, []).append(pair)
        for id, pairs in groups.items():
            collection = self.collections.setdefault(id, self._figma.variables.collection(id))
            mode_ids = self._mode_ids(source, collection, pairs)
            if collection.default_mode_id not in mode_ids.values():
                self.further_modes.add(source)
            for pair in pairs:
                pair.mode_ids = mode_ids
            self._pairs += pairs
            if is_exported and not collection.remote:
                collection.hidden_from_publishing = source.hidden

    def _new_home(self, source: Collection) -> VariableCollection:
        if not source.name:
            self._default = self._default or self._existing.collection(DEFAULT_COLLECTION, remote=False)
            if self._default and not self._default.is_extension:
                return self._default
        collection = self._figma.create_variable_collection(source.name or DEFAULT_COLLECTION)
        self._new.add(collection.id)
        self._default = self._default if source.name else collection
        return collection

    def _pair(self, token: Token, variable: Variable | None, home: VariableCollection | None) -> _Pair | None:
        first = next(iter(self._values[token].values()))
        if variable is not None:
            if variable.resolved_type != variable_type(first):
                reason = (
                    f"it is a {variable_type(first)} and its variable a {variable.resolved_type} (delete that first)"
                )
                self._report.skip(reason, token.key)
                return None
            return _Pair(token, variable, dict(variable.record.props))
        assert home is not None
        if home.id not in self._names:
            self._names[home.id] = {each.name for each in home.variables}
        if token.name in self._names[home.id] or not token.name.strip() or home.remote:
            self._report.skip(f"its name is empty or taken in {show(home.name)}, or that is a library's", token.key)
            return None
        self._names[home.id].add(token.name)
        # The Plugin API would compare the name with all the others, for each variable.
        props: Props = {"name": token.name, "resolvedType": variable_type(first)}
        props["valuesByMode"] = {mode["modeId"]: first for mode in home.modes}
        variable = Variable(self._figma, self._figma.document.create("VARIABLE", home.record, props))
        if token.is_css:
            variable.set_variable_code_syntax("WEB", "var({})".format(token.key.replace(".", "\\.")))
        if token.type in SCOPES and (variable.resolved_type == "STRING") == (token.type == "fontfamilies"):
            variable.scopes = [SCOPES[token.type]]
        return _Pair(token, variable, None)

    def _mode_ids(self, source: Collection, collection: VariableCollection, pairs: list[_Pair]) -> dict[str, str]:
        """By name. Failing that, the first mode is the default one, and a further one is added if it says anything."""
        known = self._modes_of(collection)
        ids = {mode: id for mode in source.modes if (id := known.get(mode) or known.get(css_slug(mode)))}
        first, default, is_new = source.modes[0], collection.default_mode_id, collection.id in self._new
        if first not in ids and default not in ids.values() and (is_new or not source.is_one_mode_of_many):
            ids[first] = default
        is_home = is_new or collection.name == source.name
        for mode in (each for each in source.modes if each not in ids and not collection.remote):
            differs = any(each.token.value(mode) != each.token.value(first) for each in pairs)
            if mode == first or is_home or differs:
                ids[mode] = collection.add_mode(mode)
        is_unnamed = collection.modes[0]["name"] == _UNNAMED_MODE and ids.get(first) == default
        if first and is_unnamed and (is_new or len(collection.modes) > 1) and first not in known:
            collection.rename_mode(default, first)
        self._new.discard(collection.id)
        return ids

    def _modes_of(self, collection: VariableCollection) -> dict[str, str]:
        """Ids by name and by slug. As in generated CSS, `acme-dark` is the mode Dark of the extension Acme."""
        known: dict[str, str] = {}
        for other in self._figma.get_local_variable_collections():
            if other.is_extension and other.root_variable_collection_id == collection.id:
                known |= {css_slug(f"{other.name} {each['name']}"): each["modeId"] for each in other.modes}
        known |= {
            css_slug(each["name"]): each["modeId"] for each in reversed(collection.modes) if css_slug(each["name"])
        }
        return known | {each["name"]: each["modeId"] for each in reversed(collection.modes)}

    def _place_overrides(self, source: Collection) -> None:
        written = (each for each in self.collections.values() if each.name == source.extends)
        parent = next(written, None) or self._figma.variables.collection(source.extends)
        extension = self._existing.collection(source.name, remote=False)
        if extension is None or extension.parent_variable_collection_id != parent.id:
            extension = parent.extend(source.name)
        self.collections[extension.id] = extension
        variables, mode_ids = {each.name: each for each in extension.variables}, self._modes_of(extension)
        for token in (each for each in source.tokens if each in self._values):
            variable, types = variables.get(token.name), set(map(variable_type, self._values[token].values()))
            if variable is None or types != {variable.resolved_type} or not mode_ids.keys() >= token.values.keys():
                self._report.skip(f"{show(parent.name)} has no such variable or mode to override", token.key)
            else:
                self._pairs.append(_Pair(token, variable, None, {mode: mode_ids[mode] for mode in token.values}))

    def _write_values(self, pair: _Pair) -> list[tuple[_Pair, str, Variable]]:
        """Sets the plain values, and returns the aliases that are to replace them."""
        token, variable, aliases = pair.token, pair.variable, []
        is_own = self._variables.get(token) is variable
        for mode, mode_id in pair.mode_ids.items():
            value, target = self._values[token].get(mode), self._alias_target(token, mode)
            held = self._held(variable, mode_id, inherited=is_own)
            if value is None or (is_alias(held) and held["id"] == target.id if target else is_same(held, value)):
                continue
            if variable.remote and mode_id in variable.values_by_mode:
                self._report.note("A library's variable is not changed here", token.key)
                continue
            variable.set_value_for_mode(mode_id, value)
            aliases += [(pair, mode, target)] if target else []
        if is_own and not variable.remote:
            self._describe(token, variable)
            is_noted = token.exported is None and variable.get_shared_plugin_data(*_UNIT)
            if is_noted or token.unit in ("ms", "deg") or (token.unit and pair.before is None):
                variable.set_shared_plugin_data(*_UNIT, token.unit)
        return aliases

    def _held(self, variable: Variable, mode_id: str, *, inherited: bool) -> Any:
        if mode_id in variable.values_by_mode:
            return variable.values_by_mode[mode_id]
        extension = self._figma.variables.get_variable_collection_by_id(mode_id.rpartition("/")[0])
        if extension is None:
            return None
        own = extension.variable_overrides.get(variable.id, {})
        return (variable.values_by_mode_for_collection(extension) if inherited else own).get(mode_id)

    def _alias_target(self, token: Token, mode: str) -> Variable | None:
        """None also where the two read one number in different ways, as an opacity and a plain number do."""
        value, target = self._values[token].get(mode), self._references.target(token.value(mode))
        variable = target and (self._variables.get(target) or self._existing.variable_of.get(target))
        if not target or not variable or variable.resolved_type != variable_type(value):
            return None
        theirs = (
            self._values[target].get(mode, next(iter(self._values[target].values())))
            if target in self._values
            else value
        )
        is_rescaled = variable.resolved_type == "FLOAT" and theirs and is_same(theirs * 100, value)
        return None if is_rescaled and token.exported is None else variable

    def _describe(self, token: Token, variable: Variable) -> None:
        if token.description or token.exported is not None:
            variable.description = token.description
        for name, value in token.properties.items():
            try:
                if name == "codeSyntax":
                    variable.store({name: PROPERTIES[name].check(value)})
                elif variable.value(name) != value:
                    variable.assign(name, value)
            except InvalidValueError as error:
                self._report.note(f"Its {name} was not set ({error})", token.key)
