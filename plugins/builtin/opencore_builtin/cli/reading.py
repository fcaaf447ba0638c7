"""Commands that read a document. They call no tool, and so start quickly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore_builtin.cli import common, console

if TYPE_CHECKING:
    from opencore import Node


@click.command()
@common.file_argument
@common.json_option
def info(file: Path, as_json: bool) -> None:
    """Count pages, layers, variables, styles, fonts and steps."""
    from opencore.document import current_page, node_types, pages, value_of

    session = common.open_file(file)
    types: Counter[str] = Counter()
    fonts, listed = set(), []
    with session.read_records() as document:
        current = value_of(current_page(document).props, "name")
        for page in pages(document):
            _, *layers = page.subtree()
            listed.append({"id": page.id, "name": value_of(page.props, "name"), "nodes": len(layers)})
            types.update(layer.type for layer in layers)
            for values in (document.values(layer) for layer in layers if layer.type == "TEXT"):
                runs = [run for run in values.get("textRuns", ()) if "fontName" in run]
                fonts |= {value_of(each, "fontName")["family"] for each in (values, *runs)}
        assets = Counter(record.type for record in document.assets.subtree())
        counts = {
            "components": types["COMPONENT"],
            "collections": assets["VARIABLE_COLLECTION"],
            "variables": assets["VARIABLE"],
            "styles": sum(assets[type] for type in node_types.STYLES),
            "images": len(list(document.blobs.all_keys())),
            "steps": len(session.history()),
        }
    size, by_type = file.stat().st_size, dict(types.most_common())
    facts = {"path": str(file), "bytes": size, "current_page": current, "pages": listed, "nodes": types.total()}
    lines = [f"{file} ({size:,} bytes)", f"Pages: {len(listed)}"]
    lines += console.table(("", page["id"], page["name"], f"{page['nodes']:,}") for page in listed)
    lines += [f"Nodes: {types.total():,}", *console.table(("", type, f"{n:,}") for type, n in by_type.items())]
    lines += [f"Fonts: {', '.join(sorted(fonts)) or 'none'}", *(f"{key.title()}: {n:,}" for key, n in counts.items())]
    console.answer(facts | {"types": by_type, "fonts": sorted(fonts)} | counts, as_json, lines)


@click.command()
@common.file_argument
@click.option("--page", metavar="NAME", help="Only this page.")
@click.option("--node", "id", metavar="ID", help="Only this node.")
@click.option("--depth", type=click.IntRange(0), metavar="N", help="Only so many levels.")
@common.json_option
def tree(file: Path, page: str | None, id: str | None, depth: int | None, as_json: bool) -> None:
    """Show the layers of every page."""
    if id and page:
        raise click.UsageError("Give --node or --page, not both.")
    with common.open_file(file).read() as figma:
        roots = [figma.node(id)] if id else [figma.page(page)] if page else figma.root.children
        entries = [_entry(root, depth) for root in roots]
    console.answer(entries, as_json, (line for entry in entries for line in _lines(entry, "")))


def _entry(node: Node, depth: int | None) -> dict[str, Any]:
    from opencore.document import node_types
    from opencore.figma import to_json

    entry = node.summary()
    if node.kind in node_types.SCENE:
        entry |= {name: to_json(round(getattr(node, name), 2)) for name in ("x", "y", "width", "height")}
    if node.kind == "TEXT":
        entry["characters"] = node.value("characters")
    if not node.value("visible"):
        entry["visible"] = False
    if node.kind in node_types.CONTAINERS and depth == 0:
        entry["childCount"] = len(node.children)
    elif node.kind in node_types.CONTAINERS:
        entry["children"] = [_entry(child, depth and depth - 1) for child in node.children]
    return entry


def _lines(entry: dict[str, Any], indent: str) -> Iterator[str]:
    parts = [common.label(entry)]
    if "width" in entry:
        parts.append("{width} x {height} at {x}, {y}".format_map(entry))
    if entry.get("characters", entry["name"]) != entry["name"]:
        parts.append(console.inline(entry["characters"]))
    if "visible" in entry:
        parts.append("hidden")
    if entry.get("childCount"):
        parts.append(f"+{entry['childCount']} inside")
    yield indent + "  ".join(parts)
    for child in entry.get("children", ()):
        yield from _lines(child, indent + "  ")


@click.command()
@common.file_argument
@common.json_option
def history(file: Path, as_json: bool) -> None:
    """List the steps and who made them, oldest first."""
    session = common.open_file(file)
    steps = [step.to_json() for step in session.history(displaced=True)]
    rows = [
        (
            *(step["number"], step["time"], step["actor"], step["tool"]),
            common.counts_text(step) + (" (undone, displaced)" if step["displaced"] else " (undone)" * step["undone"]),
            step["description"],
        )
        for step in steps
    ]
    console.answer(steps, as_json, console.table(rows) or ["No steps."])
    if session.history_note:
        console.note(session.history_note.strip())
