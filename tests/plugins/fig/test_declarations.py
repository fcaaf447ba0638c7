"""Whatever the core declares has a place in a .fig file."""

import pytest

from opencore.document import PROPERTIES, structures
from opencore.document.node_types import NODES
from opencore_fig import names
from opencore_fig.writing import paints
from opencore_fig.writing.fields import WRITERS
from opencore_fig.writing.source import own_schema
from tests.plugins.fig.designs import named
from tests.plugins.fig.files import as_figma_reads, fig_bytes, node, nodes_of, reopened, solid


def test_every_property_is_mapped_or_listed_as_kept(workspace, sample):
    """One that has no writer of its own counts as mapped if the sample brings it back from Figma's fields alone."""
    with as_figma_reads(workspace.open(sample)).read_records() as document:
        read = {name for record in document.records.values() for name in record.props}
        read |= {
            name for record in document.records.values() for run in record.props.get("textRuns", ()) for name in run
        }
    unplaced = PROPERTIES.keys() - WRITERS.keys() - read - names.KEPT - names.NEVER_KEPT
    assert not unplaced, "Give each a field in opencore_fig, or list it in names.KEPT"
    assert PROPERTIES.keys() - WRITERS.keys() >= names.KEPT | names.NEVER_KEPT


def test_every_kind_of_node_paint_and_effect_is_written():
    assert {*names.NODE_TYPES.values(), *names.FRAME_KINDS, "FOREIGN"} >= NODES
    assert structures.PAINT_TYPES.keys() <= own_schema().field_names("PaintType")
    assert {each.family for each in structures.PAINT_TYPES.values()} == paints.PAINT_WRITERS.keys()
    assert names.EFFECT_TYPES.keys() <= own_schema().field_names("EffectType")
    assert {each.family for each in structures.EFFECT_TYPES.values()} == paints.EFFECT_WRITERS.keys()


def test_a_paint_of_an_unknown_kind_is_not_read_as_a_gradient(workspace):
    plasma = {"type": 77, "stops": [{"color": solid(1, 0, 0)["color"], "position": 0}]}
    (workspace.root / "a.fig").write_bytes(fig_bytes([node("1:1", "ELLIPSE", fillPaints=[plasma])]))
    session = workspace.open("a.fig")
    result = session.call("eval", {"code": 'const n = figma.getNodeById("1:1"); n.x = 5; return n.fills'})
    assert result.value == []
    assert "77 paints are not drawn" in result.warnings[0]
    assert nodes_of(session.path)["1:1"]["fillPaints"] == [plasma]


@pytest.mark.parametrize(("name", "field"), [("fills", "fillPaints"), ("effects", "effects")])
def test_an_unknown_kind_is_never_written_as_another(session, name, field):
    """A later version may have stored it."""
    with session.transaction() as figma:
        shape = figma.create_ellipse().set({"name": "Shape"})
        with pytest.raises(Exception, match="PLASMA"):
            shape.assign(name, [{"type": "PLASMA"}])
        figma.document.set(shape.record, {name: [{"type": "PLASMA", "visible": True}]})
    assert f"Figma has no PLASMA {name}" in session.save_as("a.fig").warnings[0]
    assert nodes_of(session.workspace.root / "a.fig")[shape.id][field] == []
    with reopened(session).read() as figma:
        assert named(figma, "Shape").value(name) == []
