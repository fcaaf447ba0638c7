"""Looks for Plugin API members whose cost grows with a node's siblings: python contrib/bench/members.py [NAMES]

It uses each member on 10 children of a parent that has 60, and of one that has 1,200, just after an edit each time.
It prints those that cost over three times as much there, since a loop over all the children would be quadratic.
"""

from __future__ import annotations

import gc
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import process_time
from typing import Any

import click

from opencore import FigmaAPI, Node, Session, ToolError, Workspace
from opencore.figma import to_json

SIZES, USES, SUSPECT = (60, 1200), 10, 3
PARENTS = {"frame": "Frame", "column": 'Frame flex="col"', "grid": "Frame grid columns={10}", "group": "Group"}
CHILDREN = ("<Frame flex><Rect /></Frame>", "<Text>Some words</Text>", '<Instance of="Chip" />')
SETUP = """<Component name="Chip" flex properties={{Label: "a"}}>
  <Text componentPropertyReferences={{characters: "Label"}} /></Component>"""
RED = [{"type": "SOLID", "color": "red"}]

CALLS: dict[str, Callable[[FigmaAPI, Node], object]] = {
    "appendChild": lambda figma, node: node.parent.append_child(node),
    "appendChild to the page": lambda figma, node: figma.current_page.append_child(node),
    "insertChild": lambda figma, node: node.parent.insert_child(0, node),
    "resize": lambda figma, node: node.resize(31, 17),
    "resizeWithoutConstraints": lambda figma, node: node.resize_without_constraints(31, 17),
    "rescale": lambda figma, node: node.rescale(2),
    "setBoundVariable": lambda figma, node: node.set_bound_variable("opacity", "Amount"),
    "setExplicitVariableModeForCollection": lambda figma, node: node.set_explicit_variable_mode_for_collection(
        "Theme", "Mode 1"
    ),
    "setPluginData": lambda figma, node: node.set_plugin_data("a", "b"),
    "setRangeFills": lambda figma, node: node.set_range_fills(0, 2, RED),
    "insertCharacters": lambda figma, node: node.insert_characters(0, "a"),
    "deleteCharacters": lambda figma, node: node.delete_characters(0, 1),
    "setProperties": lambda figma, node: node.set_properties({"Label": "b"}),
    "swapComponent": lambda figma, node: node.swap_component(node.main_component),
    "matches": lambda figma, node: node.matches("FRAME > TEXT"),
    "query": lambda figma, node: node.query("TEXT"),
    "group": lambda figma, node: figma.group([node], node.parent),
    "ungroup": lambda figma, node: figma.ungroup(node),
    "createComponentFromNode": lambda figma, node: figma.create_component_from_node(node),
    "duplicate": lambda figma, node: node.duplicate(),
}
"""Those that need arguments."""


def changed(value: Any) -> Any:
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int | float) else to_json(value)


def uses(node: Node) -> Iterator[tuple[str, Callable[[FigmaAPI, Node], object]]]:
    for name, member in node.members().items():
        if member.is_method:
            yield name, lambda figma, each, name=member.attribute: getattr(each, name)()
            continue
        yield name, lambda figma, each, name=member.attribute: getattr(each, name)
        if member.writable:
            with suppress(ToolError):
                value = changed(getattr(node, member.attribute))
                yield f"{name} =", lambda figma, each, name=name, value=value: each.assign(name, value)
    yield from CALLS.items()


def seconds(session: Session, kind: int, use: Callable[[FigmaAPI, Node], object]) -> float:
    with session.transaction() as figma, figma.document.savepoint() as savepoint:
        children = figma.current_page.children[-1].children[kind :: len(CHILDREN)]
        nodes, began = children[len(children) // 4 :][:USES], process_time()
        for node in nodes:
            node.store({"minHeight": 120})
            use(figma, node)
        spent = process_time() - began
        figma.document.roll_back(savepoint)
    return spent


def document(workspace: Workspace, parent: str, size: int) -> Session:
    session = workspace.new()
    with session.transaction() as figma:
        figma.create_variable("Amount", "FLOAT", figma.create_variable_collection("Theme").id, 50)
    children = "".join(CHILDREN) * (size // len(CHILDREN))
    session.call("render", {"jsx": f"{SETUP}<{parent}>{children}</{parent.split()[0]}>"})
    return session


@click.command()
@click.argument("names", nargs=-1)
@click.option("--parent", "parents", multiple=True, type=click.Choice(list(PARENTS)))
def main(names: tuple[str, ...], parents: tuple[str, ...]) -> None:
    """Time the members NAMES, or all."""
    gc.disable()
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        for parent in parents or PARENTS:
            sessions, costs = [document(workspace, PARENTS[parent], size) for size in SIZES], {}
            for kind in range(len(CHILDREN)):
                with sessions[0].read() as figma:
                    members = dict(uses(figma.current_page.children[-1].children[kind]))
                for name, use in members.items():
                    if name not in costs and (not names or name in names):
                        with suppress(ToolError, TypeError):  # It is not for this node, or needs arguments.
                            costs[name] = [seconds(session, kind, use) for session in sessions]
            slow = {name: long / short for name, (short, long) in costs.items() if long > SUSPECT * short + 0.002}
            listed = ", ".join(f"{name} ({ratio:.0f})" for name, ratio in slow.items())
            click.echo(f"In a {parent}, {len(slow)} of {len(costs)} grow: {listed}")


if __name__ == "__main__":
    main()
