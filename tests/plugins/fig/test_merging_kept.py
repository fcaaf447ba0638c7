"""A merge brings along what only the other side's .fig file holds."""

import pytest

from opencore import ConflictError
from opencore_fig import kiwi
from tests.plugins.fig.files import (
    FUTURE,
    SECRET,
    SHIMMER,
    SPARKLE,
    entries_of,
    fig_bytes,
    instance,
    message_of,
    node,
    nodes_of,
    path_to,
    solid,
)

merging = pytest.importorskip("opencore_git.merging")

PICTURE = bytes(range(20))
SCHEMA = FUTURE.extended(kiwi.Schema.from_text("message Image { hash:byte[] } message Sparkle { picture:Image=7 }"))


def version(*, a=(), others=(), blobs=(b"old",), padding=0, **options):
    """The layers 1:1, with the fields `a`, and 1:2. Padding makes it a file that is read on demand."""
    filler = [node(f"9:{at}", "ELLIPSE", position=f"~{at:03}") for at in range(padding)]
    layers = [node("1:1", "FRAME", **dict(a)), node("1:2", "ELLIPSE", position="#"), *others, *filler]
    return fig_bytes(layers, blobs=blobs, **{"schema": SCHEMA} | options)


@pytest.fixture(params=[".fig", ".design"])
def merged(request, workspace):
    """Merges three files, after a rename on our side. Gives the session, the result and the .fig that it saves as."""

    def stored(name, data):
        (path := workspace.root / f"{name}.fig").write_bytes(data)
        if request.param == ".design":
            workspace.open(path).save_as(path := path.with_suffix(".design"))
        return path

    def run(base, ours, theirs):
        session = workspace.open(stored("ours", ours))
        session.call("eval", {"code": "figma.getNodeById('1:2').name = 'Ours'"})
        paths = stored("base", base), stored("theirs", theirs)
        result = merging.merge_into(session, *(merging.FileVersion(each.name, each.read_bytes()) for each in paths))
        session.close()
        session = workspace.open(session.path)
        session.save_as("out.fig")
        assert nodes_of(workspace.root / "out.fig")["1:2"]["name"] == "Ours"
        return session, result, workspace.root / "out.fig"

    return run


@pytest.mark.parametrize("padding", [0, 300])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"pluginData": [SECRET]}),
        ({"pluginData": [SECRET]}, {"pluginData": [SECRET | {"value": "new"}]}),
        ({"sparkle": {"amount": 1}}, {}),
        ({"fillPaints": [solid(1, 0, 0)]}, {"fillPaints": [solid(1, 0, 0, altText="Red")]}),
        ({}, {"effects": [SHIMMER]}),
    ],
)
def test_their_change_arrives(merged, before, after, padding):
    base = version(a=before, padding=padding)
    _, result, path = merged(base, base, version(a=after, padding=padding))
    assert not result.conflicts
    assert {name: nodes_of(path)["1:1"].get(name) for name in before | after} == dict.fromkeys(before) | after


def test_both_sides_keep_their_own_entries(merged):
    own, other = SECRET | {"key": "ours"}, SECRET | {"key": "theirs"}
    _, result, path = merged(*(version(a={"pluginData": each}) for each in ([SECRET], [SECRET, own], [other])))
    assert (result.conflicts, nodes_of(path)["1:1"]["pluginData"]) == ([], [own, other])


def test_it_comes_with_its_schema_blobs_and_pictures(merged):
    base = version(schema=None, entries={"meta.json": b"{}"})
    sparkle = SPARKLE | {"patternBlob": 0, "picture": {"hash": PICTURE}}
    entries = {"meta.json": b"{}", f"images/{PICTURE.hex()}": b"pixels"}
    _, _, path = merged(base, base, version(a={"sparkle": sparkle}, blobs=[b"new"], entries=entries))
    found = nodes_of(path)["1:1"]["sparkle"]
    assert (found["amount"], message_of(path)["blobs"][found["patternBlob"]]["bytes"]) == (float("inf"), b"new")
    assert entries_of(path)[f"images/{PICTURE.hex()}"] == b"pixels"


def test_a_blob_that_changed_under_its_number_arrives(merged):
    base = version(a={"sparkle": SPARKLE})
    _, _, path = merged(base, base, version(a={"sparkle": SPARKLE}, blobs=[b"new"]))
    assert message_of(path)["blobs"][nodes_of(path)["1:1"]["sparkle"]["patternBlob"]]["bytes"] == b"new"


def test_their_new_layers_are_whole(merged):
    added = [
        node("2:1", "HOLOGRAM", "1:1", sparkle={"amount": 2}),
        node("2:2", "ELLIPSE", "1:1", "#", pluginData=[SECRET]),
    ]
    _, result, path = merged(version(), version(), version(others=added))
    nodes = nodes_of(path)
    assert (nodes["2:1"]["type"], nodes["2:1"]["sparkle"]) == ("HOLOGRAM", {"amount": 2})
    assert nodes["2:2"]["pluginData"] == [SECRET]
    assert not [each for each in result.warnings if "saved as" in each]


def test_the_words_of_a_layer_of_an_unknown_type_arrive(merged):
    def with_layer(words, **fields):
        return version(others=[node("2:1", "HOLOGRAM", position="$", textData={"characters": words}, **fields)])

    _, result, path = merged(with_layer("Old"), with_layer("Old", opacity=0.5), with_layer("New"))
    layer = nodes_of(path)["2:1"]
    assert (result.conflicts, layer["textData"], layer["opacity"]) == ([], {"characters": "New"}, 0.5)


def test_an_override_that_holds_nothing_else_arrives(merged):
    def with_overrides(*overrides):
        main = node("2:1", "SYMBOL", position="$"), node("2:2", "ELLIPSE", "2:1")
        return version(others=[*main, instance("2:3", "2:1", overrides=overrides, position="%")])

    override = {"guidPath": path_to("2:2"), "pluginData": [SECRET]}
    _, _, path = merged(with_overrides(), with_overrides(), with_overrides(override))
    assert nodes_of(path)["2:3"]["symbolData"]["symbolOverrides"] == [override]


def test_one_value_that_both_changed_is_a_conflict(merged):
    session, result, path = merged(*(version(a={"sparkle": {"amount": each}}) for each in (1, 2, 3)))
    (conflict,) = result.conflicts
    assert (conflict.id, conflict.property, nodes_of(path)["1:1"]["sparkle"]) == ("1:1", "sparkle", {"amount": 2})
    with pytest.raises(ConflictError, match="does not model"):
        session.call("resolve_conflicts", {"keys": [conflict.key], "take": "theirs"})
    session.call("resolve_conflicts", {"keys": [conflict.key], "take": "ours"})
    assert session.call("get_conflicts").value["count"] == 0


def test_a_change_to_a_deleted_layer_is_reported(merged):
    def with_layer(**fields):
        return version(others=[node("2:1", "ELLIPSE", position="$", **fields)])

    _, result, path = merged(with_layer(), version(), with_layer(pluginData=[SECRET]))
    assert "2:1" not in nodes_of(path)
    assert any(each.startswith("Deleted, though") and "(2:1)" in each for each in result.warnings)
