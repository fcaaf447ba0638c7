import pytest
from fontTools.ttLib import TTCollection

from opencore.errors import FileError
from opencore_builtin.text import bidi, index
from tests.plugins.builtin.text.tiny_fonts import engine_of, tiny_font


def text(characters, family="Inter", style="Regular", **more):
    return {"characters": characters, "fontSize": 20, "fontName": {"family": family, "style": style}, **more}


def inked(layout):
    return [run for run in layout.runs if run.text.strip()]


def test_inter_has_figmas_styles(engine):
    assert engine.families() == ["Inter"]
    assert len(engine.styles("inter")) == 18
    assert engine.styles("Inter")[6:12:2] == ["Regular", "Medium", "Semi Bold"]
    assert engine.face("Inter", "Regular Italic").style == "Italic"


def test_static_variable_and_collection_fonts_are_found(tmp_path):
    (tmp_path / "deep").mkdir()
    tiny_font("Static", "a").save(tmp_path / "deep" / "A.TTF")
    tiny_font("Fluid", "a", instances={"Regular": 400, "Black": 900}).save(tmp_path / "b.ttf")
    tiny_font("Unnamed", "a", instances={}).save(tmp_path / "c.ttf")
    collection = TTCollection()
    collection.fonts = [tiny_font("Pair", "a"), tiny_font("Pair", "a", "SemiBold", advance=750)]
    collection.save(tmp_path / "d.ttc")
    for engine in (engine_of(tmp_path), engine_of(tmp_path)):  # The second reads the cached index.
        assert engine.families() == ["Fluid", "Inter", "Pair", "Static", "Unnamed"]
        assert engine.measure(text("aa", "Static"), None) == (20, 30, 20, (), ())
        assert engine.measure(text("aa", "Fluid", "Black"), None).width == 40
        assert engine.face("Fluid", "Black").variations == (("wght", 900),)
        assert engine.available("Unnamed", "Bold")
        assert engine.measure(text("aa", "Pair", "Semi Bold"), None).width == 30
        assert engine.face("Pair", "Semi Bold").collection_index == 1


def test_the_index_is_cached_and_notices_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    tiny_font("Old", "a").save(tmp_path / "a.ttf")
    assert "Old" in engine_of(tmp_path).families()
    with monkeypatch.context() as patch:
        patch.delattr(index, "entries_in")
        assert "Old" in engine_of(tmp_path).families()
    tiny_font("Newer", "ab").save(tmp_path / "a.ttf")
    assert engine_of(tmp_path).families() == ["Inter", "Newer"]
    index.cache_path([tmp_path]).write_text("[1")
    assert engine_of(tmp_path).families() == ["Inter", "Newer"]


def test_folders_are_not_scanned_for_inter(monkeypatch):
    monkeypatch.delattr(index, "Scan")
    assert engine_of(system_fonts=True).layout(text("Größe → 5 €"), None, None).warnings == ()


def test_an_installed_inter_does_not_replace_the_bundled_one(tmp_path, engine):
    tiny_font("Inter", "a").save(tmp_path / "inter.ttf")
    assert engine_of(tmp_path).measure(text("aaa"), None) == engine.measure(text("aaa"), None)


def test_a_missing_font_names_its_replacement(world):
    size = world.measure(text("Hi", "Nowhere", "Bold Italic"), None)
    assert size[:3] == world.measure(text("Hi", style="Bold Italic"), None)[:3]
    assert '"Nowhere Bold Italic" is missing, so "Inter Bold Italic" stands in' in size.warnings[0]
    assert not world.available("Tiny Arabic", "Black")
    assert world.face("Tiny Arabic", "Black").style == "Bold"
    assert not world.available("Inter", "Condensed Bold")


def test_unusable_font_files_are_named_when_a_font_is_missing(tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    (tmp_path / "web.woff2").write_bytes(b"wOF2")
    (warning,) = engine_of(tmp_path, tmp_path / "typo").measure(text("a", "Brand"), None).warnings
    for problem in ("broken.ttf cannot be read", "web.woff2 is a web font", "typo is not a folder"):
        assert problem in warning


def test_a_font_that_vanishes_after_the_scan_is_named(tmp_path):
    tiny_font("Gone", "a").save(tmp_path / "gone.ttf")
    engine = engine_of(tmp_path)
    assert "Gone" in engine.families()
    (tmp_path / "gone.ttf").unlink()
    with pytest.raises(FileError, match=r"gone\.ttf"):
        engine.measure(text("a", "Gone"), None)


def test_a_missing_glyph_is_a_box_and_a_warning(world):
    layout = world.layout(text("\U0010ffff", "Tiny Han"), None, None)
    assert layout.runs[0].glyphs == (0,)
    assert min(world.outline(layout.runs[0]).bounds()[2:]) > 10
    assert "U+10FFFF" in layout.warnings[0]


def test_a_mixed_line_keeps_its_order(world):
    layout = world.layout(text("Hi اب ج 日本😀", style="Bold"), None, None)
    assert [(run.text, run.face.family, run.face.style, run.rtl) for run in inked(layout)] == [
        ("Hi ", "Inter", "Bold", False),
        ("ج", "Tiny Arabic", "Bold", True),
        ("اب", "Tiny Arabic", "Bold", True),
        ("日本", "Tiny Han", "Regular", False),
        ("😀", "Tiny Emoji", "Regular", False),
    ]
    assert inked(layout)[2].glyphs == (2, 1)
    xs = [x for run in layout.runs for x, _ in run.positions]
    assert xs == sorted(xs)
    assert (layout.height, layout.warnings) == (24, ())


def test_the_direction_comes_from_the_text_unless_it_is_set(world):
    def order(characters, direction):
        return [run.text.strip() for run in inked(world.layout(text(characters, textDirection=direction), None, None))]

    assert order("اب x", "AUTO") == order("اب x", "RTL") == ["x", "اب"]
    assert order("اب x", "LTR") == ["اب", "x"]
    assert order("x!", "RTL") == ["!", "x"]


def test_right_to_left_text_wraps_in_reading_order_and_ends_on_the_left(world):
    assert [run.text for run in world.layout(text("اا بب"), 25, None).runs] == ["اا", "بب"]
    cut = world.layout(text("اااا بببب", textTruncation="ENDING"), 45, 24)
    assert [run.text for run in cut.runs] == ["…", "اا"]


def test_ideographs_wrap_anywhere_but_before_a_full_stop(world):
    assert [run.text for run in world.layout(text("日本語。日"), 60, None).runs] == ["日本", "語。日"]


@pytest.mark.parametrize(
    ("characters", "family"),
    [("❤", "Inter"), ("❤\ufe0f", "Tiny Emoji"), ("⭐", "Tiny Emoji"), ("⭐\ufe0e", "Tiny Han")],
)
def test_emoji_presentation(world, characters, family):
    (run,) = world.layout(text(characters), None, None).runs
    assert (run.face.family, run.face.color) == (family, family == "Tiny Emoji")


def test_emoji_are_one_em_wide(world):
    assert world.measure(text("😀😀"), None).width == 40


def test_system_fonts_join_arabic_and_combine_emoji():
    engine = engine_of(system_fonts=True)
    if not all(map(engine.styles, ("Noto Sans Arabic", "Noto Sans CJK SC", "Noto Color Emoji"))):
        pytest.skip("the Noto fonts are not installed")
    layout = engine.layout(text("a ببب 日本 👩‍👩‍👧"), None, None)
    _, arabic, _, family = inked(layout)
    assert (len(set(arabic.glyphs)), len(family.glyphs), layout.warnings) == (3, 1, ())
    bigger = engine.layout(text("ببب", textRuns=[{"start": 1, "end": 2, "fontSize": 30}]), None, None)
    assert tuple(glyph for run in bigger.runs for glyph in run.glyphs) == arabic.glyphs


@pytest.mark.parametrize(
    ("logical", "base", "visual"),
    [
        ("car MEANS CAR.", None, "car RAC SNAEM."),
        ("CAR means 12.5% MORE", None, "EROM means 12.5% RAC"),
        ("PRICE 1,200 NOW", None, "WON 1,200 ECIRP"),
        ("AB (cd) ef", None, "ef )cd( BA"),
        ("AB book(s)", None, "book(s) BA"),
        ("x \u2067AB!\u2069 3", None, "x !BA 3"),
        ("\u2068AB\u2069 cd", None, "BA cd"),
        ("a\u202ebcd\u202ce", None, "adcbe"),
        ("\u2069\u2067" * 200 + "\u2066" * 200 + "ab", 1, "ab"),
    ],
)
def test_bidi_order(logical, base, visual):
    """Capitals stand for right-to-left letters."""
    _, levels = bidi.resolve("".join("א" if character.isupper() else character for character in logical), base)
    assert "".join(logical[at] for at in bidi.visual_order(levels) if logical[at].isascii()) == visual
