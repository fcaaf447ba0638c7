"""The second promise: a document stored by a release opens, whole, in every later one.

`documents/` holds, for each format version, files of one design that the release wrote. They are never written again.
"""

import json
import shutil
from pathlib import Path

import pytest

from opencore.storage.sqlite import FORMAT_VERSION
from opencore.testing import assert_same_picture

DOCUMENTS = Path(__file__).with_name("documents")
pytestmark = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


def opened(workspace, name):
    return workspace.open(shutil.copy(DOCUMENTS / name, workspace.root))


def layers(figma):
    return {
        node.id: [node.type, node.name, node.x, node.y, node.width, node.height]
        for node in figma.root.find_all()
        if node.type != "PAGE"
    }


def in_order(rows):
    """JSON nests the children, so only their sequence carries over, and not the numbers that sort them."""
    ordered = sorted(rows.items(), key=lambda item: (item[1].parent or "", item[1].order, item[0]))
    return [(id, row._replace(order=None)) for id, row in ordered]


@pytest.mark.parametrize("suffix", [".design", ".json"])
def test_it_has_the_same_layers_and_picture(workspace, version, suffix):
    session = opened(workspace, f"{version}{suffix}")
    with session.read() as figma:
        assert layers(figma) == json.loads((DOCUMENTS / "1-layers.json").read_bytes())
        # The margin is for corrections to anti-aliasing and the like.
        assert_same_picture(figma.current_page, (DOCUMENTS / "1.png").read_bytes(), tolerance=32, share=0.005)


def test_its_history_still_works_and_it_can_be_edited(workspace, version):
    session = opened(workspace, f"{version}.design")
    stored = session.snapshot().rows()
    assert in_order(stored) == in_order(opened(workspace, f"{version}.json").snapshot().rows())
    done = [step for step in session.history() if not step.undone]
    assert 1 < len(done) < len(session.history())
    for _ in done:
        session.undo()
    with session.read() as figma:
        assert not layers(figma)
    for _ in done:
        session.redo()
    assert session.snapshot().rows() == stored
    session.call("render", {"jsx": "<Text>New</Text>"})
    assert stored.keys() < session.snapshot().rows().keys()
