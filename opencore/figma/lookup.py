"""The root of `FigmaAPI`: the document, the current page, and finding nodes by id."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from opencore.document import Document, Record, current_page, kinds, normalize_id
from opencore.document.node_types import NODES
from opencore.document.plugin_data import OUR_DATA
from opencore.document.slots import editable
from opencore.errors import InvalidValueError, NotFoundError, ToolError, show, suggest
from opencore.figma.base import checked
from opencore.figma.members import APIObject, member
from opencore.figma.node import Node
from opencore.figma.protocols import Call

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI


class Lookup(APIObject):
    def __init__(self, document: Document, ctx: Call | None = None) -> None:
        self.document = document
        self._ctx = ctx
        self._skip_invisible = False

    @property
    def ctx(self) -> Call:
        """The running call."""
        if self._ctx is None:
            raise ToolError("This needs a running call. Get `figma` from a Session.")
        return self._ctx

    @property
    def data_owner(self) -> str:
        """Whose private data `getPluginData` reaches."""
        return self._ctx.data_owner if self._ctx else OUR_DATA

    @property
    def _api(self) -> FigmaAPI:
        return self  # type: ignore[return-value]

    def wrap(self, record: Record) -> Node:
        if self.document.has_slot_content:
            record = editable(record, self.document.records)
        return Node(self._api, record)

    def as_node(self, value: Any, where: str) -> Node:
        if not isinstance(value, Node):
            raise InvalidValueError(f"in {where}: expected a node, got {show(value)}. Look ids up with getNodeById.")
        return value

    @member(also_async=True)
    def get_node_by_id(self, id: str) -> Node | None:
        record = self.document.get(normalize_id(checked("getNodeById", kinds.string, id)))
        return self.wrap(record) if record is not None and record.type in NODES else None

    def node(self, id: str, types: Iterable[str] | None = None) -> Node:
        """The node with this id, and of one of these types, or an error that says what to do."""
        node = self.get_node_by_id(id)
        if node is None:
            raise NotFoundError(f"Node {show(id)} not found. Get ids from find_nodes or get_page_tree.")
        if types is not None and node.kind not in types:
            raise ToolError(
                f"{node.id} ({show(node.name)}) is a {node.type}, and this needs one of: {', '.join(sorted(types))}."
            )
        return node

    def page(self, name_or_id: str) -> Node:
        pages = self.root.children
        for matches in (
            [page for page in pages if page.id == normalize_id(name_or_id)],
            [page for page in pages if page.name == name_or_id],
            [page for page in pages if page.name.casefold().strip() == name_or_id.casefold().strip()],
        ):
            if len(matches) > 1:
                raise ToolError(
                    f"Several pages are named {show(name_or_id)}. Use an id: {', '.join(p.id for p in matches)}."
                )
            if matches:
                return matches[0]
        names = [page.name for page in pages]
        raise NotFoundError(
            f"Page {show(name_or_id)} not found.{suggest(name_or_id, names)} The pages are: {', '.join(names[:30])}."
        )

    @property
    @member()
    def root(self) -> Node:
        return self.wrap(self.document.root)

    @property
    def current_page_record(self) -> Record:
        return current_page(self.document)

    @property
    @member()
    def current_page(self) -> Node:
        return self.wrap(self.current_page_record)

    @current_page.setter
    def current_page(self, page: Node) -> None:
        self.set_current_page(page)

    @member(js="setCurrentPageAsync")
    def set_current_page(self, page: Node) -> None:
        id = self.node(self.as_node(page, "setCurrentPageAsync").id, ["PAGE"]).id
        if id != self.current_page_record.id:
            self.document.view = self.document.view | {"page": id}

    @property
    @member()
    def current_page_id(self) -> str:
        return self.current_page_record.id

    @current_page_id.setter
    def current_page_id(self, id: str) -> None:
        self.set_current_page(self.node(id))

    @property
    @member()
    def skip_invisible_instance_children(self) -> bool:
        return self._skip_invisible

    @skip_invisible_instance_children.setter
    def skip_invisible_instance_children(self, value: bool) -> None:
        self._skip_invisible = checked("set_skipInvisibleInstanceChildren", kinds.boolean, value)
