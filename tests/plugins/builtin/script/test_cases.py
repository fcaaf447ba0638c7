"""Scripts that once went wrong, as they were reported. Each check says what Figma or CSS gives."""

import pytest

from opencore.testing import assert_pixel, picture


@pytest.fixture
def case(shared, session):
    def run(name):
        return session.call("eval", {"code": (shared / "cases" / name).read_text(encoding="utf-8")})

    return run


@pytest.mark.parametrize("name", ["gradient-stop-range.js", "gradient-transparent.js"])
def test_gradients(case, name):
    pytest.importorskip("opencore_codegen")
    assert len(case(f"values/{name}").change.created) == 3  # They throw where a value is wrong.


def test_jsx_from_css_habit_is_right_or_warned_of(case):
    pytest.importorskip("opencore_icons")
    result = case("values/jsx-surprises.js")
    kept = [row["what"] for row in result.value if row["got"] != row["expected"]]
    assert kept == ["a wrapper with no size", "between with one child", "a grid's child with no width"]
    for warning, advice in zip(result.warnings, ['flex="col"', 'justify="start"', 'w="fill"'], strict=True):
        assert advice in warning


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("arrow-tip.js", pytest.approx([30, 130], abs=0.01)),
        ("section-export.js", [280, 180]),
        ("text-wrapping-recipe.js", {"ours": ["HEIGHT", 150, 150], "needed": 150}),
    ],
)
def test_results(case, name, expected):
    assert case(f"figma/{name}").value == expected


def test_background_blur_leaves_an_opaque_edge(case, session):
    case("figma/background-blur-makes-edge-translucent.js")
    with session.read() as figma:
        assert_pixel(figma.current_page.children[0], 20, 60, "white")


def test_a_paint_blends_under_opacity_and_masks(case, session):
    case("figma/blend-under-opacity-or-mask.js")
    with session.read() as figma:
        assert len(figma.current_page.children) == 4
        for tile in figma.current_page.children:
            assert_pixel(tile, 30, 30, "#f90")


def test_an_image_is_enlarged_with_a_cubic_filter(case, session):
    case("figma/enlarged-image.js")
    with session.read() as figma:
        assert 40 <= picture(figma.current_page.children[0]).getpixel((175, 10))[0] <= 52
