"""Services: named implementations of a protocol, which plugins give and anything may use."""

from typing import TYPE_CHECKING

from opencore.lazy import lazy_names

if TYPE_CHECKING:
    from opencore.services.access import IMAGES as IMAGES
    from opencore.services.access import TEXT as TEXT
    from opencore.services.access import ServiceName as ServiceName
    from opencore.services.access import Services as Services
    from opencore.services.images import ImageCodecs as ImageCodecs
    from opencore.services.text import Decoration as Decoration
    from opencore.services.text import Face as Face
    from opencore.services.text import FontOffer as FontOffer
    from opencore.services.text import GlyphRun as GlyphRun
    from opencore.services.text import TextEngine as TextEngine
    from opencore.services.text import TextLayout as TextLayout
    from opencore.services.text import TextLine as TextLine
    from opencore.services.text import TextSize as TextSize

_MODULES = {
    "access": "IMAGES TEXT ServiceName Services",
    "images": "ImageCodecs",
    "text": "Decoration Face FontOffer GlyphRun TextEngine TextLayout TextLine TextSize",
}

if not TYPE_CHECKING:
    __all__, __getattr__ = lazy_names(__name__, _MODULES)
