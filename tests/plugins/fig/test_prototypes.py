"""Prototypes and annotations are Figma's own fields."""

import json

from opencore_fig.raw import NO_GUID, guid_of
from tests.plugins.fig import designs
from tests.plugins.fig.designs import named
from tests.plugins.fig.files import as_figma_reads, differing, instance, node, nodes_of, path_to, reopened


def interaction(trigger, *actions, **fields):
    return {"id": guid_of("9:1"), "event": trigger, "actions": list(actions), "stateManagementVersion": 1, **fields}


def to(id, navigation="NAVIGATE", **fields):
    target = guid_of(id) if id else NO_GUID
    return {"connectionType": "INTERNAL_NODE", "navigationType": navigation, "transitionNodeID": target, **fields}


CLICK = {"interactionType": "ON_CLICK"}
SLIDE = {"transitionType": "SLIDE_FROM_RIGHT", "transitionDuration": 0.5, "easingType": "OUT_CUBIC"}


def test_a_flow_is_read(load):
    links = [
        interaction({"interactionType": "AFTER_TIMEOUT", "transitionTimeout": 2}, to("1:2", **SLIDE)),
        interaction({"interactionType": "DRAG"}, {"connectionType": "BACK"}, to(None, "SWAP_STATE")),
        interaction(CLICK, to("1:2"), isDeleted=True),
    ]
    start = {"name": "Sign up", "description": "", "position": "!"}
    session = load(
        [
            node("1:1", "FRAME", prototypeInteractions=links, prototypeStartingPoint=start, scrollDirection="VERTICAL"),
            node("1:3", "ELLIPSE", "1:1", scrollBehavior="FIXED_WHEN_CHILD_OF_SCROLLING_FRAME"),
            node("1:2", "FRAME", position="#", overlayPositionType="BOTTOM_CENTER", annotations=[{"label": "Check"}]),
        ]
    )
    with session.read() as figma:
        first, second = figma.current_page.children
        timed, dragged = first.value("reactions")
        assert timed["trigger"] == {"type": "AFTER_TIMEOUT", "timeout": 2}
        slide = {"type": "SLIDE_IN", "direction": "LEFT", "matchLayers": False, "duration": 0.5}
        action = {"type": "NODE", "destinationId": "1:2", "navigation": "NAVIGATE"}
        assert timed["actions"] == [action | {"transition": slide | {"easing": {"type": "EASE_OUT"}}}]
        assert dragged["actions"] == [
            {"type": "BACK"},
            {"type": "NODE", "destinationId": None, "navigation": "CHANGE_TO", "transition": None},
        ]
        assert figma.current_page.value("flowStartingPoints") == [{"nodeId": "1:1", "name": "Sign up"}]
        assert (first.overflow_direction, first.number_of_fixed_children) == ("VERTICAL", 1)
        assert (second.overlay_position_type, second.value("annotations")) == ("BOTTOM_CENTER", [{"label": "Check"}])


def test_an_instance_inherits_reactions_and_overrides_them(load):
    own = {"guidPath": path_to("1:1"), "prototypeInteractions": [interaction(CLICK, {"connectionType": "CLOSE"})]}
    main = node("1:1", "SYMBOL", prototypeInteractions=[interaction(CLICK, {"connectionType": "BACK"})])
    uses = [instance("1:2", "1:1", strokeWeight=1), instance("1:3", "1:1", overrides=[own], strokeWeight=1)]
    with load([main, *uses]).read() as figma:
        assert [figma.node(id).reactions[0]["actions"][0]["type"] for id in ("1:2", "1:3")] == ["BACK", "CLOSE"]


def test_they_are_written_in_figmas_terms(session):
    with session.transaction() as figma:
        designs.prototype(figma)
        home, sheet, bar = (named(figma, name).id for name in ("Home", "Sheet", "Bar"))
    saved = reopened(session)
    nodes = nodes_of(saved.path)
    first = nodes[home]["prototypeInteractions"][0]
    assert first["event"] == CLICK
    assert to(sheet, "OVERLAY", transitionType="MOVE_FROM_BOTTOM").items() <= first["actions"][0].items()
    assert nodes[home]["prototypeStartingPoint"]["name"] == "Start"
    assert nodes[bar]["scrollBehavior"] == "FIXED_WHEN_CHILD_OF_SCROLLING_FRAME"
    assert nodes[sheet]["annotations"][0]["label"] == "Too tall"
    with saved.transaction() as figma:
        figma.node(home).assign("reactions", figma.node(home).value("reactions")[:1])
    assert differing(session.workspace.root / "saved.fig.bak", saved.path) == {home}
    assert nodes_of(saved.path)[home]["prototypeInteractions"] == [first]


def test_what_version_0_1_saved_as_plugin_data_opens_and_moves_into_figmas_fields(load):
    def kept(**values):
        return [
            {"pluginID": "opencore-properties", "key": key, "value": json.dumps(each)} for key, each in values.items()
        ]

    reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "BACK"}]}]
    values = {"reactions": reactions, "numberOfFixedChildren": 1, "annotations": [{"label": "Old"}], "expanded": False}
    flows = [{"nodeId": "1:1", "name": "Flow"}]
    session = load(
        [
            node("0:3", "CANVAS", "0:0", "#", pluginData=kept(flowStartingPoints=flows)),
            node("1:1", "FRAME", "0:3", pluginData=kept(**values)),
            node("1:2", "ELLIPSE", "1:1"),
        ]
    )

    def read(session):
        with session.read() as figma:
            return {name: figma.node("1:1").value(name) for name in values}, figma.node("0:3").value(
                "flowStartingPoints"
            )

    assert read(session) == (values, flows)
    session.call("eval", {"code": 'for (const id of ["0:3", "1:1"]) figma.getNodeById(id).name = "Renamed"'})
    assert read(reopened(session)) == (values, flows)
    assert read(as_figma_reads(session)) == (values | {"expanded": True}, flows)
