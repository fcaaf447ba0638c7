"""What leaves the studio, or is read out of the design by another plugin's tool: files, code, findings and notes."""

from __future__ import annotations

import re
from base64 import b64encode
from io import BytesIO
from typing import Annotated, Any, Literal
from zipfile import ZipFile

from pydantic import Field

from opencore import Session, ToolError
from opencore.document.node_types import SCENE
from opencore.protocols import CSS
from opencore_studio import clipboard, cutting, wording
from opencore_studio.edits.placing import sizing_of
from opencore_studio.view import JSON

_TOOLS = {
    "react": "get_design_context",
    "html": "export_html",
    "jsx": "get_jsx",
    "lint": "lint",
    "notes": "list_notes",
    "prototype": "export_prototype",
    "figma": clipboard.EXPORT,
}
_MOST_ROWS = 200
_LONGEST_NAME = 60

Ids = Annotated[list[str], Field(min_length=1)]


def features(session: Session) -> list[str]:
    """What the installed plugins make possible. The page shows nothing of the rest."""
    registry = session.registry
    return [name for name, tool in _TOOLS.items() if tool in registry.tools] + ["css"] * (CSS in registry.services)


class Handoff:
    def __init__(self, session: Session, actor: str | None) -> None:
        self._session, self._actor = session, actor
        self.played = ""
        """The page of the prototype that was last asked for."""

    def _call(self, feature: str, **arguments: Any) -> Any:
        """A dry run, since some would write pictures and fonts into the project."""
        return self._session.call(_TOOLS[feature], arguments, actor=self._actor, dry_run=True).value

    def export(self, ids: Ids, format: str, scale: Annotated[float, Field(gt=0, le=16)]) -> JSON:
        """A file for each layer. Several come as one archive."""
        extension = self._session.registry.require("renderers", format).extensions[0]
        suffix = (f"@{scale:g}x" if scale != 1 else "") + extension
        files: dict[str, bytes] = {}
        with self._session.read(actor=self._actor) as figma:
            for node in (figma.node(id) for id in ids):
                files[_free_name(node.name, suffix, files)] = figma.export([node], format, scale=scale).data
        if len(files) == 1:
            return _file(*files.popitem())
        with ZipFile(packed := BytesIO(), "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return _file(f"{self._session.path.stem if self._session.path else 'Layers'}.zip", packed.getvalue())

    def copy(self, ids: Ids, cut: bool = False) -> JSON:
        with self._session.read(actor=self._actor) as figma:
            nodes = figma.in_stacking_order([figma.node(id, SCENE) for id in ids], "copy")
            mark = clipboard.Mark.of(nodes, [sizing_of(node) if node.in_flow else [] for node in nodes])
            text = "\n".join(node.characters if node.kind == "TEXT" else node.name for node in nodes)
            if cut:
                cutting.remember(self._session, mark, nodes)
        html = self._call("figma", ids=ids)["html"] if "figma" in features(self._session) else ""
        html = re.sub('<span style="[^"]*"', "<span", html)  # The browser parses it, under the page's policy.
        return {"html": html + mark.html(), "text": text}

    def code(self, id: str, language: Literal["react", "html", "css", "jsx"]) -> str:
        if language == "css":
            with self._session.read(actor=self._actor) as figma:
                return "".join(f"{name}: {value};\n" for name, value in figma.node(id).get_css().items())
        if language == "react":
            return str(self._call("react", nodeId=id, excludeScreenshot=True, forceCode=True))
        return str(self._call(language, id=id)[language])

    def findings(self, ids: Ids) -> JSON:
        reports = [self._call("lint", id=id, limit=_MOST_ROWS) for id in ids]
        found = [each for report in reports for each in report["findings"]][:_MOST_ROWS]
        with self._session.read(actor=self._actor) as figma:
            rows = [each | {key: wording.plain(each[key], figma) for key in ("message", "fix")} for each in found]
        return {"rows": rows, "count": sum(sum(report["counts"].values()) for report in reports)}

    def notes(self, page: str) -> list[JSON]:
        return list(self._call("notes", id=page, status="all", limit=_MOST_ROWS)["notes"])

    def prototype(self, page: str, start: str | None) -> JSON:
        """From the screen that a layer is in, or else from the start of the page's flow, or its first frame."""
        with self._session.read(actor=self._actor) as figma:
            root = figma.node(page, ["PAGE"])
            screen = figma.node(start).get_top_level_frame() if start else None
            frames = [each for each in root.descendants() if each.kind == "FRAME"]
            is_linked = root.value("flowStartingPoints") or any(each.value("reactions") for each in root.descendants())
            if not (screen or frames):
                raise ToolError("There is nothing to play on this page. Draw a frame first.")
            flow = screen.id if screen else None if is_linked else frames[0].id
        made = self._call("prototype", flow=flow)
        self.played = str(made["html"])
        return _file(_free_name(made["flow"], ".html", {}), self.played.encode()) | {"flow": made["flow"]}


def _file(name: str, data: bytes) -> JSON:
    return {"name": name, "base64": b64encode(data).decode()}


def _free_name(name: str, suffix: str, taken: dict[str, bytes]) -> str:
    stem = re.sub(r'[\x00-\x1f\\/:*?"<>|]+', "-", name)[:_LONGEST_NAME].strip(" .-") or "Layer"
    folded = {each.casefold() for each in taken}
    names = (f"{stem}{f' {number}' * (number > 1)}{suffix}" for number in range(1, len(taken) + 2))
    return next(each for each in names if each.casefold() not in folded)
