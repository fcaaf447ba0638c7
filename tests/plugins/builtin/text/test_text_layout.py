import random

import pytest
from pytest import approx

from opencore.document import solid_paint

RED, BLUE = [solid_paint("red")], [solid_paint("blue")]
PROSE = "The quick brown fox jumps over the lazy dog"


def text(characters, size=20, style="Regular", **more):
    return {"characters": characters, "fontSize": size, "fontName": {"family": "Inter", "style": style}, **more}


def pixels(value):
    return {"unit": "PIXELS", "value": value}


def shown(layout):
    return ["".join(run.text for run in layout.runs if run.line == line) for line in range(len(layout.lines))]


def advance(engine, characters, **more):
    return engine.layout(text(characters, **more), None, None).lines[0].width


@pytest.mark.parametrize("style", ["Semi Bold", "SemiBold", "semi-bold", "600", "Demi Bold"])
def test_a_button_label_has_figmas_size(engine, style):
    size = engine.measure(text("Add to Cart", 14, style), None)
    assert (size.width, size.height, size.warnings) == (78, 17, ())


def test_glyphs_stand_where_figma_puts_them(engine):
    layout = engine.layout(text("Logging", 12, textAlignHorizontal="CENTER"), 97, 26)
    xs, ys = zip(*layout.runs[0].positions, strict=True)
    assert xs == approx([25.6426, 32.3926, 39.5527, 46.8652, 54.1777, 57.0254, 64.0449], abs=1e-3)
    assert ys == (12,) * 7  # The line reports 11.86.


@pytest.mark.parametrize(
    ("line_height", "height"),
    [({"unit": "AUTO"}, 24), (pixels(30.5), 30.5), ({"unit": "PERCENT", "value": 133}, 27), (pixels(0), 0)],
)
def test_line_height_centres_the_font(engine, line_height, height):
    size = engine.measure(text("a\nb", lineHeight=line_height), None)
    assert (size.height, size.baseline) == approx((2 * height, height / 2 + 20 * (2728 - 680) / 2816 / 2))


def test_an_empty_text_is_one_line_high(engine):
    assert engine.measure({}, None)[:2] == (0, 15)
    assert engine.layout({}, 0, 15).runs == ()


def test_kerning_and_features(engine):
    assert advance(engine, "AV") < advance(engine, "AV", openTypeFeatures={"KERN": False})
    assert advance(engine, "11") < advance(engine, "00")
    tabular = {"openTypeFeatures": {"TNUM": True}}
    assert advance(engine, "11", **tabular) == advance(engine, "00", **tabular)


def test_letter_spacing_stands_between_characters(engine):
    plain = advance(engine, "HHH")
    assert advance(engine, "HHH", letterSpacing=pixels(3)) == approx(plain + 6)
    assert advance(engine, "HHH", letterSpacing={"unit": "PERCENT", "value": -10}) == approx(plain - 4)


def test_wrapping(engine):
    assert shown(engine.layout(text(PROSE), 160, None)) == ["The quick brown", "fox jumps over", "the lazy dog"]
    assert shown(engine.layout(text("well-known"), 70, None)) == ["well-", "known"]
    assert shown(engine.layout(text("a 10\xa0km"), 60, None)) == ["a", "10\xa0km"]
    assert shown(engine.layout(text("a HHHHHHH"), 50, None)) == ["a", "HHH", "HHH", "H"]
    assert shown(engine.layout(text("e\u0301x\u0301"), 0, None)) == ["e\u0301", "x\u0301"]


def test_trailing_spaces_hang_and_leading_ones_count(engine):
    assert engine.measure(text("Hi   "), None) == engine.measure(text("Hi"), None)
    assert engine.measure(text(" Hi"), None).width > engine.measure(text("Hi"), None).width
    line = engine.layout(text("Hi   ", textAlignHorizontal="RIGHT"), 100, None).lines[0]
    assert line.x + advance(engine, "Hi") == approx(100)


def test_paragraphs_are_spaced_and_indented_but_line_separators_are_not(engine):
    layout = engine.layout(text("a\u2028b\r\nc\n", paragraphSpacing=10, paragraphIndent=7), None, None)
    places = [(line.start, line.end, line.x, line.y) for line in layout.lines]
    assert places == [(0, 2, 7, 0), (2, 5, 0, 24), (5, 7, 7, 58), (7, 7, 7, 92)]
    assert not layout.warnings


def test_tabs_line_up(engine):
    first, second = engine.layout(text("i\tx\nw\tx"), None, None).runs
    assert first.positions[-1][0] == approx(second.positions[-1][0]) == 4 * first.size * 288 / 1024


@pytest.mark.parametrize(
    ("across", "down", "share"), [("LEFT", "TOP", 0), ("CENTER", "CENTER", 0.5), ("RIGHT", "BOTTOM", 1)]
)
def test_alignment(engine, across, down, share):
    (line,) = engine.layout(text("Hi", textAlignHorizontal=across, textAlignVertical=down), 100, 64).lines
    assert (line.x, line.y) == approx(((100 - line.width) * share, 40 * share))


def test_justified_lines_fill_the_box_except_the_last(engine):
    layout = engine.layout(text(PROSE, textAlignHorizontal="JUSTIFIED"), 170, None)
    assert [run.width for run in layout.runs] == approx([170, 170, advance(engine, "the lazy dog")], abs=0.01)


@pytest.mark.parametrize(
    ("case", "expected"),
    [("UPPER", "IT'S (STRASSE) ΟΣ"), ("LOWER", "it's (straße) ος"), ("TITLE", "IT's (Straße) ΟΣ")],
)
def test_text_case(engine, case, expected):
    layout = engine.layout(text("iT's (straße) ΟΣ", textCase=case), None, None)
    assert shown(layout) == [expected]
    assert layout.lines[0].end == 16


def test_small_caps_are_made_where_the_font_has_none(engine):
    def runs(case):
        return [(run.text, run.size) for run in engine.layout(text("Ab", textCase=case), None, None).runs]

    assert runs("SMALL_CAPS") == [("A", 20), ("B", 15)]
    assert runs("SMALL_CAPS_FORCED") == [("AB", 15)]


def test_leading_trim_leaves_the_capitals(engine):
    values = text("H", 22, leadingTrim="CAP_HEIGHT")
    layout = engine.layout(values, None, None)
    assert engine.measure(values, None).height == 16
    _, top, _, height = engine.outline(layout.runs[0]).bounds()
    assert (top, height) == approx((0, 16))


def test_ranges_share_a_baseline_and_colours_keep_kerning(engine):
    layout = engine.layout(text("ab\nc", textRuns=[{"start": 1, "end": 2, "fontSize": 40}]), None, None)
    assert [line.height for line in layout.lines] == [48, 24]
    assert layout.runs[0].positions[0][1] == layout.runs[1].positions[0][1]
    coloured = engine.layout(text("AV", fills=RED, textRuns=[{"start": 1, "end": 2, "fills": BLUE}]), None, None)
    assert [run.fills for run in coloured.runs] == [RED, BLUE]
    assert coloured.lines[0].width == advance(engine, "AV")


def test_lists_are_numbered_by_level(engine):
    nested = [{"start": 2, "end": 6, "indentation": 2}, {"start": 6, "end": 8, "indentation": 3}]
    values = text("A\nB\nC\nD\nE", listOptions={"type": "ORDERED"}, listSpacing=6, paragraphSpacing=50, textRuns=nested)
    layout = engine.layout(values, None, None)
    assert shown(layout) == ["1.A", "a.B", "b.C", "i.D", "2.E"]
    assert [(line.x, line.y) for line in layout.lines] == [(30, 0), (60, 30), (60, 60), (90, 90), (30, 120)]
    bullets = engine.layout(text("one two", listOptions={"type": "UNORDERED"}), 80, None)
    assert (shown(bullets), [line.x for line in bullets.lines]) == (["•one", "two"], [30, 30])


def test_truncation(engine):
    values = text(PROSE, textTruncation="ENDING")
    by_lines = engine.layout(values | {"maxLines": 2}, 160, None)
    assert (shown(by_lines), by_lines.truncated) == (["The quick brown", "fox jumps over…"], True)
    assert engine.measure(values | {"maxLines": 2}, 160).height == 48
    assert shown(engine.layout(values, advance(engine, "The quick br…") + 2, 30)) == ["The quick br…"]
    assert shown(engine.layout(values, 1, 1)) == ["…"]
    assert not engine.layout(values, 160, 72).truncated
    assert len(engine.layout(text(PROSE, maxLines=1), 160, 24).lines) == 3
    assert shown(engine.layout(text("a\nb", textAutoResize="TRUNCATE"), 100, 24)) == ["a…"]


def test_underline_and_strikethrough(engine):
    def decorated(**more):
        layout = engine.layout(text("nun ", fills=RED, **more), None, None)
        return layout.decorations[0], layout.lines[0]

    under, line = decorated(textDecoration="UNDERLINE")
    assert under.path.bounds() == approx((0, round(line.baseline) + 20 * 464 / 2816, line.width, 20 * 192 / 2816))
    assert under.fills == RED
    assert line.baseline - 10 < decorated(textDecoration="STRIKETHROUGH")[0].path.bounds()[1] < line.baseline - 3
    custom = {"textDecorationOffset": pixels(5), "textDecorationThickness": {"unit": "PERCENT", "value": 10}}
    custom |= {"textDecoration": "UNDERLINE", "textDecorationColor": {"value": BLUE[0]}}
    solid, dotted, wavy = (decorated(**custom, textDecorationStyle=each)[0] for each in ("SOLID", "DOTTED", "WAVY"))
    assert (solid.path.bounds(), solid.fills) == (approx((0, round(line.baseline) + 5, line.width, 2)), BLUE)
    assert dotted.path.commands.count(("Z",)) == 9
    assert wavy.path.bounds()[3] == approx(5)


def test_an_underline_can_skip_descenders(engine):
    values = text("npn", textDecoration="UNDERLINE", textDecorationOffset=pixels(1), textDecorationSkipInk=True)
    assert engine.layout(values, None, None).decorations[0].path.commands.count(("Z",)) == 2


def test_random_texts_measure_as_they_are_laid_out(world):
    rng = random.Random(7)
    plain = [*"AVfi.-1", " ", "word ", "->"]
    exotic = [*plain, *"\n\t\u2028\xadßابج日本。😀\u0301\u2066\u2067\u2069\u202e\x03\U0010ffff()"]
    for _ in range(400):
        characters = "".join(rng.choices(rng.choice([plain, exotic]), k=rng.randrange(25)))
        options = {
            "letterSpacing": pixels(rng.uniform(-1, 3)),
            "textCase": "UPPER",
            "listOptions": {"type": "ORDERED"},
            "textDirection": "RTL",
            "paragraphIndent": 9,
            "textRuns": [{"start": 2, "end": 5, "fontSize": 31}],
        }
        values = text(characters, rng.uniform(8, 30), **dict(rng.sample(sorted(options.items()), rng.randrange(3))))
        natural = world.measure(values, None)
        assert world.layout(values, natural.width, None).lines == world.layout(values, None, None).lines
        for width in (None, rng.uniform(0, 200)):
            layout, size = world.layout(values, width, None), world.measure(values, width)
            assert (layout.width, layout.height, layout.lines[0].baseline, layout.warnings, layout.missing) == size
            assert "".join(characters[line.start : line.end] for line in layout.lines) == characters
