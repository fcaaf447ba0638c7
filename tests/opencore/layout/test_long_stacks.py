"""A long stack lays out only its end, and a free node's place is read without layout. Neither may show."""

import os
import random
from contextlib import suppress

import pytest

from opencore import FigmaAPI, ToolError
from opencore.document import Document
from opencore.layout import alone, prefix
from opencore.testing import assert_sound
from tests.opencore.random_edits import CHOICES, WORDS, edit, prepare

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "6")))


def assign_any(node, rng):
    name = rng.choice([name for name in CHOICES if name in node.members()])
    node.assign(name, rng.choice(CHOICES[name]))


def append_any(figma, stack, rng):
    child = rng.choice([figma.create_text, figma.create_rectangle, figma.create_auto_layout, figma.create_line])()
    stack.append_child(child)
    if child.type == "FRAME":
        child.append_child(figma.create_text().set({"characters": rng.choice(WORDS)}))
    elif child.type == "TEXT":
        child.characters = rng.choice(WORDS)
    if rng.random() < 0.3:
        child.assign("layoutSizingVertical" if stack.layout_mode == "HORIZONTAL" else "layoutSizingHorizontal", "FILL")
    while rng.random() < 0.3:
        assign_any(child, rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_growing_stack_equals_a_layout_from_nothing(session, monkeypatch, seed):
    monkeypatch.setattr(prefix, "SHORTEST_STACK", 2)
    rng = random.Random(seed)
    with session.transaction() as figma:
        outer, stack = figma.create_auto_layout("VERTICAL"), figma.create_auto_layout("VERTICAL")
        outer.append_child(stack)
        if seed % 2:
            outer.set({"width": 200, "paddingLeft": 7})
            stack.layout_sizing_horizontal = "FILL"
        if seed % 3:
            stack.set({"layoutMode": "HORIZONTAL", "itemSpacing": 3})
        if seed % 3 == 2:
            stack.set({"layoutWrap": "WRAP", "width": 260, "counterAxisSpacing": 5})
    for _ in range(25):
        with session.transaction() as figma:
            for _ in range(3):
                children = stack.children or [figma.create_frame()]
                with suppress(ToolError), figma.document.savepoint():
                    match rng.randrange(14):
                        case 0:
                            assign_any(rng.choice([stack, outer]), rng)
                        case 1 | 2:
                            assign_any(rng.choice(stack.find_all() or children), rng)
                        case 3:
                            rng.choice(children).remove()
                        case 4:
                            stack.insert_child(rng.randrange(len(children)), rng.choice(children))
                        case _:
                            append_any(figma, stack, rng)
                    node = rng.choice(stack.find_all() or [stack])
                    early = node.width, node.height
                    assert early == pytest.approx(figma.document.box(node.record)[2:])
                    if rng.random() < 0.1:
                        raise ToolError("Take it back.")
        if rng.random() < 0.1:
            assert_sound(session)
            if len(session.history()) > 3:
                session.undo()
        assert_sound(session)


@pytest.mark.parametrize("seed", SEEDS)
def test_geometry_reads_the_same_before_and_after_layout(figma, monkeypatch, seed):
    monkeypatch.setattr(prefix, "SHORTEST_STACK", 2)
    rng = random.Random(seed)
    prepare(figma)
    for _ in range(30):
        for _ in range(3):
            with suppress(ToolError), figma.document.savepoint():
                edit(figma, rng)
        reads = [(node, name) for node in figma.current_page.find_all() for name in ("x", "y", "width", "height")]
        early = {}
        for node, name in rng.sample(reads, min(len(reads), 30)):
            with figma.document.savepoint() as savepoint:
                early[node, name] = getattr(node, name)
                figma.document.roll_back(savepoint)  # So that the next one finds layout outdated too.
        figma.document.settle()
        assert early == pytest.approx({(node, name): getattr(node, name) for node, name in early}, abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_positions_in_a_stack_read_the_same_through_many_edits(figma, monkeypatch, seed):
    monkeypatch.setattr(prefix, "SHORTEST_STACK", 2)
    rng, document = random.Random(seed), figma.document
    outer, stack = (figma.create_auto_layout("HORIZONTAL" if seed % 3 == 2 else "VERTICAL") for _ in range(2))
    outer.append_child(stack)
    stack.set({"itemSpacing": 3, "paddingTop": 5, "paddingLeft": 7})
    if seed % 3 == 1:
        outer.set({"width": 200})
        stack.layout_sizing_horizontal = "FILL"
    for _ in range(12):
        with suppress(ToolError):
            append_any(figma, stack, rng)
    unsettled = 0
    for _ in range(80):
        if rng.random() < 0.2:
            document.settle()
        with suppress(ToolError), document.savepoint():
            match rng.randrange(12):
                case 0:
                    outer.set({"width": rng.choice([40, 90, 300])})
                case 1:
                    stack.insert_child(rng.randrange(len(stack.children)), rng.choice(stack.children))
                case 2:
                    stack.item_spacing = rng.choice([-4, 0, 9])
                case 3 | 4:
                    assign_any(rng.choice(stack.find_all()), rng)
                case _:
                    rng.choice([each for each in stack.find_all() if each.type == "TEXT"]).characters = rng.choice(
                        WORDS
                    )
        node, twin = rng.choice(stack.children), document.copy()
        assert (node.x, node.y) == pytest.approx(twin.box(twin.records[node.id])[:2], abs=1e-6)
        unsettled += bool(document.dirty)
    assert unsettled


LISTS = {
    "column": {"layoutMode": "VERTICAL", "itemSpacing": 3},
    "row": {"itemSpacing": 3},
    "wrap": {"layoutWrap": "WRAP", "width": 260, "counterAxisSpacing": 5},
    "grid": {"layoutMode": "GRID", "gridColumnCount": 3, "gridRowGap": 4, "gridColumnGap": 2},
}
ROW_TRACKS = [{"type": "HUG"}, {"type": "FIXED", "value": 30}, {"type": "FLEX", "value": 2}]
READS = ("x", "y", "width", "height", "bounds")


def any_list(figma, kind, rng):
    outer, frame = figma.create_auto_layout("VERTICAL", {"x": 11, "paddingTop": 4}), figma.create_auto_layout()
    outer.append_child(figma.create_text().set({"characters": "Title"}))
    outer.append_child(frame)
    frame.set(LISTS[kind] | {"paddingTop": 5, "paddingLeft": 7})
    if rng.random() < 0.4:
        outer.set({"width": 300})
        frame.layout_sizing_horizontal = "FILL"
    if rng.random() < 0.4:
        frame.set_size(height=400)
    if kind == "grid":
        frame.grid_row_sizes = rng.choices(ROW_TRACKS, k=rng.randrange(1, 9))
    else:
        frame.primary_axis_align_items = rng.choice(CHOICES["primaryAxisAlignItems"])
        frame.counter_axis_align_items = rng.choice(("MIN", "CENTER", "MAX"))
    return outer, frame


def append_row(figma, frame, rng):
    row = figma.create_auto_layout({"counterAxisAlignItems": "CENTER", "paddingLeft": 2})
    for _ in range(2):
        row.append_child(figma.create_text().set({"characters": rng.choice(WORDS)}))
    frame.append_child(row)
    if frame.layout_mode == "GRID":
        row.grid_child_vertical_align = rng.choice(("MIN", "CENTER"))
        if rng.random() < 0.5:
            row.assign(rng.choice(("layoutSizingHorizontal", "layoutSizingVertical")), "FILL")
        if rng.random() < 0.2:
            row.set_grid_child_position(*divmod(len(frame.children) - rng.choice((1, 1, 1, 0)), 3))
    return row


@pytest.mark.parametrize("kind", LISTS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_growing_list_reads_the_same_as_after_a_layout_from_nothing(session, monkeypatch, kind, seed):
    monkeypatch.setattr(prefix, "SHORTEST_STACK", 2)
    monkeypatch.setattr(alone.sizes, "MOST_LAYERS", 5)
    monkeypatch.setattr(alone, "_READS_PER_CHILD", 1000)
    rng = random.Random(seed)
    with session.transaction() as figma:
        document, (outer, frame) = figma.document, any_list(figma, kind, rng)
        for _ in range(25):
            with suppress(ToolError), document.savepoint():
                match rng.randrange(24):
                    case 0:
                        assign_any(rng.choice([frame, outer]), rng)
                    case 1 | 2:
                        assign_any(rng.choice(outer.find_all()), rng)
                    case 3 if frame.children:
                        rng.choice(frame.children).remove()
                    case 4:
                        append_any(figma, frame, rng)
                    case 5:
                        document.settle()
            with suppress(ToolError):
                append_row(figma, frame, rng)
            cold = Document({id: row._replace(box=None) for id, row in document.rows().items()})
            cold.services = document.services
            cold.settle()
            last = frame.children[-1]
            for node in (last, rng.choice(last.find_all()), rng.choice(frame.find_all()), frame)[: rng.randrange(1, 5)]:
                name, twin = rng.choice(READS), FigmaAPI(cold).node(node.id)
                assert getattr(node, name) == pytest.approx(getattr(twin, name), abs=1e-6), (node, name)
    assert_sound(session)
