"""The resolved scene: paths, paints and placed text, for renderers to draw."""

from opencore.outline.stored_text import GLYPH, decorated_ranges, pack_path, stored_glyphs, unpack_path
from opencore.scene.bitmaps import upright_matrix
from opencore.scene.bounded_cache import BoundedCache
from opencore.scene.bounds import BLUR_REACH, reach
from opencore.scene.framing import build_scene, render_bounds
from opencore.scene.model import (
    RGBA,
    BackdropBlur,
    Bitmap,
    Glyphs,
    Gradient,
    ImagePaint,
    Item,
    Layer,
    Mask,
    Paint,
    Scene,
    Shadow,
    Shape,
    Solid,
    Subject,
)

__all__ = [
    "BLUR_REACH",
    "GLYPH",
    "RGBA",
    "BackdropBlur",
    "Bitmap",
    "BoundedCache",
    "Glyphs",
    "Gradient",
    "ImagePaint",
    "Item",
    "Layer",
    "Mask",
    "Paint",
    "Scene",
    "Shadow",
    "Shape",
    "Solid",
    "Subject",
    "build_scene",
    "decorated_ranges",
    "pack_path",
    "reach",
    "render_bounds",
    "stored_glyphs",
    "unpack_path",
    "upright_matrix",
]
