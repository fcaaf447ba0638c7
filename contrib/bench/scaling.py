"""Checks that costs follow the work, not the document: python contrib/bench/scaling.py

Each measurement runs in a process of its own, so that its peak memory is its own.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
from processes import collect_as_the_command_does, measure, milliseconds, typical, verdict
from workloads import CARD, NODES_PER_CARD, cards_jsx, reopen, repeated, timed, warm

from opencore import Session, Workspace

SIZES = (10_000, 100_000)
USERS = 1000
FILE = "large.design"


def create(workspace: Workspace) -> float:
    warm(workspace)
    (workspace.root / FILE).unlink(missing_ok=True)
    session, jsx = workspace.new(FILE), (workspace.root / "large.jsx").read_text(encoding="utf-8")
    return timed(lambda: session.call("render", {"jsx": jsx}))


def opened(workspace: Workspace) -> Session:
    """A copy, so that every measurement starts from the same file."""
    warm(workspace)
    return workspace.open(shutil.copy(workspace.root / FILE, workspace.root / "copy.design"))


def export(workspace: Workspace) -> float:
    with opened(workspace).read() as figma:
        return timed(lambda: figma.export([figma.current_page], scale=0.1))


def saving_as(name: str) -> Callable[[Workspace], float]:
    def save(workspace: Workspace) -> float:
        session = opened(workspace)
        return timed(lambda: session.save_as(name))

    return save


def some_cards(session: Session) -> list[tuple[str, str]]:
    """Ids of cards from the middle of the row, with those of their titles."""
    with session.read() as figma:
        cards = figma.current_page.children[0].children
        return [(card.id, card.children[1].children[0].id) for card in cards[len(cards) // 2 :][:21]]


def edit(workspace: Workspace, undo: bool = False) -> float:
    session = opened(workspace)
    cards = some_cards(session)
    seconds = repeated(21, lambda index: session.call("set_text", {"id": cards[index][1], "text": "Renamed"}))
    return repeated(21, lambda _: session.undo()) if undo else seconds


def screenshot(workspace: Workspace) -> float:
    session = opened(workspace)
    cards = some_cards(session)
    return repeated(21, lambda index: session.call("export_image", {"ids": [cards[index][0]]}))


def component(workspace: Workspace) -> float:
    session = opened(workspace)
    with session.transaction() as figma:
        main, row = figma.create_component(), figma.create_auto_layout()
        main.set({"layoutMode": "HORIZONTAL", "primaryAxisSizingMode": "AUTO"})
        main.append_child(label := figma.create_text())
        for _ in range(USERS):
            row.append_child(main.create_instance())
    return repeated(5, lambda index: session.call("set_text", {"id": label.id, "text": "W" * (index + 1)}))


def variable(workspace: Workspace) -> float:
    session = opened(workspace)
    with session.transaction() as figma:
        collection, row = figma.create_variable_collection("Sizes"), figma.create_auto_layout()
        figma.create_variable("side", "FLOAT", collection.id, 10)
        mode = collection.default_mode_id
        for _ in range(USERS):
            row.append_child(user := figma.create_rectangle())
            user.bind("width", "side")

    def change(index: int) -> None:
        with session.transaction() as figma:
            figma.set_variable_value("side", mode, 11 + index)

    return repeated(5, change)


class Case(NamedTuple):
    title: str
    run: Callable[[Workspace], float]
    time_target: float
    memory_target: float | None = None


CASES = {
    "create": Case("Create from JSX", create, 12, 12),
    "open": Case("Open", reopen, 12, 12),
    "export": Case("Export the page at scale 0.1", export, 12, 12),
    "save": Case("Save a copy", saving_as("saved.design"), 12, 12),
    "fig": Case("Save as `.fig`", saving_as("saved.fig"), 12, 12),
    "edit": Case("One `set_text`", edit, 2),
    "undo": Case("One undo", lambda workspace: edit(workspace, undo=True), 2),
    "screenshot": Case("Screenshot of one card", screenshot, 2),
    "component": Case(f"Edit a component with {USERS:,} instances", component, 2),
    "variable": Case(f"Edit a variable with {USERS:,} users", variable, 2),
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--here", is_flag=True, hidden=True, help="Run one case in this process and folder.")
def main(names: tuple[str, ...], rounds: int, here: bool) -> None:
    """Run the cases NAMES, or all, at both sizes in turn. The median counts."""
    if here:
        collect_as_the_command_does()
        with Workspace() as workspace:
            click.echo(CASES[names[0]].run(workspace))
        return
    command = [sys.executable, Path(__file__).resolve(), "--here"]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        for size, folder in zip(SIZES, folders, strict=True):
            folder.mkdir()
            shutil.copy(CARD, folder)
            (folder / "large.jsx").write_text(cards_jsx(size // NODES_PER_CARD + 1), encoding="utf-8")
            measure([*command, "create"], folder)
        click.echo(f"| Work | {SIZES[0]:,} nodes | {SIZES[1]:,} nodes | Time ratio (target) | Memory ratio (target) |")
        click.echo("|---|---|---|---|---|")
        for name in names or CASES:
            case = CASES[name]
            runs = [[measure([*command, name], folder) for folder in folders] for _ in range(rounds)]
            small, large = map(typical, zip(*runs, strict=True))
            cells = [f"{milliseconds(cost)}, {cost.megabytes:.0f} MB" for cost in (small, large)]
            cells.append(verdict(large.seconds / small.seconds, case.time_target))
            cells.append(verdict(large.megabytes / small.megabytes, case.memory_target))
            click.echo(f"| {case.title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
