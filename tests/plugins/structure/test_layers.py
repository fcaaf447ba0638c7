import pytest


def test_delete(doc, ids):
    assert doc.call("delete_node", id=ids.free) == {"deleted": ids.free}
    assert doc.children(ids.page) == [ids.card, ids.box]


def test_deleting_a_used_component_keeps_its_instances(doc, ids):
    doc.call("create_component", id=ids.card)
    instance = doc.call("create_instance", component_id=ids.card)["id"]
    doc.call("delete_node", id=ids.card)
    assert "Deleted Card. Its instance keeps working" in doc.last.warnings[0]
    assert len(doc.children(instance)) == 2


def test_clone_stays_beside_the_original(doc, ids):
    copy = doc.call("clone_node", id=ids.title)
    assert (copy["name"], doc.children(ids.card)) == ("Title", [ids.title, copy["id"], ids.photo])


def test_rename(doc, ids):
    assert doc.call("rename_node", id=ids.page, name="Home") == {"id": ids.page, "name": "Home"}
    assert doc.read(ids.page, "name") == "Home"


def test_reparent_keeps_the_place_on_the_page(doc, ids):
    assert doc.call("reparent_node", id=ids.box, parent_id=ids.free) == {"id": ids.box, "parent_id": ids.free}
    assert (doc.read(ids.box, "x", "y"), doc.last.warnings) == ((20, 50), ())
    doc.call("reparent_node", id=ids.photo, parent_id=ids.free)
    assert "lies outside" in doc.last.warnings[0]


def test_reorder(doc, ids):
    doc.call("reparent_node", id=ids.box, parent_id=ids.card, index=0)
    doc.call("reparent_node", id=ids.title, parent_id=ids.card, index=2)
    assert doc.children(ids.card) == [ids.box, ids.photo, ids.title]
    assert doc.read(ids.photo, "y") == 50


def test_select(doc, ids):
    assert doc.call("select_nodes", ids=[ids.dot.replace(":", "-"), ids.dot]) == {"selected": [ids.dot]}
    assert doc.call("get_selection")["selection"][0]["id"] == ids.dot
    assert doc.call("select_nodes", ids=[]) == {"selected": []}


def test_group_and_ungroup(doc, ids):
    group = doc.call("group_nodes", ids=[ids.box, ids.dot])["id"]
    assert doc.read(group, "type", "x", "y", "width", "height") == ("GROUP", 310, 120, 60, 70)
    assert doc.call("ungroup_node", id=group) == {"ungrouped": group, "children": [ids.dot, ids.box]}
    assert doc.read(ids.dot, "x", "y") == (310, 120)


@pytest.mark.parametrize(
    ("arguments", "places"),
    [
        ({"mode": "ROW", "gap": 10}, [(0, 0), (210, 0), (420, 0)]),
        ({"mode": "column", "gap": 0}, [(0, 0), (0, 100), (0, 300)]),
        ({}, [(0, 0), (240, 0), (0, 240)]),
        ({"cols": 9}, [(0, 0), (240, 0), (480, 0)]),
    ],
)
def test_arrange(doc, ids, arguments, places):
    doc.call("update_node", id=ids.card, height=100)
    assert doc.call("arrange", **arguments)["arranged"] == 3
    assert [doc.read(id, "x", "y") for id in (ids.card, ids.free, ids.box)] == places


def test_arrange_goes_by_the_turned_box(doc, ids):
    doc.call("set_rotation", id=ids.box, angle=90)
    doc.call("arrange", ids=[ids.free, ids.box], mode="row", gap=5)
    assert doc.call("node_bounds", id=ids.box)["bounds"] == {"x": 505, "y": 100, "width": 40, "height": 50}


def test_refusals(doc, ids):
    doc.refuses("delete_node", "last page", id=ids.page)
    doc.refuses("clone_node", "not found", id="9:99")
    doc.refuses("rename_node", "not found", id="9:99", name="x")
    doc.refuses("reparent_node", "own child.*another parent", id=ids.free, parent_id=ids.dot)
    doc.refuses("reparent_node", "cannot go inside the RECTANGLE", id=ids.dot, parent_id=ids.box)
    doc.refuses("reparent_node", "last place.*is 1", id=ids.title, parent_id=ids.card, index=2)
    doc.refuses("select_nodes", "is a PAGE", ids=[ids.page])
    doc.refuses("group_nodes", "inside another", ids=[ids.free, ids.dot])
    doc.refuses("ungroup_node", "is a RECTANGLE", id=ids.box)
    doc.refuses("arrange", "different parents", ids=[ids.box, ids.dot])
    doc.refuses("arrange", "Auto-layout places", ids=[ids.title, ids.photo])
    doc.refuses("arrange", "nothing to arrange", ids=[])
