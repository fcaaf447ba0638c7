"""Flex, grid and block flow become auto layout, which resizes as the page does."""

import pytest

from opencore.testing import assert_pixel
from opencore_html.convert.arranging import arrange


def block(name, style=""):
    return f'<div id="{name}" style="background: teal; height: 40px; {style}"></div>'


def test_a_flex_row_has_its_gap_padding_hug_and_fill(imported):
    page = imported(f"""<nav style="display: flex; gap: 12px; padding: 8px 16px; align-items: center;
        border: 1px solid">
        {block("logo", "width: 40px")}{block("search", "flex: 1; height: 20px")}
        <button style="font: inherit">Go</button>
    </nav><p>Below</p>""")
    bar = page["Navigation"]
    assert (bar.layout_mode, bar.item_spacing, bar.padding_left, bar.padding_top) == ("HORIZONTAL", 12, 16, 8)
    assert (bar.counter_axis_align_items, bar.layout_sizing_vertical) == ("CENTER", "HUG")
    assert [each.layout_sizing_horizontal for each in bar.children] == ["FIXED", "FILL", "HUG"]
    width = page["Search"].width
    page.resize(500)
    assert page.box("Search") == (69, 19, width - 100, 20)


def test_uneven_margins_become_groups_and_wrappers_go(imported):
    inner = block("one", "margin-bottom: 8px") + block("two", "margin-bottom: 32px") + block("three")
    page = imported(f"<div><div><span></span><div>{inner}</div></div></div>")
    group, three = page.frame.children
    assert (page.frame.item_spacing, group.item_spacing, three.name) == (32, 8, "Three")
    assert [each.name for each in group.children] == ["One", "Two"]


def test_auto_margins_spread_and_centre(imported):
    page = imported(f"""<div style="display: flex; gap: 4px">
        {block("one", "width: 50px")}{block("two", "width: 50px")}{block("end", "width: 50px; margin-left: auto")}
    </div>{block("column", "max-width: 500px; margin: 0 auto")}""")
    page.resize(800)
    assert (page.box("Two"), page.box("End")) == ((54, 0, 50, 40), (750, 0, 50, 40))
    assert page.box("Column") == (150, 40, 500, 40)
    page.resize(400)
    assert page.box("Column") == (0, 40, 400, 40)


def test_a_css_grid_keeps_its_tracks_and_spans(imported):
    page = imported(f"""<main style="display: grid; grid-template-columns: 100px 1fr 2fr; gap: 10px; background: #eee">
        {block("side", "grid-row: span 2; height: auto")}{block("wide", "grid-column: span 2")}
        {block("one")}{block("two")}
    </main><p>Below</p>""")
    grid = page["Main"]
    assert [(each["type"], each["value"]) for each in grid.grid_column_sizes] == [
        ("FIXED", 100),
        ("FLEX", 1),
        ("FLEX", 2),
    ]
    page.resize(900)
    assert (page.box("Side"), page.box("Two")) == ((0, 0, 100, 90), (380, 50, 520, 40))


def test_a_frameworks_columns_lose_their_gutters(imported):
    columns = "".join(
        f'<div style="width: {share}%; padding: 0 10px">{block(name)}</div>'
        for name, share in (("main", 75), ("side", 25))
    )
    page = imported(
        f'<div style="padding: 10px"><div style="display: flex; flex-wrap: wrap; margin: 0 -10px">{columns}</div></div>'
    )
    assert page["Main"].parent == page["Side"].parent
    page.resize(1000)
    assert (page.box("Main"), page.box("Side")) == ((10, 10, 730, 40), (760, 10, 230, 40))


def test_items_wrap(imported):
    chips = "".join(block(f"chip-{index}", "width: 180px") for index in range(4))
    page = imported(f'<div style="display: flex; flex-wrap: wrap; gap: 6px 10px">{chips}</div>')
    assert page.box("Chip 3") == (0, 46, 180, 40)
    page.resize(800)
    assert page.box("Chip 3") == (570, 0, 180, 40)


def test_floats_and_percentages(imported):
    floats = block("left", "float: left; width: 100px") + block("right", "float: right; width: 100px")
    page = imported(f'<div style="overflow: hidden">{floats}</div>{block("half", "width: 50%")}')
    page.resize(800)
    assert (page.box("Right"), page.box("Half")) == ((700, 0, 100, 40), (0, 40, 400, 40))


def test_a_tables_columns_stay_in_line(imported):
    cell = '<td style="border: 1px solid red; padding: 4px">{}</td>'.format
    rows = "".join(f"<tr>{cell(a)}{cell(b)}</tr>" for a, b in (("A long first cell", "One"), ("Short", "Two")))
    page = imported(f'<table style="width: 100%; border-collapse: collapse">{rows}</table>')
    before = page["One"].bounds[0]
    page.resize(900)
    assert page["One"].bounds[0] == page["Two"].bounds[0] > before + 200
    assert page.all("Cell")[0].stroke_align == "CENTER"


def test_a_tight_tables_short_columns_keep_their_width(imported):
    page = imported(f"<table style='width: 100%'><tr><td>12.50</td><td>{'Long words wrap. ' * 9}</td></tr></table>")
    before = [each.width for each in page.all("Cell")]
    page.resize(400)
    assert [each.width for each in page.all("Cell")] == pytest.approx([before[0], before[1] - 200], abs=0.1)


def test_words_in_a_full_row_wrap_when_it_shrinks(imported):
    words = "The order was packed this morning and is on its way"
    page = imported(f'<div style="display: flex; gap: 8px">{block("icon", "width: 40px")}<p>{words}</p></div>')
    page.resize(300)
    assert page.box(words) == (48, 0, 252, 48)


def test_window_units_and_ratios_follow_the_frame(imported):
    page = imported(
        block("wide", "width: 100vw")
        + block("fixed", "width: 600px")
        + block("video", "height: auto; padding-top: 50%")
    )
    page.resize(400)
    assert (page["Wide"].width, page["Fixed"].width, page["Video"].height) == (400, 600, 200)


def test_a_fixed_cover_is_above_all_and_does_not_grow_with_the_page(imported):
    cover = block("cover", "position: fixed; inset: 0; height: auto; z-index: 9; background: red")
    page = imported(f'{cover}<main style="min-height: 400px; background: blue"><select></select></main>')
    assert_pixel(page.frame, 300, 200, "red")
    assert page["Cover"].constraints == {"horizontal": "STRETCH", "vertical": "MIN"}


def test_text_and_controls_share_a_baseline(imported):
    page = imported("""<label id="row" style="display: block; background: #eee">
        Name <input value="x" style="font: 12px Inter; padding: 16px 0 30px"></label><p>Below</p>""")
    assert (page["Row"].counter_axis_align_items, len(page["Row"].children)) == ("BASELINE", 2)


def test_positioned_elements_keep_to_their_containing_block(imported):
    page = imported(f"""<div id="card" style="position: relative; height: 100px; background: #eee">
        <div>{block("badge", "position: absolute; right: 10px; top: 5px; width: 40px")}<p>Text</p></div>
        {block("middle", "position: absolute; left: 50%; top: 50px; width: 100px; transform: translateX(-50%)")}
    </div><p>Below</p>""")
    assert (page["Badge"].parent.name, page["Badge"].layout_positioning) == ("Card", "ABSOLUTE")
    page.resize(800)
    assert (page.box("Badge"), page.box("Middle")) == ((750, 5, 40, 40), (350, 50, 100, 40))


def test_the_stacking_order_is_the_browsers(imported):
    menu = block("menu", "position: absolute; top: 30px; width: 100px; background: red; z-index: 5")
    under = block("under", "position: absolute; inset: 0; z-index: -1; background: blue")
    page = imported(f"""<header style="position: relative; height: 40px">{menu}<p>Title</p></header>{block("content")}
        <div style="position: relative;
        isolation: isolate">{block("over", "width: 50px; background: lime")}{under}</div>""")
    assert_pixel(page.frame, 50, 60, "red")
    assert_pixel(page.frame, 25, 100, "lime")
    assert_pixel(page.frame, 100, 100, "blue")


def test_transforms(imported):
    page = imported(
        block("turned", "width: 100px; margin: 50px; rotate: 90deg") + block("grown", "width: 100px; scale: 2")
    )
    assert (page["Turned"].rotation, page.box("Turned")) == (-90, (80, 20, 40, 100))
    assert (page["Grown"].width, page.box("Grown")) == (200, (-50, 120, 200, 80))


def test_a_frame_whose_layout_is_wrong_is_freed_alone(imported, monkeypatch):
    def wrong(frame, *arguments):
        arrange(frame, *arguments)
        frame.gaps[0] += 30 * (frame.name == "Odd")

    monkeypatch.setattr("opencore_html.convert.tree.arrange", wrong)
    row = '<div id="{}" style="display: flex; background: #eee">{}</div>'.format
    page = imported(
        row("odd", block("one", "width: 50px") + block("two", "width: 50px"))
        + row("plain", block("cell", "flex: 1") * 2)
    )
    assert [each.layout_mode for each in (page["Odd"], page["Plain"], page.frame)] == ["NONE", "HORIZONTAL", "VERTICAL"]
    assert page.box("Two") == (50, 0, 50, 40)


def test_layers_are_named_by_label_class_or_role(imported):
    marks = ['aria-label="Close dialog"', 'class="flex p-4 price-card"', 'class="Hero_title__a1B2c"', 'role="tab"', ""]
    page = imported(
        "".join(f'<div {mark} style="height: 9px; background: red"></div>' for mark in marks), tailwind=False
    )
    assert [each.name for each in page.frame.children] == [
        "Close dialog",
        "Price card",
        "Hero title",
        "Tab",
        "Container",
    ]
