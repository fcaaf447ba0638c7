from math import pi

import pytest

from opencore.errors import ToolError
from opencore.testing import assert_sound
from tests.opencore.outline.areas import BLUE, RED, area, box_of, covers, drawn, fill_of, make


def pair(figma):
    return [make(figma, "RECTANGLE", fills=RED), make(figma, "ELLIPSE", x=50, y=50, fills=BLUE)]


@pytest.mark.parametrize(
    ("operation", "expected", "box", "fills"),
    [
        ("union", 10_000 + 1875 * pi, (0, 0, 150, 150), BLUE),
        ("subtract", 10_000 - 625 * pi, (0, 0, 100, 100), RED),
        ("intersect", 625 * pi, (50, 50, 50, 50), BLUE),
        ("exclude", 10_000 + 1250 * pi, (0, 0, 150, 150), BLUE),
    ],
)
def test_result_box_and_paints_follow_the_layer_order(figma, operation, expected, box, fills):
    operands = pair(figma)
    result = getattr(figma, operation)(operands[::-1], figma.current_page)
    assert area(fill_of(result)) == pytest.approx(expected, rel=0.003)
    assert box_of(result) == pytest.approx(box)
    assert (result.fills, result.name, result.children) == (fills, operation.title(), operands)
    assert "C" in result.fill_geometry[0]["data"]
    assert (operands[1].x, operands[1].y) == pytest.approx((50, 50))


def test_rounding_noise_does_not_shift_the_operands(figma):
    operands = pair(figma)
    result = figma.subtract(operands, figma.current_page)
    operands[0].y = 0.00002
    assert (figma.document.box(operands[1].record)[1], result.y) == (50, 0)


def test_it_is_live(figma):
    square, circle = pair(figma)
    result = figma.intersect([square, circle])
    circle.set({"x": 0, "y": 80})
    assert box_of(result) == pytest.approx((10, 80, 80, 20), abs=0.05)
    circle.visible = False
    assert box_of(result) == pytest.approx((0, 0, 100, 100))
    result.corner_radius = 50
    assert area(fill_of(result)) == pytest.approx(2500 * pi, rel=0.003)


def test_operands_stay_in_place_under_any_parent(figma):
    frame = make(figma, "FRAME", x=300, y=40, rotation=30)
    square, circle = pair(figma)
    result = figma.intersect([square, circle], frame)
    assert result.parent == frame
    assert (*square.bounds, circle.absolute_transform[0][2]) == pytest.approx((0, 0, 100, 100, 50), abs=1e-6)
    on_page = fill_of(result).transformed(figma.document.absolute_transform(result.record))
    assert on_page.bounds() == pytest.approx((50, 50, 50, 50), abs=0.01)


def test_nested_booleans_and_groups(figma):
    plate = make(figma, "RECTANGLE")
    holes = figma.group([make(figma, "RECTANGLE", x=x, y=10, width=20, height=20) for x in (10, 20)])
    result = figma.intersect([figma.subtract([plate, holes]), make(figma, "RECTANGLE", height=20)])
    assert area(fill_of(result)) == pytest.approx(2000 - 300, rel=0.003)


def test_strokes_are_operands(figma):
    lens = make(figma, "ELLIPSE", fills=[], strokes=RED, strokeWeight=10)
    result = figma.union([lens, drawn(figma, "M95 50H150", strokes=RED, strokeWeight=10)])
    assert area(fill_of(result)) == pytest.approx(900 * pi + 500, rel=0.005)
    assert (result.fills, result.strokes) == (RED, [])


def test_text_is_an_operand(figma):
    plate, letter = make(figma, "RECTANGLE"), make(figma, "TEXT", characters="H", fontSize=80, x=20)
    ink = area(fill_of(letter))
    assert ink > 500
    assert area(fill_of(figma.subtract([plate, letter]))) == pytest.approx(10_000 - ink, rel=0.003)


def test_the_box_follows_edits_deep_inside_a_frame(session):
    with session.transaction() as figma:
        plate, row = make(figma, "RECTANGLE"), make(figma, "FRAME", fills=[], layoutMode="HORIZONTAL")
        row.append_child(dot := make(figma, "ELLIPSE", width=20, height=20))
        row.set({"width": 100, "paddingLeft": 30})
        result = figma.intersect([plate, row])
        assert box_of(result) == pytest.approx((30, 0, 20, 20))
        dot.resize(40, 20)
        assert box_of(result) == pytest.approx((30, 0, 40, 20))
        row.fills = RED
        assert box_of(result) == pytest.approx((0, 0, 100, 100))
    assert_sound(session)


def test_a_boolean_scales_with_its_instance(figma):
    result = figma.intersect(pair(figma))
    result.constraints = {"horizontal": "SCALE", "vertical": "SCALE"}
    component = make(figma, "COMPONENT")
    component.append_child(result)
    instance = component.create_instance()
    instance.resize(200, 200)
    assert box_of(instance.children[0]) == pytest.approx((100, 100, 100, 100))
    assert covers(fill_of(instance.children[0]), 90, 90)


def _by_its_component(figma):
    component = make(figma, "COMPONENT", fills=[], strokes=RED, strokeAlign="INSIDE")
    return component.create_instance(), lambda: component.set({"fills": RED})


def _by_a_nested_component(figma):
    inner, fill = _by_its_component(figma)
    outer = make(figma, "COMPONENT", fills=[])
    outer.append_child(inner)
    return outer.create_instance(), fill


def _by_its_style(figma):
    style = figma.create_paint_style()
    style.paints = []
    operand = make(figma, "RECTANGLE", strokes=RED, strokeAlign="INSIDE", fillStyleId=style.id)
    return operand, lambda: style.assign("paints", RED)


def _by_a_merge(figma):
    operand = make(figma, "RECTANGLE", fills=[], strokes=RED, strokeAlign="INSIDE")
    fills = make(figma, "RECTANGLE", fills=RED).record.props["fills"]

    def fill():
        row = operand.record.row()
        figma.document.restore({operand.id: row._replace(props=row.props | {"fills": fills})}, relayout=True)

    return operand, fill


@pytest.mark.parametrize("way", [_by_its_component, _by_a_nested_component, _by_its_style, _by_a_merge])
def test_it_follows_an_operand_that_gets_a_fill_indirectly(figma, way):
    operand, fill = way(figma)
    operand.set({"x": 0, "y": 0})
    result = figma.intersect([operand, make(figma, "RECTANGLE", x=50, y=40, height=20, fills=BLUE)])
    assert box_of(result) == pytest.approx((99, 40, 1, 20))
    fill()
    assert box_of(result) == pytest.approx((50, 40, 50, 20))


def test_an_empty_result_warns_and_keeps_the_box_of_its_operands(figma):
    result = figma.intersect([make(figma, "RECTANGLE"), make(figma, "RECTANGLE", x=200)])
    assert (result.fill_geometry, box_of(result)) == ([], (0, 0, 300, 100))
    assert "Nothing is left" in "".join(figma.document.warnings)


def test_an_empty_boolean_takes_children(figma):
    result = figma.create_boolean_operation()
    for operand in pair(figma):
        result.append_child(operand)
    result.boolean_operation = "INTERSECT"
    assert box_of(result) == pytest.approx((50, 50, 50, 50))


def test_components_are_refused(figma):
    with pytest.raises(ToolError, match="Use an instance"):
        figma.union([make(figma, "COMPONENT"), make(figma, "RECTANGLE")])
