"""Breaks, stretching and hanging."""

import pytest

from tests.plugins.builtin.text.tiny_fonts import engine_of, tiny_font

HEADLINE = "A design engine that agents can drive on their own"


def text(characters, **more):
    return {"characters": characters, "fontSize": 20, **more}


def lines(engine, values, width):
    layout = engine.layout(values, width, None)
    return ["".join(run.text for run in layout.runs if run.line == at) for at in range(len(layout.lines))]


def test_soft_hyphens_break_and_show_only_there(engine):
    values = text("Donau\xaddampf\xadschiff\xadfahrt")
    assert [line.replace("\xad", "") for line in lines(engine, values, 110)] == ["Donau-", "dampf-", "schifffahrt"]
    assert engine.measure(values, None) == engine.measure(text("Donaudampfschifffahrt"), None)


def test_a_hyphen_stays_in_the_box(engine):
    for width in range(75, 200, 3):
        layout = engine.layout(text("Donau\xaddampf\xadschiff\xadfahrt"), width, None)
        assert max(line.width for line in layout.lines) <= width + 0.01


def test_justified_ideographs_stretch(world):
    layout = world.layout(text("日本語日本", textAlignHorizontal="JUSTIFIED"), 70, None)
    assert [[x for x, _ in run.positions] for run in layout.runs] == [[0, 25, 50], [0, 20]]


def test_letter_spacing_keeps_arabic_joined(world):
    spaced = {"letterSpacing": {"unit": "PIXELS", "value": 6}}
    assert world.measure(text("ابج", **spaced), None) == world.measure(text("ابج"), None)
    assert world.measure(text("اب ج", **spaced), None).width == world.measure(text("اب ج"), None).width + 6


@pytest.mark.parametrize("words", [("วันนี้", "อากาศ", "ครอบครัว"), ("ພາສາ", "ລາວ", "ງ່າຍ"), ("ខ្ញុំ", "ស្រឡាញ់", "ខ្មែរ")])
def test_scripts_without_spaces_break_between_words(tmp_path, words):
    pytest.importorskip("icu4py")
    tiny_font("Tiny", sorted(set("".join(words)))).save(tmp_path / "tiny.ttf")
    engine = engine_of(tmp_path)
    ends = {len("".join(words[:count])) for count in range(4)}
    width = engine.measure(text("".join(words)), None).width - 1
    layout = engine.layout(text("".join(words)), width, None)
    assert (len(layout.lines), layout.warnings) == (2, ())
    assert {line.end for line in layout.lines} <= ends


def test_without_a_dictionary_they_warn(engine, monkeypatch):
    monkeypatch.setattr("opencore_builtin.text.paragraph.find_spec", lambda name: None)
    assert "may break inside words" in " ".join(engine.layout(text("วันนี้อากาศ"), 30, None).warnings)


def test_balance_evens_the_lines_and_adds_none(engine):
    assert lines(engine, text(HEADLINE), 450)[1] == "own"
    balanced = text(HEADLINE, textWrapStyle="BALANCE")
    assert lines(engine, balanced, 450) == ["A design engine that agents", "can drive on their own"]
    for width in range(30, 520, 17):
        assert len(lines(engine, balanced, width)) <= len(lines(engine, text(HEADLINE), width))
    assert lines(engine, text("Extraordinarily so", textWrapStyle="BALANCE"), 150) == ["Extraordinarily", "so"]


def test_pretty_leaves_no_short_word_alone(engine):
    assert lines(engine, text(HEADLINE, textWrapStyle="PRETTY"), 450)[1] == "their own"
    assert lines(engine, text(HEADLINE, textWrapStyle="PRETTY"), 300) == lines(engine, text(HEADLINE), 300)


def test_each_paragraph_has_its_own_wrap_style(engine):
    values = text(f"{HEADLINE}\n{HEADLINE}", textRuns=[{"start": 0, "end": 51, "textWrapStyle": "PRETTY"}])
    assert lines(engine, values, 450)[1::2] == ["their own", "own"]


def test_a_hanging_list_has_its_markers_outside(engine):
    layout = engine.layout(text(HEADLINE, listOptions={"type": "UNORDERED"}, hangingList=True), 300, None)
    assert (layout.runs[0].text, layout.runs[0].positions[0][0] < -10) == ("•", True)
    assert [line.x for line in layout.lines] == [0, 0]


def test_a_hanging_quote_is_outside(engine):
    (run,) = engine.layout(text("“Hi”", hangingPunctuation=True), None, None).runs
    assert run.positions[0][0] < 0 == pytest.approx(run.positions[1][0])
    assert engine.measure(text("“Hi”", hangingPunctuation=True), None) == engine.measure(text("Hi”"), None)


@pytest.mark.parametrize(("feature", "direction"), [("SUPS", -1), ("SUBS", 1)])
def test_superscripts_are_made_up_where_the_font_has_none(world, feature, direction):
    layout = world.layout(
        text("日本", textRuns=[{"start": 1, "end": 2, "openTypeFeatures": {feature: True}}]), None, None
    )
    plain, small = layout.runs
    assert (small.size, layout.width) == (13, 33)
    assert (small.positions[0][1] - plain.positions[0][1]) * direction > 2
