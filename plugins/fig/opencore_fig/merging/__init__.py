"""Merges what only the kept file holds. Records say nothing of it, so their merge would leave it as ours has it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from opencore.document import Blobs, Document, Row
from opencore.document.node_types import ROOT_ID
from opencore.errors import show
from opencore_fig import container, kiwi, names
from opencore_fig.merging.unmodelled import Path, is_foreign, unmodelled_values, with_value
from opencore_fig.raw import Raw, digest
from opencore_fig.reading import keep_files, originals, read_canvas
from opencore_fig.reading.original import Original, as_file_errors
from opencore_fig.writing import write_parts
from opencore_fig.writing.source import blank_original, edition_of, kept_in, original_of

Version = tuple[Mapping[str, Row], Blobs]
Changes = dict[Path, Any]
"""None for a value that was removed."""

_MOST_NAMED = 10
_NAN = float("nan")
"""Containers find an object equal to itself."""


def merge_kept(document: Document, base: Version, theirs: Version) -> list[tuple[str, str]]:
    """After the merge of the records. Returns the records and fields that both sides changed, which stay ours."""
    if _kept(base).get("canvas") == _kept(theirs).get("canvas"):
        return []
    old, own, new = _original(document, base), original_of(document), _original(document, theirs)
    taken: dict[str, Changes] = {}
    disputes, deleted = [], []
    with as_file_errors():
        for id in sorted(_possibly_changed(old, new)):
            mine, changes = _changes(old, own, id), _changes(old, new, id)
            record = next((each.index.record_id(id) for each in (new, old) if id in each.index.types), id)
            if record not in document.records:
                if id in old.index.types and any(each is not None for each in (mine | changes).values()):
                    deleted.append(f"{show(old.nodes[id].get('name', ''))} ({id})")
            elif changes or (id in new.nodes and id not in own.nodes and is_foreign(new.nodes[id])):
                fields = {path[0].field for path in changes if path in mine and [mine[path]] != [changes[path]]}
                disputes += [(record, field) for field in sorted(fields)]
                taken[id] = {path: value for path, value in changes.items() if path[0].field not in fields}
        if taken:
            _amend_kept(document, taken, new, _new_entries(base, theirs))
    if deleted:
        more = f" and {len(deleted) - _MOST_NAMED:,} more" if len(deleted) > _MOST_NAMED else ""
        document.warn(
            f"Deleted, though the other side had changed them in Figma: {', '.join(deleted[:_MOST_NAMED])}{more}."
        )
    return disputes


def _kept(version: Version) -> Raw:
    return kept_in(version[0][ROOT_ID].props)


def _original(document: Document, version: Version) -> Original:
    key = str(_kept(version).get("canvas"))
    if (canvas := version[1].get(key)) is None:
        return blank_original(document)
    return originals.get((key, names.EDITION)) or read_canvas(canvas, key, document.limits)


def _new_entries(base: Version, theirs: Version) -> dict[str, bytes]:
    old, new = (_kept(each).get("entries", {}) for each in (base, theirs))
    return {name: data for name, key in new.items() if name not in old and (data := theirs[1].get(key))}


def _possibly_changed(old: Original, new: Original) -> Iterable[str]:
    """Equal bytes mean the same only by one schema, and with the same blobs. Our own saves only add or empty blobs."""
    has_blobs = all(after in (before, b"") for before, after in zip(old.index.blobs, new.index.blobs, strict=False))
    return new.nodes.unlike(old.nodes) if has_blobs and new.schema.extends(old.schema) else {*old.nodes, *new.nodes}


def _changes(old: Original, new: Original, id: str) -> Changes:
    """Within a paint or a line of text, a value that is gone went with an edit of the record, and does not count."""
    if id not in new.nodes:
        return {}
    before, after = (
        {
            path: _portable(path[-1].field, value, each)
            for path, value in unmodelled_values(each.nodes.get(id, {})).items()
        }
        for each in (old, new)
    )
    removed = (path for path in before if path not in after and not any(step.is_modelled for step in path))
    return dict.fromkeys(removed) | {path: value for path, value in after.items() if [before.get(path)] != [value]}


def _portable(field: str, value: Any, original: Original) -> Any:
    """With the bytes of blobs in place of their numbers, which differ between files."""
    return _with_blobs(field, value, int, original.index.blob)


def _with_blobs(name: str, value: Any, type: type, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {field: _with_blobs(field, each, type, convert) for field, each in value.items()}
    if isinstance(value, list | kiwi.Skipped):
        return [_with_blobs(name, each, type, convert) for each in value]
    return convert(value) if name.endswith("Blob") and isinstance(value, type) else value if value == value else _NAN


def _amend_kept(document: Document, taken: dict[str, Changes], theirs: Original, entries: dict[str, bytes]) -> None:
    """The file as it would be saved now, with their changes, takes the place of the kept one."""
    warnings = dict(document.warnings)
    archive = write_parts(document)
    document.warnings = warnings  # Saving gives those again that still hold.
    saved = read_canvas(archive.canvas, digest(archive.canvas), document.limits, edition_of(document))
    blobs, nodes = list(saved.index.blobs), {}

    def add_blob(data: bytes) -> int:
        blobs.append(data)
        return len(blobs) - 1

    for id in filter(saved.nodes.__contains__, taken):
        node, source = saved.nodes[id], theirs.nodes[id]
        if is_foreign(source) and not is_foreign(node):  # It is new, and could only be saved as its outline.
            whole = _with_blobs("", _portable("", source, theirs), bytes, add_blob)
            node = whole | {"parentIndex": node["parentIndex"]}
        else:
            for path, value in taken[id].items():
                node = with_value(node, path, _with_blobs(path[-1].field, value, bytes, add_blob), source)
        nodes[id] = node
    schema = saved.schema.extended(theirs.schema)
    fields = {"nodeChanges": saved.nodes.spliced(nodes), "blobs": [{"bytes": each} for each in blobs]}
    message = kiwi.encode(schema, saved.nodes.fields | fields)
    canvas = container.write_canvas(replace(saved.canvas, schema=schema.to_bytes(), message=message))
    needed = {name: data for name, data in entries.items() if _is_needed(name, message)}
    kept = keep_files(
        document.blobs, container.Archive(canvas, needed | archive.entries), digest(canvas), saved.index.edition
    )
    document.set(document.root, {"foreign": document.root.props.get("foreign", {}) | {names.FORMAT: kept}})


def _is_needed(entry: str, message: bytes) -> bool:
    image = container.IMAGE_ENTRY.fullmatch(entry)
    return image is None or bytes.fromhex(image[1]) in message
