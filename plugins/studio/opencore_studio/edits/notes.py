"""Review notes, which an agent works through with `list_notes`."""

from __future__ import annotations

from opencore import FigmaAPI, Node
from opencore.document import PROPERTIES
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit


@edit(needs="add_note")
def add_note(figma: FigmaAPI, nodes: list[Node], text: str) -> Done:
    """A group cannot hold a note, so it goes on the frame around it, or else on the first layer in it."""
    node = nodes[0]
    near = (node, *map(figma.wrap, node.record.ancestors()), *node.descendants())
    holder = next((each for each in near if each.kind in PROPERTIES["annotations"].types), node)
    figma.ctx.call("add_note", {"id": holder.id, "text": text})
    return Done(f"Left a note on {wording.layers([holder])}")


@edit(needs="resolve_note")
def resolve_note(figma: FigmaAPI, nodes: list[Node], text: str) -> Done:
    figma.ctx.call("resolve_note", {"id": nodes[0].id, "text": text})
    return Done(f"Resolved a note on {wording.layers(nodes)}")
