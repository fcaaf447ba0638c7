import random
from math import isfinite, pi, sqrt

import pytest

from opencore.document import structures
from opencore.outline import fill_regions
from tests.opencore.outline.areas import BLACK, RED, area, covers, drawn, fill_of, make, network, stroke_of

SQUARE = [(0, 0), (100, 0), (100, 100), (0, 100)]
RING = [(0, 1), (1, 2), (2, 3), (3, 0)]


@pytest.mark.parametrize(("align", "outside"), [("INSIDE", 0), ("CENTER", 5), ("OUTSIDE", 10)])
def test_alignment(figma, align, outside):
    props = {"strokeWeight": 10, "strokeAlign": align}
    outer = 100 + 2 * outside
    ring = outer**2 - (outer - 20) ** 2
    for node, expected in [
        (make(figma, "RECTANGLE", **props), ring),
        (drawn(figma, "M0 0H100V100H0Z", **props), ring),
        (make(figma, "ELLIPSE", **props), ring * pi / 4),
    ]:
        assert area(stroke_of(node)) == pytest.approx(expected, rel=0.005)
        assert stroke_of(node).bounds() == pytest.approx((-outside, -outside, outer, outer), abs=0.01)


@pytest.mark.parametrize("align", ["INSIDE", "CENTER", "OUTSIDE"])
@pytest.mark.parametrize(
    ("type", "props"),
    [
        ("RECTANGLE", {"cornerRadius": 3}),
        ("RECTANGLE", {"cornerRadius": 30, "cornerSmoothing": 1}),
        ("RECTANGLE", {"topLeftRadius": 100}),
        ("RECTANGLE", {"strokeJoin": "ROUND"}),
        ("RECTANGLE", {"strokeJoin": "BEVEL"}),
        ("RECTANGLE", {"height": 8}),
        ("ELLIPSE", {"height": 60}),
        ("ELLIPSE", {"height": 12}),
    ],
)
def test_short_cuts_agree_with_the_general_way(figma, type, props, align):
    node = make(figma, type, strokes=BLACK, strokeWeight=10, strokeAlign=align, **props)
    direct = area(stroke_of(node))
    assert area(stroke_of(figma.flatten([node]))) == pytest.approx(direct, rel=0.004)


def test_common_shapes_need_no_path_engine(figma, monkeypatch):
    nodes = [make(figma, "RECTANGLE", cornerRadius=8), make(figma, "ELLIPSE", height=70), make(figma, "FRAME")]
    monkeypatch.setattr(figma.document, "services", None)
    assert all(stroke_of(node).commands and fill_of(node).commands for node in nodes)


def test_each_side_has_its_weight(figma):
    node = make(figma, "RECTANGLE", strokeWeight=0, strokeBottomWeight=4, strokeLeftWeight=10)
    assert area(stroke_of(node)) == pytest.approx(1000 + 90 * 4, rel=0.005)
    node.dash_pattern = [10, 10]
    assert covers(stroke_of(node), 8, 40)
    assert not covers(stroke_of(node), 8, 50)
    assert not covers(stroke_of(node), 40, 1)


@pytest.mark.parametrize("cap", ["NONE", "ROUND", "SQUARE"])
def test_a_line_lies_above_its_box_and_within_its_length(figma, cap):
    line = make(figma, "LINE", strokeWeight=4, strokeCap=cap)
    assert stroke_of(line).bounds() == pytest.approx((0, -4, 100, 4), abs=0.01)


def test_an_open_path_is_stroked_along_its_middle(figma):
    check = drawn(figma, "M0 0H50V50", strokeWeight=4, strokeAlign="INSIDE")
    assert stroke_of(check).bounds() == pytest.approx((0, -2, 52, 52))


@pytest.mark.parametrize(
    ("cap", "beyond", "half_height"),
    [
        ("NONE", 0, 1),
        ("ROUND", 1, 1),
        ("SQUARE", 1, 1),
        ("ARROW_LINES", 0, 9 * sqrt(0.5) + 1),
        ("ARROW_EQUILATERAL", 0, 10 / sqrt(3)),
        ("TRIANGLE_FILLED", 0, 10 / sqrt(3)),
        ("DIAMOND_FILLED", 10 / sqrt(3), 10 / sqrt(3)),
        ("CIRCLE_FILLED", 16 / 3, 16 / 3),
    ],
)
def test_a_cap_on_one_end(figma, cap, beyond, half_height):
    shaft = network([(0, 0), (100, 0)], [(0, 1)], v1={"strokeCap": cap})
    outline = stroke_of(make(figma, "VECTOR", vectorNetwork=shaft, strokeWeight=2))
    assert outline.bounds() == pytest.approx((0, -half_height, 100 + beyond, 2 * half_height), abs=0.01)
    assert all(covers(outline, x + 0.5, 0) for x in range(100))


def test_joins_and_radii_by_vertex(figma):
    extras = {"v1": {"strokeJoin": "ROUND"}, "v2": {"strokeJoin": "BEVEL"}, "v3": {"cornerRadius": 40}}
    node = make(figma, "VECTOR", vectorNetwork=network(SQUARE, RING, **extras), strokeWeight=20)
    outline = stroke_of(node)
    assert covers(outline, -9, -9)
    assert (covers(outline, 106, -6), covers(outline, 109, -9)) == (True, False)
    assert (covers(outline, 104, 104), covers(outline, 106, 106)) == (True, False)
    assert area(fill_of(node)) == pytest.approx(10_000 - 1600 + 400 * pi, rel=0.002)


def test_miter_limit(figma):
    spike = drawn(figma, "M0 0L100 10L0 20", strokeWeight=4)
    assert stroke_of(spike).bounds()[2] < 101
    spike.stroke_miter_limit = 11
    assert stroke_of(spike).bounds()[2] > 119


def test_a_branching_network_fills_what_it_encloses_and_joins_its_corners(figma):
    links = [*RING, (0, 2), (2, 4)]
    node = make(figma, "VECTOR", vectorNetwork=network([*SQUARE, (150, 150)], links), strokeWeight=10)
    assert area(fill_of(node)) == pytest.approx(10_000, rel=0.002)
    assert covers(stroke_of(node), -4, -4)
    assert covers(stroke_of(node), 50, 50)


def test_regions_have_their_own_fills_and_loops_run_either_way(figma):
    regions = [
        {"windingRule": "NONZERO", "loops": [[0, 1, 4]], "fills": RED},
        {"windingRule": "NONZERO", "loops": [[3, 2, 4]]},
    ]
    node = make(figma, "VECTOR", vectorNetwork=network(SQUARE, [*RING, (0, 2)]) | {"regions": regions})
    upper, lower = fill_regions(figma.document, node.record)
    assert (upper.paints, lower.paints) == (RED, None)
    assert (covers(upper.path, 90, 10), covers(lower.path, 90, 10), covers(lower.path, 10, 90)) == (True, False, True)


def test_dashes_fit_each_segment_and_start_with_half_a_dash(figma):
    outline = stroke_of(drawn(figma, "M0 0H66", dashPattern=[10]))
    assert [covers(outline, x, 0) for x in (5, 6, 16, 17, 27, 28, 60, 61)] == [1, 0, 0, 1, 1, 0, 0, 1]


def test_dashes_of_no_length_are_dots(figma):
    dotted = make(figma, "RECTANGLE", dashPattern=[0, 20], strokeCap="ROUND", strokeWeight=8, strokeAlign="CENTER")
    assert area(stroke_of(dotted)) == pytest.approx(20 * 16 * pi, rel=0.01)


def test_a_pattern_too_fine_to_see_is_solid(figma):
    assert area(stroke_of(drawn(figma, "M0 0H100", dashPattern=[1e-9, 1e-9]))) == pytest.approx(100, rel=0.01)


def test_any_network_has_finite_outlines(figma):
    rng = random.Random(3)

    def point():
        return {"x": rng.choice((0, 0, 10, 25, -40)), "y": rng.choice((0, 0, 10, 30))}

    caps = ("NONE", "ROUND", "ARROW_LINES", "ARROW_EQUILATERAL")
    for _ in range(250):
        vertices = [point() | {"strokeCap": rng.choice(caps), "cornerRadius": rng.choice((0, 5, 99))} for _ in range(5)]
        segments = [
            {"start": rng.randrange(5), "end": rng.randrange(5)} | rng.choice(({}, {"tangentEnd": point()}))
            for _ in range(rng.randint(1, 6))
        ]
        loops = [[rng.randrange(len(segments)) for _ in range(rng.randrange(4))]]
        regions = rng.choice(([], [{"windingRule": "NONZERO", "loops": loops}]))
        node = make(
            figma,
            "VECTOR",
            vectorNetwork={"vertices": vertices, "segments": segments, "regions": regions},
            strokeAlign=rng.choice(("INSIDE", "CENTER", "OUTSIDE")),
            dashPattern=rng.choice(([], [4, 2], [0, 9, 3])),
            cornerSmoothing=rng.choice((0, 0.6)),
        )
        paths = [stroke_of(node), *(region.path for region in fill_regions(figma.document, node.record))]
        assert all(isfinite(number) for path in paths for command in path.commands for number in command[1:])
        node.vector_paths = node.vector_paths
        structures.vector_network(node.value("network"))


def test_dashes_that_drown_in_their_caps_are_solid(figma):
    line = drawn(figma, "M0 0H100", dashPattern=[1, 1], strokeWeight=100, strokeCap="ROUND")
    assert stroke_of(line).commands.count(("Z",)) == 1
