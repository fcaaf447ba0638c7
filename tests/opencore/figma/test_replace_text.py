import random
import re

import pytest

from opencore import ToolError

BOLD = {"family": "Inter", "style": "Bold"}


def styled(figma, marked):
    """A text in which *this* is bold."""
    node = figma.create_text()
    node.characters = marked.replace("*", "")
    for count, match in enumerate(re.finditer(r"\*([^*]*)\*", marked)):
        node.set_range_font_name(match.start() - 2 * count, match.end() - 2 * count - 2, BOLD)
    return node


def marked(node):
    segments = node.get_styled_text_segments(["fontName"])
    return "".join(f"*{each['characters']}*" if each["fontName"] == BOLD else each["characters"] for each in segments)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay *now* or later", "Please pay *now* or never"),
        ("Total: *$84*", "Sum due: *$1,290*"),
        ("*24* items", "*1* item"),
        ("Pay it *now*", "Pay it *now* if you can"),
        ("*Ann* liked your photo", "Today *Ann* liked your photo"),
        ("Read *the terms* first", "Read *the full terms* first"),
        ("Read *the terms* first", "Read first"),
        ("Hello *world*", "Something entirely different here"),
        ("*Hello* world", "*Something entirely different here*"),
        ("Title\n*The body*", "New title\n*The body goes on*"),
        ("今すぐ*購入*する", "明日*購入*します"),
        ("Go *on*", "Go *on*"),
        ("Go *on*", ""),
    ],
)
def test_words_keep_their_style(figma, old, new):
    node = styled(figma, old)
    node.replace_text(new.replace("*", ""))
    assert marked(node) == new


def test_a_long_text_keeps_its_styles_between_distant_edits(figma):
    old = "".join(f"The item *number {index}* is in the list. " for index in range(800))
    node, new = styled(figma, old), f"First. {old.replace('400* is', '400* was')}And the last."
    node.replace_text(new.replace("*", ""))
    assert marked(node) == new


def test_any_wording_gives_runs_inside_the_text(figma):
    rng = random.Random(1)
    for _ in range(200):
        old, new = ("".join(rng.choices(["a ", "*b*", " ", "\n", "cc", ".", "語"], k=rng.randrange(9))) for _ in "12")
        node = styled(figma, old)
        node.replace_text(new := new.replace("*", ""))
        assert marked(node).replace("*", "") == new
        assert all(0 <= run["start"] < run["end"] <= len(new) for run in node.value("textRuns"))


@pytest.mark.parametrize(("align", "share"), [("LEFT", 0), ("CENTER", 0.5), ("RIGHT", 1)])
@pytest.mark.parametrize("constraint", ["MIN", "MAX"])
@pytest.mark.parametrize("grouped", [False, True])
def test_text_grows_away_from_its_aligned_edge(figma, align, share, constraint, grouped):
    frame, node = figma.create_frame(), styled(figma, "$9")
    frame.append_child(node)
    node.set({"x": 50, "textAlignHorizontal": align, "constraints": {"horizontal": constraint, "vertical": "MIN"}})
    if grouped:
        figma.group([node])
    width = node.width
    node.replace_text("$1,299.00")
    assert node.width > width + 20
    assert node.x + node.width * share == pytest.approx(50 + width * share)


def test_characters_stays_as_in_figma(figma):
    node = styled(figma, "Pay *now*").set({"textAlignHorizontal": "RIGHT"})
    node.characters = "Pay it now"
    assert (marked(node), node.x) == ("Pay it now", 0)


def test_inside_an_instance_and_through_a_property(figma):
    component, label = figma.create_component(), styled(figma, "Pay *now*")
    component.append_child(label)
    label.component_property_references = {"characters": component.add_component_property("Label", "TEXT", "Pay now")}
    label.set_range_font_name(4, 7, BOLD)
    instance = component.create_instance()
    instance.children[0].replace_text("Buy it now")
    assert (marked(instance.children[0]), marked(label)) == ("Buy it *now*", "Pay *now*")
    assert [each["value"] for each in instance.component_properties.values()] == ["Buy it now"]


def test_only_text_has_words(figma):
    with pytest.raises(ToolError, match="characters"):
        figma.create_frame().replace_text("a")
