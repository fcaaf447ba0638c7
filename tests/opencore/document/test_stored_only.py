"""A plugin that writes to the document directly cannot make a file that will not open."""

import pytest

from opencore import ToolError, Workspace
from opencore.testing import assert_sound

WRITES = {
    "create in it": lambda document, other, loose: document.create("RECTANGLE", other, {}),
    "move into it": lambda document, other, loose: document.move(loose, other),
    "restore into it": lambda document, other, loose: document.restore(
        {loose.id: loose.row()._replace(parent=other.id)}
    ),
    "move it": lambda document, other, loose: document.move(other, loose),
    "remove it": lambda document, other, loose: document.remove(other),
    "retype it": lambda document, other, loose: document.retype(other, "GROUP", {}),
    "replace its props": lambda document, other, loose: document.replace_props(other, {"name": "New"}),
}


def instance_with_a_frame(figma):
    component = figma.create_component()
    component.append_child(figma.create_frame())
    return component.create_instance()


def assert_opens_the_same(session):
    assert_sound(session)
    with Workspace(session.workspace.root, registry=session.registry) as elsewhere:
        assert elsewhere.open("a.design").snapshot().rows() == session.snapshot().rows()


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("is_removed", [False, True], ids=["inside an instance", "removed"])
def test_a_record_that_is_not_stored_is_refused(workspace, write, is_removed):
    session = workspace.new("a.design")
    with session.transaction() as figma:
        node = figma.create_frame() if is_removed else instance_with_a_frame(figma).children[0]
        other, loose = node.record, figma.create_frame().record
        if is_removed:
            node.remove()
        before = figma.document.rows()
        with pytest.raises(ToolError, match=r"was removed|inside one|no stored parent"):
            WRITES[write](figma.document, other, loose)
        assert figma.document.rows() == before
    assert_opens_the_same(session)


def test_a_parent_must_be_able_to_hold_the_child(workspace):
    session = workspace.new("a.design")
    with session.transaction() as figma:
        document, instance = figma.document, instance_with_a_frame(figma)
        with pytest.raises(ToolError, match="is an instance"):
            document.create("FRAME", instance.record, {})
        with pytest.raises(ToolError, match="cannot go inside the RECTANGLE"):
            document.move(instance.record, figma.create_rectangle().record)
        with pytest.raises(ToolError, match="no stored parent"):
            document.restore({instance.main_component.id: None})
    assert_opens_the_same(session)
