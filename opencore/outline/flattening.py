"""Turns nodes into the properties of one vector that looks like them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opencore.document import SIDES, Document, Props, Record, value_of
from opencore.document.node_types import BOXES, GROUPS, PAINTED
from opencore.geometry import (
    Box,
    Matrix,
    Path,
    fit_network,
    from_rows,
    intersection,
    invert,
    multiply,
    to_network,
    to_rows,
    transform_box,
    transform_network,
)
from opencore.geometry.curves import path_of
from opencore.geometry.network import Network
from opencore.outline.outliner import Outliner, has_visible, line_trail, network_scale
from opencore.outline.strokes import STROKE_SETTINGS


class _Layer(NamedTuple):
    record: Record
    values: Props
    matrix: Matrix
    opacity: float


def network_of(document: Document, record: Record) -> Network:
    """A vector's network at its present size, or the edge of any other shape as one."""
    outliner, values = Outliner(document), document.values(record)
    _, _, width, height = document.box(record)
    if record.type == "VECTOR" or "network" in values:
        across, down = network_scale(values, width, height)
        return transform_network(value_of(values, "network"), (across, 0, 0, down, 0, 0))
    if record.type == "LINE":
        return to_network([path_of([line_trail(values, width).contour])], filled=False)
    return _joined([_painted(region.path, region.paints) for region in outliner.regions(record)])


def vector_props(network: Network) -> Props:
    """The properties that put a vector exactly around a network given in its parent's coordinates."""
    network, (x, y, width, height) = fit_network(network)
    return {"network": network, "networkSize": [width, height], "x": x, "y": y, "width": width, "height": height}


def outlined_stroke(document: Document, record: Record, matrix: Matrix) -> Props | None:
    """A vector whose fill is the node's stroke. `matrix` leads from the node to the vector's parent."""
    values, outliner = document.values(record), Outliner(document)
    outline = outliner.stroke(record) if values.get("strokes") else Path()
    if not outline.commands:
        return None
    props = vector_props(to_network([outliner.paths.combine("UNION", [outline]).transformed(matrix)]))
    fills = _moved_paints(document, _Layer(record, values, matrix, 1), values["strokes"], _box(props))
    style = values.get("strokeStyleId") if fills == values["strokes"] else None
    return props | {"fills": fills} | ({"fillStyleId": style} if style else {})


def flattened(document: Document, root: Record, matrix: Matrix) -> Props | None:
    """One vector for all that `root` shows, or None where it shows nothing.

    Each region keeps its fills. A stroke that all layers share and none hides stays a stroke; others become regions.
    """
    layers = list(_layers(document, root, matrix, 1))
    keeps_stroke = bool(layers) and all(_same_stroke(layer, layers[0]) for layer in layers)
    keeps_stroke = keeps_stroke and not _covers_a_stroke(document, layers)
    parts = [(layer, part) for layer in layers for part in _parts(document, layer, keeps_stroke)]
    if not any(part["segments"] for _, part in parts):
        return None
    box = fit_network(_joined([part for _, part in parts]))[1]
    top = layers[-1]
    fills = _moved_paints(document, top, value_of(top.values, "fills"), box)
    for layer, part in parts:
        regions = []
        for region in part["regions"]:
            own = _moved_paints(document, layer, region.get("fills", value_of(layer.values, "fills")), box)
            plain = {"windingRule": region["windingRule"], "loops": region["loops"]}
            regions.append(plain if own == fills else plain | {"fills": own})
        part["regions"] = regions
    props = vector_props(_joined([part for _, part in parts])) | {"fills": fills}
    if keeps_stroke:
        props |= _stroke_of(top) | {"strokes": _moved_paints(document, top, value_of(top.values, "strokes"), box)}
        if top.record.type == "VECTOR" and "cornerSmoothing" in top.values:
            props["cornerSmoothing"] = top.values["cornerSmoothing"]
    for paints, style in (("fills", "fillStyleId"), ("strokes", "strokeStyleId")):
        if top.values.get(style) and props.get(paints) == top.values.get(paints):
            props[style] = top.values[style]
    return props


def _layers(document: Document, record: Record, matrix: Matrix, opacity: float) -> Iterator[_Layer]:
    """What draws in and below `record`, back to front."""
    values = document.values(record)
    children = [] if record.type == "BOOLEAN_OPERATION" else document.children(record)
    is_painted = has_visible(value_of(values, "fills")) or has_visible(value_of(values, "strokes"))
    if record.type in PAINTED and (is_painted or not children):
        yield _Layer(record, values, matrix, opacity)
    for child in children:
        own, place = document.values(child), document.transform(child)
        if not value_of(own, "visible"):
            continue
        lost = [name for name in ("effects", "isMask") if own.get(name)]
        lost += ["blendMode"] * (value_of(own, "blendMode") not in ("NORMAL", "PASS_THROUGH"))
        if lost:
            document.warn(f"Flattening dropped {' and '.join(lost)} of {child.id}: a vector's regions have none.")
        yield from _layers(document, child, multiply(matrix, place), opacity * value_of(own, "opacity"))
    if children and record.type not in GROUPS and values.get("clipsContent") and _overflows(document, record):
        document.warn(f"Flattening no longer clips the content of {record.id}. Intersect it with a shape first.")


def _overflows(document: Document, frame: Record) -> bool:
    _, _, width, height = document.box(frame)
    boxes = (transform_box(document.transform(each), (0, 0, *document.box(each)[2:])) for each in frame.children)
    return any(min(x, y, width - x - across, height - y - down) < -0.01 for x, y, across, down in boxes)


def _stroke_of(layer: _Layer) -> Props:
    settings = {name: value_of(layer.values, name) for name in STROKE_SETTINGS}
    return settings | ({"strokeWeight": value_of(layer.values, SIDES[0])} if layer.record.type in BOXES else {})


def _same_stroke(layer: _Layer, other: _Layer) -> bool:
    strokes = value_of(layer.values, "strokes")
    if strokes != value_of(other.values, "strokes"):
        return False
    uneven = layer.record.type in BOXES and len({value_of(layer.values, side) for side in SIDES}) > 1
    same = _stroke_of(layer) == _stroke_of(other) and layer.opacity == other.opacity
    return not strokes or (same and not uneven and layer.record.type != "TEXT")


def _covers_a_stroke(document: Document, layers: Sequence[_Layer]) -> bool:
    """Whether a fill may hide part of a lower layer's stroke, which one vector would draw on top."""
    if not has_visible(value_of(layers[0].values, "strokes")):
        return False
    boxes = [transform_box(layer.matrix, (0, 0, *document.box(layer.record)[2:])) for layer in layers]
    return any(
        intersection(boxes[index], lower)
        for index, layer in enumerate(layers)
        if has_visible(value_of(layer.values, "fills"))
        for lower in boxes[:index]
    )


def _parts(document: Document, layer: _Layer, keeps_stroke: bool) -> Iterator[Network]:
    """The layer's networks in the vector's parent. A region names its fills unless they are the layer's."""
    outliner, (record, values, matrix, _) = Outliner(document), layer
    if keeps_stroke and (record.type in ("VECTOR", "LINE") or "network" in values):
        network = transform_network(network_of(document, record), matrix)
        if radius := values.get("cornerRadius"):
            network["vertices"] = [{"cornerRadius": radius} | vertex for vertex in network["vertices"]]
        if record.type != "LINE":
            network["regions"] = outliner.graph(record).regions
        yield network
        return
    for path, paints in outliner.regions(record):
        if keeps_stroke or (values.get("fills") if paints is None else paints):
            yield _painted(path.transformed(matrix), paints)
    if not keeps_stroke and has_visible(value_of(values, "strokes")):
        yield _painted(outliner.stroke(record).transformed(matrix), values["strokes"])


def _painted(path: Path, paints: list[Props] | None) -> Network:
    network = to_network([path])
    if paints is not None:
        network["regions"] = [region | {"fills": paints} for region in network["regions"]]
    return network


def _joined(networks: Sequence[Network]) -> Network:
    whole: Network = {"vertices": [], "segments": [], "regions": []}
    for network in networks:
        vertex, segment = len(whole["vertices"]), len(whole["segments"])
        whole["vertices"] += network["vertices"]
        whole["segments"] += [
            each | {"start": each["start"] + vertex, "end": each["end"] + vertex} for each in network["segments"]
        ]
        whole["regions"] += [
            each | {"loops": [[index + segment for index in loop] for loop in each["loops"]]}
            for each in network["regions"]
        ]
    return whole


def _box(props: Props) -> Box:
    return (props["x"], props["y"], props["width"], props["height"])


def _moved_paints(document: Document, layer: _Layer, paints: list[Props], box: Box) -> list[Props]:
    """The layer's paints for a node with this box, so that gradients stay where they are."""
    _, _, width, height = document.box(layer.record)
    moved = []
    for paint in paints:
        if "gradientTransform" in paint and min(width, height, *box[2:]) > 1e-6:
            old = multiply(layer.matrix, (width, 0, 0, height, 0, 0))
            change = multiply(invert(old), (box[2], 0, 0, box[3], box[0], box[1]))
            paint = paint | {"gradientTransform": to_rows(multiply(from_rows(paint["gradientTransform"]), change))}
        elif paint["type"] == "IMAGE" and math.dist(layer.matrix[:4] + box[2:], (1, 0, 0, 1, width, height)) > 0.01:
            document.warn(f"The image in {layer.record.id} now fits the new vector's box. Check how it looks.")
        moved.append(paint if layer.opacity == 1 else paint | {"opacity": paint["opacity"] * layer.opacity})
    return moved
