"""Plain geometry: transforms, boxes and paths. Nothing here knows of documents."""

from opencore.geometry.curves import piece, point_at
from opencore.geometry.matrix import (
    IDENTITY,
    Box,
    Matrix,
    apply,
    from_rows,
    intersection,
    invert,
    multiply,
    rotation,
    scaling,
    to_rows,
    transform_box,
    translation,
    union,
)
from opencore.geometry.network import fit_network, to_network, to_vector_paths, transform_network
from opencore.geometry.packed_network import is_packed_network, pack_network, unpack_network
from opencore.geometry.path import Command, Path, format_number
from opencore.geometry.shapes import ellipse, fit_radii, polygon, rectangle, star
from opencore.geometry.svg_path import parse_path

__all__ = [
    "IDENTITY",
    "Box",
    "Command",
    "Matrix",
    "Path",
    "apply",
    "ellipse",
    "fit_network",
    "fit_radii",
    "format_number",
    "from_rows",
    "intersection",
    "invert",
    "is_packed_network",
    "multiply",
    "pack_network",
    "parse_path",
    "piece",
    "point_at",
    "polygon",
    "rectangle",
    "rotation",
    "scaling",
    "star",
    "to_network",
    "to_rows",
    "to_vector_paths",
    "transform_box",
    "transform_network",
    "translation",
    "union",
    "unpack_network",
]
