"""Fonts of a few square glyphs, so that tests do not depend on what a machine has installed."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from opencore import Registry, Settings


def engine_of(*folders, system_fonts=False):
    """With the built-in plugins alone, so with no catalogue."""
    return Registry(Settings(plugins=("builtin",), font_dirs=folders, system_fonts=system_fonts)).service("text")


def font_bytes(*arguments, flavor=None, **options):
    font, output = tiny_font(*arguments, **options), BytesIO()
    font.flavor = flavor
    font.save(output)
    return output.getvalue()


def _square():
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, 400), (400, 400), (400, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def tiny_font(family, characters, style="Regular", advance=500, *, color=False, instances=None, axes=()):
    """Glyph ids follow `characters`, from 1. With `instances`, advances double from weight 400 to 900."""
    names = [".notdef", *(f"u{ord(character):X}" for character in characters)]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    builder.setupGlyf({name: _square() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (advance, 100)))
    builder.setupHorizontalHeader(ascent=1000, descent=-500)
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupOS2()
    builder.setupPost()
    if color:
        builder.setupCPAL([[(1, 0, 0, 1)]])
        builder.setupCOLR({name: [(name, 0)] for name in names[1:]})
    if instances is not None:
        named = [
            {"stylename": name, "location": {"wght": weight} | {tag: unset for tag, _, unset, *_ in axes}}
            for name, weight in instances.items()
        ]
        builder.setupFvar([("wght", 400, 400, 900, "Weight"), *axes], named)
        wider = [(0, 0)] * 5 + [(advance, 0), (0, 0), (0, 0)]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, wider)] for name in names})
    return builder.font
