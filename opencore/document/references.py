"""Which records use which components, variables and styles."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from opencore.document.deferred import RecordSource, is_unread
from opencore.document.record import Props, Record
from opencore.document.variables import BOUND_LISTS, STYLE_TYPES, is_alias, item_aliases

REFERRING = frozenset(
    {*BOUND_LISTS, *STYLE_TYPES, "componentId", "bindings", "textRuns"}
    | {"overridesByPath", "propertyValues", "valuesByMode", "variableOverrides", "parentCollectionId"}
)


def references(props: Props) -> Iterator[str]:
    """Ids that `props` may name. Text values of component properties come along harmlessly."""
    for name in REFERRING.intersection(props):
        value = props[name]
        if isinstance(value, str):
            yield value
        elif name in BOUND_LISTS:
            yield from (alias["id"] for item in value for alias in item_aliases(item))
        elif name == "textRuns":
            yield from (id for run in value for id in references(run))
        elif name == "variableOverrides":
            yield from value
            yield from (each["id"] for values in value.values() for each in values.values() if is_alias(each))
        elif name == "overridesByPath":
            yield from (id for override in value.values() for id in references(override))
        else:
            for item in value.values():
                if is_alias(item):
                    yield item["id"]
                elif isinstance(item, str) and name != "valuesByMode" and ":" in item:
                    yield item


class UserIndex:
    """Built on the first question, so that documents without a design system never pay for it."""

    def __init__(self, records: Mapping[str, Record], source: RecordSource | None) -> None:
        self._records, self._source = records, source
        self._asked: set[str] = set()
        self._users: dict[str, dict[str, None]] | None = None
        self._used: dict[str, frozenset[str]] = {}

    def users(self, id: str) -> Collection[str]:
        if self._source is not None and id not in self._asked:
            for record in filter(None, map(self._records.get, self._source.possible_users(id))):
                _ = record.props  # Reading it indexes it.
            self._asked.add(id)
        return self.users_read_so_far(id)

    def users_read_so_far(self, id: str) -> Collection[str]:
        if self._users is None:
            self._users = {}
            for record in self._records.values():
                if not is_unread(record):
                    self.update(record.id, record.props)
        return self._users.get(id, ())

    def update(self, id: str, props: Props) -> None:
        if self._users is None:
            return
        old, new = self._used.pop(id, frozenset()), frozenset(references(props))
        for target in old - new:
            del self._users[target][id]
            if not self._users[target]:
                del self._users[target]
        for target in new - old:
            self._users.setdefault(target, {})[id] = None
        if new:
            self._used[id] = new
