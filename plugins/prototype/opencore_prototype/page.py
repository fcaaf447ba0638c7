"""The one HTML file that holds a flow and its player."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from opencore import FigmaAPI, Node
from opencore.document import to_hex
from opencore_prototype.parts import Parts

_SCRIPTS = ("transitions.js", "parts.js", "variants.js", "triggers.js", "stage.js", "main.js")


def _asset(name: str) -> str:
    return (files("opencore_prototype") / "player" / name).read_text(encoding="utf-8")


def prototype_page(title: str, screens: Sequence[Node], with_notes: bool) -> bytes:
    figma, page = screens[0].figma, screens[0].page
    assert page is not None
    # Variants are drawn by swapping them in, so the work is done on a copy.
    scratch = figma.document.copy()
    scratch.budget, scratch.warnings = figma.document.budget, figma.document.warnings
    parts, built = Parts(FigmaAPI(scratch, figma.ctx), with_notes), []
    with scratch.savepoint():
        for done, screen in enumerate(screens):
            figma.ctx.progress(done, len(screens), screen.name)
            built.append(parts.screen(screen.id))
    ground = next((each for each in page.prototype_backgrounds if each["type"] == "SOLID"), None)
    model = {
        "title": title,
        "background": ground and to_hex(ground["color"] | {"a": 1}),
        "screens": built,
        "pictures": parts.pictures.drawings,
        "images": list(parts.pictures.images),
        "remarks": list(parts.remarks),
    }
    for remark in parts.remarks:
        figma.document.warn(remark)
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    data = json.dumps(model, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src blob: data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{_asset("player.css")}</style>
</head>
<body>
{_asset("body.html")}
<script type="application/json" id="model">{data}</script>
<script>{script}</script>
</body>
</html>
""".encode()
