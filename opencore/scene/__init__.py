"""The resolved scene: paths, paints and placed text, for renderers to draw."""

from opencore.document import GLYPH, decorated_ranges
from opencore.outline.packed_path import pack_path, points_of, unpack_path
from opencore.outline.stored_text import stored_glyphs
from opencore.scene.bitmaps import upright_matrix
from opencore.scene.blending import blends
from opencore.scene.bounded_cache import BoundedCache
from opencore.scene.bounds import BLUR_REACH, contains, grown, reach
from opencore.scene.framing import build_scene, render_bounds
from opencore.scene.lettering import StoredOutlines
from opencore.scene.model import (
    RGBA,
    BackdropBlur,
    Bitmap,
    Glyphs,
    Gradient,
    ImagePaint,
    Item,
    Layer,
    Link,
    Mask,
    Paint,
    Pattern,
    Roughness,
    Scene,
    Shadow,
    Shape,
    Solid,
    Subject,
)
from opencore.scene.progress import Progress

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
    "Link",
    "Mask",
    "Paint",
    "Pattern",
    "Progress",
    "Roughness",
    "Scene",
    "Shadow",
    "Shape",
    "Solid",
    "StoredOutlines",
    "Subject",
    "blends",
    "build_scene",
    "contains",
    "decorated_ranges",
    "grown",
    "pack_path",
    "points_of",
    "reach",
    "render_bounds",
    "stored_glyphs",
    "unpack_path",
    "upright_matrix",
]
