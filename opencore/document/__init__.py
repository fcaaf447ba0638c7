"""The document model, for plugins that work below the Plugin API: formats, importers, analysis."""

from opencore.document import kinds, node_types, structures
from opencore.document.blobs import Blobs
from opencore.document.change import Change, Edit
from opencore.document.colors import parse_color, solid_paint, to_hex
from opencore.document.css_names import css_slug, name_from_css
from opencore.document.declaration import Invalidates, Property
from opencore.document.deferred import Place, RecordSource, is_unread
from opencore.document.deferred_rows import DeferredRows
from opencore.document.document import Document, blank_rows
from opencore.document.extensions import lineage, value_in_mode
from opencore.document.extent import check_expansion
from opencore.document.fixed_children import make_room
from opencore.document.fonts import FONT_WEIGHTS, STYLE_NAMES, changed_font, font_weight, parse_style, style_name
from opencore.document.ids import first_free_prefix, normalize_id
from opencore.document.instances import inherited_props, source_path
from opencore.document.invariants import problems, structure_problems
from opencore.document.layering import overlay, rescaled
from opencore.document.links import relinked
from opencore.document.page_list import current_page, pages
from opencore.document.properties import CORNERS, DEFAULTS, PROPERTIES, SIDES, value_of
from opencore.document.reactions import interactions
from opencore.document.rebasing import rebase
from opencore.document.record import Props, Record, Row
from opencore.document.references import references
from opencore.document.spread import top_right
from opencore.document.stored_text import GLYPH, decorated_ranges
from opencore.document.text_key import standing_text, text_key
from opencore.document.variables import BINDABLE, STYLE_TYPES, Resolver, is_alias

__all__ = [
    "BINDABLE",
    "CORNERS",
    "DEFAULTS",
    "FONT_WEIGHTS",
    "GLYPH",
    "PROPERTIES",
    "SIDES",
    "STYLE_NAMES",
    "STYLE_TYPES",
    "Blobs",
    "Change",
    "DeferredRows",
    "Document",
    "Edit",
    "Invalidates",
    "Place",
    "Property",
    "Props",
    "Record",
    "RecordSource",
    "Resolver",
    "Row",
    "blank_rows",
    "changed_font",
    "check_expansion",
    "css_slug",
    "current_page",
    "decorated_ranges",
    "first_free_prefix",
    "font_weight",
    "inherited_props",
    "interactions",
    "is_alias",
    "is_unread",
    "kinds",
    "lineage",
    "make_room",
    "name_from_css",
    "node_types",
    "normalize_id",
    "overlay",
    "pages",
    "parse_color",
    "parse_style",
    "problems",
    "rebase",
    "references",
    "relinked",
    "rescaled",
    "solid_paint",
    "source_path",
    "standing_text",
    "structure_problems",
    "structures",
    "style_name",
    "text_key",
    "to_hex",
    "top_right",
    "value_in_mode",
    "value_of",
]
