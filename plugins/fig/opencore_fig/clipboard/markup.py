"""The HTML around a copied canvas."""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from html import unescape

from opencore.errors import FileError


def damaged() -> FileError:
    return FileError(
        "Figma's data in this HTML is damaged, cut short, or not from a design file. Copy the layers in Figma again."
    )


def canvas_in(html: str) -> bytes:
    _, opening, rest = html.partition("(figma)")
    text, closing, _ = rest.partition("(/figma)")
    if not opening:
        raise FileError(
            "This holds no layers from Figma. Select some there and copy them (not as SVG, PNG or a link). "
            "For a web page, use import_html."
        )
    try:
        if closing:
            return b64decode("".join(unescape(text).split()), validate=True)
    except ValueError:
        raise damaged() from None
    raise damaged()


def html_of(canvas: bytes, file_key: str, paste_id: int) -> str:
    meta = json.dumps({"fileKey": file_key, "pasteID": paste_id, "dataType": "scene"}, separators=(",", ":"))
    return (
        '<meta charset="utf-8">'
        f'<span data-metadata="<!--(figmeta){b64encode(meta.encode()).decode()}(/figmeta)-->"></span>'
        f'<span data-buffer="<!--(figma){b64encode(canvas).decode()}(/figma)-->"></span>'
        '<span style="white-space:pre-wrap;"></span>'
    )
