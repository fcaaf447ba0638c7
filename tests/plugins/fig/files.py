"""Looks into .fig files, builds them by hand, and compares documents by what they mean."""

from math import isclose

from opencore import Limits
from opencore.document import PROPERTIES, problems, value_of
from opencore.document.node_types import SCENE
from opencore_fig import container, kiwi
from opencore_fig.names import KEEPER_ID
from opencore_fig.raw import guid_of, id_of
from opencore_fig.writing.source import own_schema

LIMIT = Limits().inflated_bytes
IN_BOX = {"x", "y", "width", "height", "constraintBase", "networkSize"}
BOOKKEEPING = {"foreign", "storedText", "storedBoxes", "storedValues", "overridesByPath", "textRuns"}
RANGED = [name for name, each in PROPERTIES.items() if each.ranged]
FUTURE = own_schema().extended(
    kiwi.Schema.from_text("""
        message NodeChange { sparkle:Sparkle=900 }
        message Sparkle { amount:float patternBlob:uint }
        message Paint { altText:string=33 }
        enum NodeType { HOLOGRAM=99 }
        enum EffectType { SHIMMER=80 }
    """)
)
SPARKLE = {"amount": float("inf"), "patternBlob": 0}
SHIMMER = {"type": "SHIMMER", "radius": 3.0}
SECRET = {"pluginID": "42", "key": "k", "value": "v"}


def canvas_of(path):
    return container.read_canvas(container.read_archive(path.read_bytes(), LIMIT).canvas, LIMIT)


def entries_of(path):
    return container.read_archive(path.read_bytes(), LIMIT).entries


def message_of(path):
    canvas = canvas_of(path)
    return kiwi.decode(kiwi.Schema.from_bytes(canvas.schema), canvas.message)


def nodes_of(path):
    return {id_of(node["guid"]): node for node in message_of(path)["nodeChanges"]}


def differing(first, second):
    """The ids of the stored nodes that differ. They are compared as text, since NaN differs from itself."""
    old, new = nodes_of(first), nodes_of(second)
    return {id for id in old.keys() | new.keys() if repr(old.get(id)) != repr(new.get(id))}


def node(id, type, parent="0:1", position="!", box=(0, 0, 100, 100), **fields):
    x, y, width, height = box
    return {
        "guid": guid_of(id),
        "parentIndex": {"guid": guid_of(parent), "position": position},
        "type": type,
        "name": id,
        "size": {"x": width, "y": height},
        "transform": {"m00": 1, "m01": 0, "m02": x, "m10": 0, "m11": 1, "m12": y},
        **fields,
    }


HIDDEN = node("0:2", "CANVAS", "0:0", "~", internalOnly=True)


def instance(id, of, parent="0:1", overrides=(), **fields):
    return node(
        id, "INSTANCE", parent, symbolData={"symbolID": guid_of(of), "symbolOverrides": list(overrides)}, **fields
    )


def text(id, parent, characters, **fields):
    return node(id, "TEXT", parent, textData={"characters": characters}, **fields)


def path_to(*ids):
    return {"guids": [guid_of(id) for id in ids]}


def solid(r, g, b, **fields):
    return {"type": "SOLID", "color": {"r": r, "g": g, "b": b, "a": 1}, **fields}


def fig_bytes(nodes, *, blobs=(), schema=None, version=101, entries=None, zstd=False):
    """A file with one page, 0:1, and these nodes. It is a bare canvas unless it has entries."""
    schema = schema or own_schema()
    head = [{"guid": guid_of("0:0"), "type": "DOCUMENT"}, node("0:1", "CANVAS", "0:0")]
    message = {"nodeChanges": [*head, *nodes], "blobs": [{"bytes": each} for each in blobs]}
    canvas = container.Canvas(version, schema.to_bytes(), kiwi.encode(schema, message), zstd=zstd)
    data = container.write_canvas(canvas)
    return data if entries is None else container.write_archive(container.Archive(data, entries))


def reopened(session, name="saved.fig"):
    session.save_as(name)
    return session.workspace.open(name)


def as_figma_reads(session):
    """The saved design without what we keep beside Figma's fields."""
    path = reopened(session, "with-notes.fig").path
    canvas, message = canvas_of(path), message_of(path)
    message["nodeChanges"] = [
        each | {"pluginData": [entry for entry in each.get("pluginData", ()) if entry["pluginID"] != KEEPER_ID]}
        for each in message["nodeChanges"]
    ]
    canvas.message = kiwi.encode(kiwi.Schema.from_bytes(canvas.schema).extended(own_schema()), message)
    canvas.schema = kiwi.Schema.from_bytes(canvas.schema).extended(own_schema()).to_bytes()
    bare = path.with_stem("without-notes")
    bare.write_bytes(container.write_archive(container.Archive(container.write_canvas(canvas), entries_of(path))))
    return session.workspace.open(bare)


def meaning(document):
    """Every layer and asset by id: its place, its box and the values in effect."""
    found = {}
    for record in (*document.walk(document.root), *document.assets.subtree()):
        values = document.values(record)
        facts = {
            name: value_of(values, name)
            for name, each in PROPERTIES.items()
            if record.type in each.types and name not in IN_BOX | BOOKKEEPING
        }
        if record.type == "TEXT":
            facts |= _by_character(values)
        if record.type == "PAGE" and values.get("internal") and not record.children:
            continue
        if record.type not in ("DOCUMENT", "ASSETS"):
            facts["children"] = [child.id for child in document.children(record)]
        if record.type == "INSTANCE" and record.source is None:
            overrides = record.props.get("overridesByPath", {})
            facts["overridden"] = {path: sorted(layer) for path, layer in overrides.items() if layer}
            facts["own"] = sorted(record.props.keys() - BOOKKEEPING - {"x", "y", "constraintBase"})
        found[record.id] = facts | {"type": record.type, "box": document.box(record) if record.type in SCENE else None}
    return found


def _by_character(values):
    styles = [values] * max(1, len(values.get("characters", "")))
    for run in values.get("textRuns", ()):
        styles[run["start"] : run["end"]] = [values | run] * (run["end"] - run["start"])
    names = [name for name in RANGED if not name.endswith("StyleId")]
    return {name: [value_of(style, name) for style in styles] for name in names}


def alike(first, second):
    """Equal, as far as 32-bit floats can be."""
    if first == second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(alike(value, second[key]) for key, value in first.items())
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(alike, first, second))
    are_numbers = isinstance(first, int | float) and isinstance(second, int | float)
    return are_numbers and isclose(first, second, rel_tol=1e-5, abs_tol=1e-3)


def assert_same_design(first, second):
    with first.read() as one, second.read() as other:
        assert list(problems(other.document)) == []
        want, have = meaning(one.document), meaning(other.document)
    assert have.keys() == want.keys()
    faults = [
        f"{name} of the {facts['type']} {id} is {have[id].get(name)}, not {value}"
        for id, facts in want.items()
        if facts != have[id]
        for name, value in facts.items()
        if not alike(value, have[id].get(name))
    ]
    assert not faults, f"{len(faults)} differences:\n" + "\n".join(each[:600] for each in faults[:8])
