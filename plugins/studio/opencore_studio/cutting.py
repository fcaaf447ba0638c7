"""A cut and a paste in one file are a move: the very same layers come back, under their ids.

So instances still follow a main component, and links still lead to a screen. Copies would end both.
"""

from __future__ import annotations

from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from opencore import FigmaAPI, Node, Session, ToolContext
from opencore.document import Record, Row, references
from opencore_studio.clipboard import Mark


class _Cut(NamedTuple):
    mark: Mark
    rows: dict[str, Row]
    """As they would be directly on their page."""
    needs: set[str]
    """The components, styles and variables that they use."""
    flows: list[dict[str, str]]
    """Those that start at them, which their page holds."""


_latest: WeakKeyDictionary[Session, _Cut] = WeakKeyDictionary()


def remember(session: Session, mark: Mark, nodes: list[Node]) -> None:
    """For layers that are about to be deleted. Those of an instance will only be hidden."""
    document, page = nodes[0].figma.document, nodes[0].page
    if page is None or any(node.id not in document.records for node in nodes):
        return
    with document.savepoint(computing=True) as start:
        for node in nodes:
            page.adopt(node, in_place=True)
        document.settle()
        rows = {each.id: each.row() for node in nodes for each in node.record.subtree()}
        document.roll_back(start)
    used = {id for row in rows.values() for id in references(row.props) if id in document.records}
    flows = [each for each in page.value("flowStartingPoints") if each["nodeId"] in rows]
    _latest[session] = _Cut(mark, rows, used - rows.keys(), flows)


def bring_back(figma: FigmaAPI, mark: Mark, page: Node) -> list[Node]:
    """Nothing, if they were cut elsewhere, are back already, or use something that has gone since."""
    cut, document = _latest.get(cast("ToolContext", figma.ctx).session), figma.document
    if cut is None or cut.mark != mark or any(id not in document.records for id in cut.needs):
        return []
    if not all(_is_out_of_sight(document.records[id]) for id in cut.rows if id in document.records):
        return []
    top = max((each.order for each in page.record.children), default=0) + 1
    placed = {id: cut.rows[id]._replace(parent=page.id, order=top + at) for at, id in enumerate(mark.ids)}
    document.restore(cut.rows | placed, relayout=True)
    _move_flows(cut.flows, page)
    return [figma.node(id) for id in mark.ids]


def _move_flows(flows: list[dict[str, str]], to: Node) -> None:
    for page in to.figma.root.children:
        old = page.value("flowStartingPoints")
        if page == to:
            new = old + [each for each in flows if each not in old]
        else:
            new = [each for each in old if each not in flows]
        if new != old:
            page.store({"flowStartingPoints": new})


def _is_out_of_sight(record: Record) -> bool:
    """As a deleted component is, while it has instances."""
    return any(each.props.get("internal") for each in record.ancestors())
