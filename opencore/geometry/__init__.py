"""Plain geometry: transforms, boxes and paths. Nothing here knows of documents."""

from typing import TYPE_CHECKING

from opencore.lazy import lazy_names

if TYPE_CHECKING:
    from opencore.geometry.curves import piece as piece
    from opencore.geometry.curves import point_at as point_at
    from opencore.geometry.matrix import IDENTITY as IDENTITY
    from opencore.geometry.matrix import Box as Box
    from opencore.geometry.matrix import Matrix as Matrix
    from opencore.geometry.matrix import apply as apply
    from opencore.geometry.matrix import from_rows as from_rows
    from opencore.geometry.matrix import intersection as intersection
    from opencore.geometry.matrix import invert as invert
    from opencore.geometry.matrix import multiply as multiply
    from opencore.geometry.matrix import rotation as rotation
    from opencore.geometry.matrix import scaling as scaling
    from opencore.geometry.matrix import to_rows as to_rows
    from opencore.geometry.matrix import transform_box as transform_box
    from opencore.geometry.matrix import translation as translation
    from opencore.geometry.matrix import union as union
    from opencore.geometry.network import fit_network as fit_network
    from opencore.geometry.network import to_network as to_network
    from opencore.geometry.network import to_vector_paths as to_vector_paths
    from opencore.geometry.network import transform_network as transform_network
    from opencore.geometry.packed_network import is_packed_network as is_packed_network
    from opencore.geometry.packed_network import pack_network as pack_network
    from opencore.geometry.packed_network import unpack_network as unpack_network
    from opencore.geometry.path import Command as Command
    from opencore.geometry.path import Path as Path
    from opencore.geometry.path import format_number as format_number
    from opencore.geometry.shapes import ellipse as ellipse
    from opencore.geometry.shapes import fit_radii as fit_radii
    from opencore.geometry.shapes import polygon as polygon
    from opencore.geometry.shapes import rectangle as rectangle
    from opencore.geometry.shapes import star as star
    from opencore.geometry.svg_path import parse_path as parse_path

_MODULES = {
    "curves": "piece point_at",
    "matrix": "IDENTITY Box Matrix apply from_rows intersection invert multiply rotation scaling to_rows "
    "transform_box translation union",
    "network": "fit_network to_network to_vector_paths transform_network",
    "packed_network": "is_packed_network pack_network unpack_network",
    "path": "Command Path format_number",
    "shapes": "ellipse fit_radii polygon rectangle star",
    "svg_path": "parse_path",
}

if not TYPE_CHECKING:
    __all__, __getattr__ = lazy_names(__name__, _MODULES)
