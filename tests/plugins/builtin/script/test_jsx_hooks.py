from types import SimpleNamespace

import pytest

from opencore import InvalidValueError, Registry, Settings, hookimpl
from opencore.testing import check_refusal, check_tool
from opencore_builtin.script.hooks import Element, JsxElement, JsxProp


def badge(builder, element):
    return builder.build(Element("Frame", {"flex": "row", "px": 8} | element.props, element.children))


def dot(builder, element):
    node = builder.figma.create_ellipse()
    node.resize(element.props["radius"] * 2, element.props["radius"] * 2)
    return builder.adopt(node, element, ["radius"])


def link(use):
    target = next((root for root in use.roots if root.name == use.value), None)
    if target is None:
        raise InvalidValueError(f"no screen is named {use.value}")
    use.node.set_shared_plugin_data("links", "to", f"{target.name} at {target.x:g}")


@pytest.fixture(scope="module")
def registry():
    elements = [
        JsxElement("Badge", badge),
        JsxElement("Dot", dot),
        JsxElement("Broken", lambda builder, element: builder.build(Element("Frame", {"gap": "wide"}))),
        JsxElement("Frame", dot),
    ]
    plugin = SimpleNamespace(
        opencore_jsx_elements=hookimpl(lambda: elements),
        opencore_jsx_props=hookimpl(lambda: [JsxProp("leadsTo", link, ["FRAME", "TEXT"])]),
    )
    registry = Registry(Settings(plugins=("builtin",)), {"kit": plugin})
    yield registry
    registry.close()


def test_a_plugins_elements_take_their_place_in_the_flow(session, draw):
    jsx = '<Frame flex gap={2}><badge w={40} h={10}>Hi</badge><Dot radius={3} name="Dot" /></Frame>'
    check_tool(session, "render", {"jsx": jsx})
    assert draw(jsx, "[n.children.map(box), n.children[0].children[0].x]") == [[[0, 0, 40, 10], [42, 0, 6, 6]], 8]


def test_errors_in_what_a_plugin_made_point_to_its_tag(session):
    check_refusal(session, "render", {"jsx": "<Frame flex>\n  <Broken />\n</Frame>"}, "line 2, column 3.*gap")


def test_a_plugin_cannot_take_one_of_our_tags(registry, draw):
    assert draw("<Frame />", "n.type") == "FRAME"
    assert '"Frame"' in registry.plugins["kit"].problems[0]


def test_a_prop_may_name_what_comes_later(draw):
    jsx = '<Frame name="Cart" leadsTo="Pay" /><Frame name="Pay" />'
    assert draw(jsx, "n.getSharedPluginData('links', 'to')") == "Pay at 200"


def test_a_prop_works_in_overrides(draw):
    draw('<Component name="Link" flex><Text name="Label">Go</Text></Component>')
    jsx = '<Instance of="Link" overrides={{"Label:leadsTo": "Pay"}} /><Frame name="Pay" x={7} y={0} />'
    assert draw(jsx, "n.children[0].getSharedPluginData('links', 'to')") == "Pay at 7"


def test_a_props_errors_have_its_place(session):
    check_refusal(session, "render", {"jsx": '<Frame leadsTo="Pay" />'}, "column 8: <Frame> leadsTo: no screen")
    assert "has no prop" in session.call("render", {"jsx": '<Rect leadsTo="Pay" />'}).warnings[0]
