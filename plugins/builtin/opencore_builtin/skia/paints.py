"""Scene paints as Skia's."""

from __future__ import annotations

from functools import cache, lru_cache

import skia

from opencore.geometry import Matrix
from opencore.scene import RGBA, Gradient, ImagePaint, Pattern

SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
_CUBIC = skia.SamplingOptions(skia.CubicResampler.CatmullRom())
_ENLARGED = 1.01
_ANTI_ALIASED = skia.Paint(AntiAlias=True)
_DIAMOND = "uniform shader ramp; half4 main(float2 p) { return ramp.eval(float2(abs(p.x) + abs(p.y), 0)); }"

BLENDS = {
    "NORMAL": skia.BlendMode.kSrcOver,
    "DARKEN": skia.BlendMode.kDarken,
    "MULTIPLY": skia.BlendMode.kMultiply,
    "COLOR_BURN": skia.BlendMode.kColorBurn,
    "LIGHTEN": skia.BlendMode.kLighten,
    "SCREEN": skia.BlendMode.kScreen,
    "LINEAR_DODGE": skia.BlendMode.kPlus,
    "COLOR_DODGE": skia.BlendMode.kColorDodge,
    "OVERLAY": skia.BlendMode.kOverlay,
    "SOFT_LIGHT": skia.BlendMode.kSoftLight,
    "HARD_LIGHT": skia.BlendMode.kHardLight,
    "DIFFERENCE": skia.BlendMode.kDifference,
    "EXCLUSION": skia.BlendMode.kExclusion,
    "HUE": skia.BlendMode.kHue,
    "SATURATION": skia.BlendMode.kSaturation,
    "COLOR": skia.BlendMode.kColor,
    "LUMINOSITY": skia.BlendMode.kLuminosity,
}
"""Skia has no LINEAR_BURN: the painter makes it of others."""


def to_matrix(matrix: Matrix) -> skia.Matrix:
    a, b, c, d, e, f = matrix
    return skia.Matrix.MakeAll(a, c, e, b, d, f, 0, 0, 1)


@lru_cache(1024)
def to_color(color: RGBA) -> int:
    red, green, blue, alpha = (int(min(max(channel, 0), 1) * 255 + 0.5) for channel in color)
    return alpha << 24 | red << 16 | green << 8 | blue


def solid_paint(color: RGBA) -> skia.Paint:
    paint = skia.Paint(_ANTI_ALIASED)
    paint.setColor(to_color(color))
    return paint


# These do not use `setShader`, which copies a shader by encoding its image as a PNG.


def gradient_paint(gradient: Gradient) -> skia.Paint:
    return skia.Paint(Shader=_gradient(gradient), AntiAlias=True)


def image_paint(paint: ImagePaint, image: skia.Image, to_device: skia.Matrix) -> skia.Paint:
    mode, matrix = skia.TileMode.kRepeat if paint.tile else skia.TileMode.kClamp, to_matrix(paint.matrix)
    is_enlarged = skia.Matrix.Concat(to_device, matrix).getMinScale() > _ENLARGED
    shader = image.makeShader(mode, mode, _CUBIC if is_enlarged else SMOOTH, matrix)
    return skia.Paint(Shader=_adjusted(shader, paint), Alphaf=paint.opacity, AntiAlias=True)


def pattern_paint(paint: Pattern, tile: skia.Picture) -> skia.Paint:
    repeat = skia.TileMode.kRepeat
    shader = tile.makeShader(repeat, repeat, skia.FilterMode.kLinear, to_matrix(paint.matrix), skia.Rect(*paint.size))
    return skia.Paint(Shader=shader, Alphaf=paint.opacity, AntiAlias=True)


def _adjusted(shader: skia.Shader, paint: ImagePaint) -> skia.Shader:
    if paint.color_matrix:
        shader = shader.makeWithColorFilter(skia.ColorFilters.Matrix(list(paint.color_matrix)))
    if paint.tone_curve:
        table = [round(level * 255) for level in paint.tone_curve]
        shader = shader.makeWithColorFilter(skia.TableColorFilter.MakeARGB(list(range(256)), table, table, table))
    return shader


def _gradient(gradient: Gradient) -> skia.Shader:
    options = {
        "colors": [to_color(color) for _, color in gradient.stops],
        "positions": [position for position, _ in gradient.stops],
        "localMatrix": skia.Matrix(),  # Without one, skia-python imports NumPy, which takes longer than most pictures.
    }
    if gradient.kind == "RADIAL":
        shader = skia.GradientShader.MakeRadial(skia.Point(0, 0), 1, **options)
    elif gradient.kind == "ANGULAR":
        shader = skia.GradientShader.MakeSweep(0, 0, **options)
    else:
        shader = skia.GradientShader.MakeLinear([skia.Point(0, 0), skia.Point(1, 0)], **options)
    if gradient.kind == "DIAMOND":
        builder = skia.RuntimeEffectBuilder(_diamond())
        builder.setChild("ramp", shader)
        shader = builder.makeShader(skia.Matrix())
    return shader.makeWithLocalMatrix(to_matrix(gradient.matrix))


@cache
def _diamond() -> skia.RuntimeEffect:
    return skia.RuntimeEffect.MakeForShader(_DIAMOND)
