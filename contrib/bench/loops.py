"""Checks that ordinary script loops are linear: python contrib/bench/loops.py [NAMES]

Each loop runs at one length and at ten times that, in a new document in memory. The time is this process's CPU time,
which leaves out JavaScript's own share.
"""

from __future__ import annotations

import gc
import tempfile
from time import process_time
from typing import NamedTuple

import click
from processes import verdict

from opencore import Workspace

TARGET = 12
HELPERS = """const page = figma.currentPage, red = [figma.util.solidPaint("#f00")]
const draw = jsx => figma.getNodeById(tools.render({jsx}).id)
const times = make => Array.from({length: N}, (_, i) => make(i))
const many = (row, props = 'flex="col" w={300}') => draw(`<Frame ${props}>${times(row).join("")}</Frame>`)
const first = page.children[0];
"""


class Loop(NamedTuple):
    title: str
    code: str
    before: str = ""
    """Not timed. The first node that it makes is `first`."""
    length: int = 200


def appending(direction: str, props: str = "{}") -> str:
    return f"""const list = figma.createAutoLayout("{direction}", {props})
        times(i => {{ const t = figma.createText(); t.characters = "Row " + i; list.appendChild(t); list.height }})"""


def placing(props: str, read: str = "row.x + row.y", child: str = "{}") -> str:
    """The list is in a screen, under a header."""
    return f"""const screen = figma.createAutoLayout("VERTICAL"); screen.appendChild(figma.createText())
        const list = figma.createAutoLayout(); screen.appendChild(list); list.set({props})
        times(i => {{ const row = figma.createAutoLayout(), t = figma.createText(); t.characters = "Row " + i
          row.appendChild(t); list.appendChild(row); row.set({child}); {read} }})"""


BOX = "row.absoluteBoundingBox"
GRID = '{layoutMode: "GRID", gridColumnCount: 4, width: 400}'
WRAP = '{layoutWrap: "WRAP", width: 400, primaryAxisAlignItems: "%s", counterAxisAlignItems: "%s"}'
CENTRED = '{layoutMode: "VERTICAL", primaryAxisAlignItems: "CENTER", counterAxisAlignItems: "CENTER"%s}'
ROWS = "many(i => `<Frame flex p={4}><Text>Row ${i}</Text></Frame>`)"
LOOPS = {
    "ranges": Loop(
        "`setRangeFills` along one text",
        """const t = figma.createText(); t.characters = "word next\\n".repeat(N)
        times(i => t.setRangeFills(i * 10, i * 10 + 4, red))""",
        length=100,
    ),
    "group": Loop(
        "Fill a group",
        """const g = figma.group([figma.createRectangle()], page)
        times(i => { const r = figma.createRectangle(); g.appendChild(r); r.x = i * 3 })""",
    ),
    "clone": Loop(
        "Clone in auto-layout",
        "const row = first.children[0]; times(() => first.appendChild(row.clone()))",
        "draw('<Frame flex=\"col\"><Frame flex p={4}><Text>a</Text></Frame></Frame>')",
    ),
    "variables": Loop(
        "`$name` among as many variables",
        'many(i => `<Rect bg="$v${i}" />`)',
        """const c = figma.variables.createVariableCollection("T")
        times(i => figma.variables.createVariable("v" + i, c, "COLOR"))""",
    ),
    "column": Loop("Append to a column and read its height", appending("VERTICAL")),
    "wrap": Loop(
        "Append to a wrapping row and read its height", appending("HORIZONTAL", '{layoutWrap: "WRAP", width: 400}')
    ),
    "retype": Loop(
        "Retype each row of a list and read its size",
        """for (const row of first.children) {
          const t = row.children[0]; t.characters += "\\nmore"; t.width + t.height + row.height }""",
        ROWS,
    ),
    "positions": Loop(
        "Retype each row of a list and read its position",
        'for (const row of first.children) { row.children[0].characters += "\\nmore"; row.x + row.y }',
        ROWS,
        length=100,
    ),
    "absolute": Loop(
        "Retype each row of a list and read its text's absolute box",
        """for (const row of first.children) {
          const t = row.children[0]; t.characters += "\\nmore"; t.absoluteBoundingBox }""",
        ROWS,
        length=100,
    ),
    "grid_place": Loop("Append to a grid and read the child's position", placing(GRID), length=100),
    "grid_box": Loop(
        "Append a filling child to a grid, and read its absolute box and the grid's height",
        placing(GRID, f"{BOX}; list.height", '{layoutSizingHorizontal: "FILL"}'),
        length=100,
    ),
    "grid_cells": Loop(
        "Put a child into each cell of a grid and read its absolute box",
        """const grid = figma.createFrame().set({layoutMode: "GRID", gridColumnCount: 10, gridRowCount: N / 10})
        times(i => { const r = figma.createRectangle(); grid.appendChildAt(r, Math.floor(i / 10), i % 10)
          r.absoluteBoundingBox })""",
        length=100,
    ),
    "wrap_place": Loop(
        "Append to a wrapping row and read the child's position", placing(WRAP % ("MIN", "MIN")), length=100
    ),
    "wrap_box": Loop(
        "Append to a centred wrapping row and read the child's absolute box",
        placing(WRAP % ("CENTER", "CENTER"), BOX),
        length=100,
    ),
    "centred": Loop(
        "Append to a centred column and read the child's absolute box", placing(CENTRED % "", BOX), length=100
    ),
    "centred_fixed": Loop(
        "The same, in a column of fixed size", placing(CENTRED % ", width: 400, height: 900", BOX), length=100
    ),
    "group_box": Loop(
        "Fill a group and read each child's absolute box",
        """const g = figma.group([figma.createRectangle()], page)
        times(i => { const r = figma.createRectangle(); g.appendChild(r); r.x = i * 3; r.absoluteBoundingBox })""",
        length=100,
    ),
    "paragraphs": Loop(
        "Retype each paragraph of a column and read its height",
        'for (const t of first.children) { t.characters += " and so on".repeat(9); t.height }',
        'many(i => `<Text w="fill">Row ${i}</Text>`)',
    ),
    "take": Loop(
        "Move each row out of a list",
        "const other = figma.createAutoLayout(); for (const row of first.children) other.appendChild(row)",
        ROWS,
    ),
    "index": Loop(
        "Restyle `children[i]`",
        "for (let i = 0; i < first.children.length; i++) first.children[i].setBoundVariable('opacity', null)",
        ROWS,
    ),
    "instances": Loop(
        "`<Instance of>` among as many components",
        'many(i => `<Instance of="C${i}" />`)',
        'many(i => `<Component name="C${i}" w={9} h={9} />`)',
    ),
    "variants": Loop(
        "An instance of each variant of one set",
        'many(i => `<Instance of="Set" Kind="k${i}" />`)',
        'draw(`<ComponentSet name="Set">${times(i => `<Component name="Kind=k${i}" />`).join("")}</ComponentSet>`)',
        length=50,
    ),
    "styles": Loop(
        "A style by name among as many",
        'many(i => `<Rect fillStyleId="s${i}" />`)',
        'times(i => { figma.createPaintStyle().name = "s" + i })',
    ),
    "variable_values": Loop(
        "Create variables, and set and describe each",
        """const c = figma.variables.createVariableCollection("T")
        times(i => { const v = figma.variables.createVariable("v" + i, c, "FLOAT")
          v.setValueForMode(c.defaultModeId, i); v.description = "d"; v.name = "w" + i })""",
    ),
    "overrides": Loop(
        "Override each layer of one instance",
        'for (const t of first.createInstance().children) t.characters = "x"',
        'draw(`<Component flex="col">${times(i => `<Text>Row ${i}</Text>`).join("")}</Component>`)',
        length=50,
    ),
    "component": Loop(
        "Fill a component that has an instance",
        "first.createInstance(); times(() => first.appendChild(figma.createRectangle()))",
        "draw('<Component flex=\"col\" />')",
    ),
    "slot": Loop(
        "Fill an instance's slot",
        "const slot = first.createInstance().children[0]; times(() => slot.appendChild(figma.createRectangle()))",
        "draw('<Component flex><Slot /></Component>')",
    ),
    "slot_jsx": Loop(
        "Fill an instance's slot in JSX",
        'draw(`<Instance of="Card">${"<Frame flex><Text>a</Text></Frame>".repeat(N)}</Instance>`)',
        "draw('<Component name=\"Card\" flex><Slot /></Component>')",
    ),
    "remove": Loop("Remove each row of a list", "for (const row of first.children) row.remove()", ROWS),
    "prepend": Loop(
        "Insert each row after the first",
        "times(() => first.insertChild(1, figma.createRectangle()))",
        "draw('<Frame flex><Rect /><Rect /></Frame>')",
    ),
    "grid": Loop(
        "Put a child into each cell of a grid",
        """const grid = figma.createFrame().set({layoutMode: "GRID", gridColumnCount: 10, gridRowCount: N / 10})
        times(i => grid.appendChildAt(figma.createRectangle(), Math.floor(i / 10), i % 10))""",
        length=100,
    ),
    "typing": Loop(
        "`insertCharacters` at the end, and style them",
        """const t = figma.createText()
        times(i => { t.insertCharacters(i * 5, "word\\n"); t.setRangeFontSize(i * 5, i * 5 + 4, 10 + i % 2) })""",
        length=100,
    ),
    "render": Loop("`render` a frame on the page", "times(() => draw('<Frame w={9} h={9} />'))", length=100),
    "render_rows": Loop(
        "`render` a row into a list",
        "times(i => tools.render({parent_id: first.id, jsx: `<Frame flex><Text>Row ${i}</Text></Frame>`}))",
        "draw('<Frame flex=\"col\" />')",
        length=100,
    ),
}


def seconds(workspace: Workspace, loop: Loop, length: int) -> float:
    session, start = workspace.new(), f"const N = {length}; {HELPERS}"
    session.call("eval", {"code": f"{start} {loop.before}"})
    gc.collect()
    began = process_time()
    session.call("eval", {"code": f"{start} {loop.code}"})
    spent = process_time() - began
    session.close()
    return spent


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LOOPS)))
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(names: tuple[str, ...], rounds: int) -> None:
    """Run the loops NAMES, or all, at both lengths in turn. The least time counts."""
    click.echo("| Loop | Length | Time | At ten times the length | Ratio (target) |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        for loop in (LOOPS[name] for name in names or LOOPS):
            seconds(workspace, loop, 10)
            runs = [[seconds(workspace, loop, loop.length * factor) for factor in (1, 10)] for _ in range(rounds)]
            short, long = map(min, zip(*runs, strict=True))
            times = f"{short * 1000:,.0f} ms | {long * 1000:,.0f} ms"
            click.echo(f"| {loop.title} | {loop.length} | {times} | {verdict(long / short, TARGET)} |")


if __name__ == "__main__":
    main()
