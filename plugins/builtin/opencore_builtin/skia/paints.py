"""Scene paints as Skia's."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import skia

from opencore.geometry import Matrix
from opencore.scene import RGBA, Bitmap, Gradient, ImagePaint, Paint, Solid

SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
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


def to_color(color: RGBA) -> int:
    red, green, blue, alpha = (int(min(max(channel, 0), 1) * 255 + 0.5) for channel in color)
    return alpha << 24 | red << 16 | green << 8 | blue


def to_paint(paint: Paint, load: Callable[[Bitmap], skia.Image | None]) -> skia.Paint | None:
    """The paint without its blend mode, or None for an image that does not load."""
    if isinstance(paint, Solid):
        return skia.Paint(Color=to_color(paint.color), AntiAlias=True)
    # Not `setShader`, which copies a shader by encoding its image as a PNG.
    if isinstance(paint, Gradient):
        return skia.Paint(Shader=_gradient(paint), AntiAlias=True)
    if (image := load(paint.bitmap)) is None:
        return None
    mode = skia.TileMode.kRepeat if paint.tile else skia.TileMode.kClamp
    shader = image.makeShader(mode, mode, SMOOTH, to_matrix(paint.matrix))
    return skia.Paint(Shader=_adjusted(shader, paint), Alphaf=paint.opacity, AntiAlias=True)


def _adjusted(shader: skia.Shader, paint: ImagePaint) -> skia.Shader:
    if paint.color_matrix:
        shader = shader.makeWithColorFilter(skia.ColorFilters.Matrix(list(paint.color_matrix)))
    if paint.tone_curve:
        table = [round(level * 255) for level in paint.tone_curve]
        shader = shader.makeWithColorFilter(skia.TableColorFilter.MakeARGB(list(range(256)), table, table, table))
    return shader


def _gradient(gradient: Gradient) -> skia.Shader:
    stops = {
        "colors": [to_color(color) for _, color in gradient.stops],
        "positions": [position for position, _ in gradient.stops],
    }
    if gradient.kind == "RADIAL":
        shader = skia.GradientShader.MakeRadial(skia.Point(0, 0), 1, **stops)
    elif gradient.kind == "ANGULAR":
        shader = skia.GradientShader.MakeSweep(0, 0, **stops)
    else:
        shader = skia.GradientShader.MakeLinear([skia.Point(0, 0), skia.Point(1, 0)], **stops)
    if gradient.kind == "DIAMOND":
        builder = skia.RuntimeEffectBuilder(_diamond())
        builder.setChild("ramp", shader)
        shader = builder.makeShader()
    return shader.makeWithLocalMatrix(to_matrix(gradient.matrix))


@cache
def _diamond() -> skia.RuntimeEffect:
    return skia.RuntimeEffect.MakeForShader(_DIAMOND)
