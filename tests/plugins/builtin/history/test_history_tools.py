def test_undo_and_redo(doc, ids):
    doc.session.call("set_fill", {"id": ids.box, "color": "red"})
    undone = doc.call("undo")
    assert (undone["tool"], undone["actor"], undone["undone"]) == ("set_fill", "test", True)
    assert (doc.last.change.changed, doc.last.step.number, doc.color(ids.box)) == ([ids.box], 2, "#d9d9d9")
    assert not doc.call("redo")["undone"]
    assert doc.color(ids.box) == "#ff0000"


def test_a_dry_undo_only_tells(doc, ids):
    result = doc.session.call("undo", dry_run=True)
    assert (ids.box in result.change.deleted, result.step) == (True, None)
    assert doc.read(ids.box, "name") == "Box"


def test_history_is_newest_first(doc, ids):
    doc.call("set_opacity", id=ids.box, value=0.5)
    page = doc.call("history", limit=1)
    assert (page["count"], page["nextOffset"], page["steps"][0]["tool"]) == (2, 1, "set_opacity")
    assert doc.call("history", offset=1)["steps"][0]["created"] == 6


def test_diff(doc, ids):
    doc.call("set_fill", id=ids.box, color="red")
    (change,) = doc.call("diff")["changes"]
    sides = change["properties"]["fills"]
    assert (change["id"], sides["before"][0]["color"], sides["after"][0]["color"]) == (ids.box, "#d9d9d9", "#ff0000")
    first = doc.call("diff", step=1, limit=4)
    assert (first["count"], [each["action"] for each in first["changes"]]) == (6, ["created"] * 4)


def test_refusals(doc):
    doc.refuses("redo", "nothing to redo")
    doc.refuses("diff", "no step 7.*1 to 1", step=7)
    doc.refuses("history", "limit", limit=0)
    doc.refuses("batch_update", "on its own", operations=[{"tool": "undo"}])
    doc.call("undo")
    doc.refuses("undo", "nothing to undo")
