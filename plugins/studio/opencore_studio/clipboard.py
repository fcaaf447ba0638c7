"""What goes on the clipboard: Figma's own HTML where its plugin is installed, and a mark that names the originals.

While those stand unchanged they are duplicated, which loses nothing. Otherwise Figma's form is read.
"""

from __future__ import annotations

import re
from hashlib import sha256

from opencore import FigmaAPI, Node

IMPORT, EXPORT = "import_figma_clipboard", "export_figma_clipboard"

_MARK = re.compile(r'data-opencore="(\w+) ([^"]*)"')


def mark(nodes: list[Node]) -> str:
    return f'<span data-opencore="{_fingerprint(nodes)} {" ".join(node.id for node in nodes)}"></span>'


def is_ours(html: str) -> bool:
    return bool(_MARK.search(html))


def is_figmas(html: str) -> bool:
    return "(figma)" in html and "data-buffer" in html


def originals(figma: FigmaAPI, html: str) -> list[Node]:
    if not (found := _MARK.search(html)):
        return []
    nodes = [node for node in map(figma.get_node_by_id, found[2].split()) if node]
    return nodes if _fingerprint(nodes) == found[1] else []


def _fingerprint(nodes: list[Node]) -> str:
    """Of what the layers are, wherever in their parents they stand."""
    digest = sha256()
    for node in nodes:
        for record in node.record.subtree():
            digest.update(repr((record.id, record.type, sorted(record.props.items()))).encode())
    return digest.hexdigest()[:32]
