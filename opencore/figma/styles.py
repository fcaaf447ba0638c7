"""Paint, text, effect and grid styles."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from opencore.document import PROPERTIES, STYLE_TYPES, Props, kinds
from opencore.document.declaration import camel_case
from opencore.document.node_types import STYLES
from opencore.errors import InvalidValueError, NotFoundError, ToolError, show, suggest
from opencore.figma.assets import find_asset, is_local
from opencore.figma.base import checked
from opencore.figma.bindings import Bindings
from opencore.figma.lookup import Lookup
from opencore.figma.members import Member, member
from opencore.figma.values import freeze, to_json
from opencore.figma.variables import Asset

_PAINT = frozenset({"PAINT_STYLE"})


class Style(Asset, Bindings):
    __slots__ = ()

    def members(self) -> dict[str, Member]:
        """A paint style keeps its `paints` in the property that nodes call `fills`."""
        return {name: each for name, each in super().members().items() if name != "fills"}

    @property
    @member()
    def type(self) -> str:
        return self.kind.removesuffix("_STYLE")

    @property
    @member(_PAINT)
    def paints(self) -> list[Props]:
        return self.fills

    @paints.setter
    @member(_PAINT)
    def paints(self, value: list[Props]) -> None:
        self._write(PROPERTIES["fills"], value)

    @property
    @member()
    def consumers(self) -> list[dict[str, Any]]:
        users = (self.figma.wrap(record) for record in self.document.users(self.id))
        return [{"node": node, "fields": [key for key in STYLE_TYPES if node.value(key) == self.id]} for node in users]

    @member(js="getStyleConsumersAsync")
    def get_style_consumers(self) -> list[dict[str, Any]]:
        return self.consumers

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "type": self.type}


class Styles(Lookup):
    def style(self, id_or_name: str) -> Style:
        """The style with this id or name, or an error."""
        if found := self.get_style_by_id(id_or_name):
            return found
        return Style(self._api, find_asset(self.document, STYLES, "Style", id_or_name, "See list_styles."))

    @member(also_async=True)
    def get_style_by_id(self, id: str) -> Style | None:
        record = self.document.records.get(checked("getStyleById", kinds.string, id))
        return Style(self._api, record) if record is not None and record.type in STYLES else None

    def local_styles(self, type: str | None = None) -> list[Style]:
        """The file's own styles: all, or those of the type PAINT, TEXT, EFFECT or GRID."""
        wanted = STYLES if type is None else {f"{type}_STYLE"}
        records = (each for each in self.document.assets.children if each.type in wanted)
        return [Style(self._api, each) for each in records if is_local(each)]

    def create_style(self, type: str) -> Style:
        type = checked("create_style", kinds.choice("PAINT", "TEXT", "EFFECT", "GRID"), type)
        return Style(self._api, self.document.create(f"{type}_STYLE", self.document.assets, {}))

    @member()
    def create_paint_style(self) -> Style:
        return self.create_style("PAINT")

    @member()
    def create_text_style(self) -> Style:
        return self.create_style("TEXT")

    @member()
    def create_effect_style(self) -> Style:
        return self.create_style("EFFECT")

    @member()
    def create_grid_style(self) -> Style:
        return self.create_style("GRID")

    @member(also_async=True)
    def get_local_paint_styles(self) -> list[Style]:
        return self.local_styles("PAINT")

    @member(also_async=True)
    def get_local_text_styles(self) -> list[Style]:
        return self.local_styles("TEXT")

    @member(also_async=True)
    def get_local_effect_styles(self) -> list[Style]:
        return self.local_styles("EFFECT")

    @member(also_async=True)
    def get_local_grid_styles(self) -> list[Style]:
        return self.local_styles("GRID")

    def _put_after(self, moved: list[Style], reference: list[Style], folder: str, type: str) -> None:
        """Behind the last of `reference`, or without one at the start of the folder."""
        order = [each for each in self.local_styles(type) if each not in moved]
        if reference:
            at = order.index(reference[-1]) + 1
        else:
            at = next((index for index, each in enumerate(order) if _is_in(each, folder)), 0)
        for style in (*moved, *order[at:]):
            self.document.move(style.record, self.document.assets)

    def _move_style(self, type: str, where: str, style: Style, reference: Style | None) -> None:
        styles = [style] if reference is None else [style, reference]
        if not all(map(self.local_styles(type).__contains__, styles)):
            raise InvalidValueError(f"in {where}: expected a local {type}_STYLE, got {show(styles)}.")
        _check_same_folder(where, [each.name for each in styles])
        if style != reference:
            self._put_after([style], styles[1:], _folder_of(style.name), type)

    def _move_folder(self, type: str, where: str, folder: str, reference: str | None) -> None:
        names = checked(where, kinds.list_of(kinds.string), [folder] if reference is None else [folder, reference])
        styles = self.local_styles(type)
        contents = [[each for each in styles if _is_in(each, name)] for name in names]
        for name, content in zip(names, contents, strict=True):
            if not content or not name:
                hint = suggest(name, {_folder_of(each.name) for each in styles})
                raise NotFoundError(f"in {where}: there is no folder {show(name)}.{hint}")
        _check_same_folder(where, names)
        if contents[0] != contents[-1] or reference is None:
            self._put_after(contents[0], contents[1] if contents[1:] else [], _folder_of(folder), type)

    @member()
    def get_selection_colors(self) -> dict[str, list[Any]] | None:
        """The distinct paints and paint styles in the selection, or None where nothing is selected."""
        selection = self.current_page.selection
        paints: dict[str, Props] = {}
        styles: dict[str, Style] = {}
        for node in (each for top in selection for each in (top, *top.descendants())):
            for values in (node.values, *node.value("textRuns")):
                for name, key in (("fills", "fillStyleId"), ("strokes", "strokeStyleId")):
                    if style := self.get_style_by_id(values.get(key, "")):
                        styles[style.id] = style
                    else:
                        shown = (each for each in values.get(name, ()) if each["visible"] and each["type"] != "IMAGE")
                        paints |= {json.dumps(to_json(each), sort_keys=True): freeze(each) for each in shown}
        return {"paints": list(paints.values()), "styles": list(styles.values())} if selection else None

    @member(js="importStyleByKeyAsync")
    def import_style_by_key(self, key: str) -> Style:
        return Style(self._api, self._api.import_by_key(key, STYLES))


def _folder_of(name: str) -> str:
    return "/".join(part.strip() for part in name.split("/")[:-1])


def _is_in(style: Style, folder: str) -> bool:
    return not folder or f"{_folder_of(style.name)}/".startswith(f"{_folder_of(folder + '/')}/")


def _check_same_folder(where: str, names: list[str]) -> None:
    if len(set(map(_folder_of, names))) > 1:
        raise ToolError(f"in {where}: {' and '.join(map(show, names))} must be in the same folder. Rename one.")


def _add_ordering_members(type: str) -> None:
    """`moveLocalPaintStyleAfter`, `moveLocalPaintFolderAfter`, and their like."""
    for what, move in (("style", Styles._move_style), ("folder", Styles._move_folder)):
        name = f"move_local_{type.lower()}_{what}_after"
        setattr(Styles, name, member(js=camel_case(name))(_mover(move, type, camel_case(name))))


def _mover(move: Callable[..., None], type: str, where: str) -> Callable[..., None]:
    def move_after(self: Styles, target: Any, reference: Any = None) -> None:
        move(self, type, where, target, reference)

    return move_after


for _type in ("PAINT", "TEXT", "EFFECT", "GRID"):
    _add_ordering_members(_type)
