"""Which of the project's components stands for each design component: a JSON file for each, or a template."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from opencore import FigmaAPI, FileError, ToolContext
from opencore.document import Record, value_of
from opencore.files import confine, read_text
from opencore_codegen.project import Project
from opencore_codegen.spelling import slug, unused
from opencore_codegen.tokens.names import name_of

COMPONENT_NAME = re.compile(r"[^\W\d][\w$]*(?:\.[\w$]+)*")
_HEADER = re.compile(r"^\s*//\s*(url|source|component)\s*=\s*(.*?)\s*$", re.MULTILINE)
_NODE_ID = re.compile(r"node-id=(\d+)[-:](\d+)")
_FIELDS = {"file": "file", "node_id": "nodeId", "name": "name", "key": "key", "label": "label"}
_FIELDS |= {"component_name": "componentName", "source": "source", "template": "template"}
_REQUIRED = ("nodeId", "label", "componentName", "source")
_LABELS = {".vue": "Vue", ".svelte": "Svelte", ".swift": "SwiftUI", ".kt": "Compose"}


@dataclass(frozen=True)
class Mapping:
    node_id: str
    label: str
    component_name: str
    source: str
    file: str = ""
    name: str = ""
    """Of the design component."""
    key: str = ""
    template: str = ""
    origin: str = ""
    """The file that holds the mapping, from the root."""

    def is_for(self, label: str) -> bool:
        return self.label.lower() == label.lower()


class Mappings:
    def __init__(self, ctx: ToolContext, project: Project) -> None:
        self._ctx, self._folder = ctx, confine(ctx.root, project.settings.mappings)
        path = ctx.path
        self._file = (
            "" if path is None else (path.relative_to(ctx.root) if path.is_relative_to(ctx.root) else path).as_posix()
        )
        self._stored = [self._read(each) for each in sorted(self._folder.glob("*.json"))]
        self._templates = [each for path in project.templates() if (each := self._read_template(path))]

    def __bool__(self) -> bool:
        return bool(self._stored or self._templates)

    def _shown(self, path: Path) -> str:
        return path.relative_to(self._ctx.root).as_posix()

    def _read(self, path: Path) -> Mapping:
        name = self._shown(path)
        try:
            data = json.loads(read_text(confine(self._ctx.root, path)))
        except ValueError as error:
            raise FileError(f"The Code Connect mapping {name} is not JSON: {error}. Mend it, or delete it.") from None
        is_sound = isinstance(data, dict) and all(isinstance(each, str) for each in data.values())
        if not is_sound or not set(_REQUIRED) <= data.keys() <= set(_FIELDS.values()):
            raise FileError(
                f"The Code Connect mapping {name} must have the strings {', '.join(_REQUIRED)}, "
                "and may have file, name, key and template."
            )
        if not COMPONENT_NAME.fullmatch(data["componentName"]) or not data["source"].strip():
            raise FileError(f"The Code Connect mapping {name} needs a source, and an identifier as its componentName.")
        return Mapping(**{field: data[key] for field, key in _FIELDS.items() if key in data}, origin=name)

    def _read_template(self, path: Path) -> Mapping | None:
        try:
            text = read_text(path)
        except FileError as error:
            self._ctx.warnings.append(str(error))
            return None
        header = dict(reversed(_HEADER.findall(text)))
        node, source = _NODE_ID.search(unquote(header.get("url", ""))), header.get("source", "")
        if not node and not header.get("component"):
            self._ctx.warnings.append(
                f"{self._shown(path)} is not used: a template begins with `// url=` and a node-id. "
                "`npx figma connect migrate` rewrites files that call figma.connect."
            )
            return None
        label = _LABELS.get(Path(source).suffix) or ("Vue" if ".vue" in text else "React")
        id = f"{node[1]}:{node[2]}" if node else ""
        return Mapping(id, label, header.get("component", ""), source, template=text, origin=self._shown(path))

    def of(self, figma: FigmaAPI, family: Record) -> list[Mapping]:
        """One for each label. A stored one comes before a template."""
        ids = {family.id, *(each.id for each in family.children if family.type == "COMPONENT_SET")}
        found = [each for each in self._stored if self._matches(each, family)]
        found += (each for each in self._templates if each.node_id in ids)
        # A library's component has another id here than in the template's address.
        is_foreign = [each for each in self._templates if not _is_component(figma.document.records.get(each.node_id))]
        found += (each for each in is_foreign if slug(each.component_name) == slug(name_of(family)))
        return list({each.label.lower(): each for each in reversed(found)}.values())

    def _matches(self, mapping: Mapping, family: Record) -> bool:
        """It outlasts a new name for either the file or the component, and follows a library's component by its key."""
        is_same = mapping.node_id == family.id and (
            mapping.file == self._file != "" or mapping.name in ("", name_of(family))
        )
        return is_same or (bool(mapping.key) and mapping.key == value_of(family.props, "key"))

    def store(
        self, figma: FigmaAPI, family: Record, label: str, component_name: str, source: str, template: str
    ) -> Mapping:
        earlier = next((each for each in self._stored if each.is_for(label) and self._matches(each, family)), None)
        taken = {Path(each.origin).stem.lower() for each in self._stored}
        path = self._folder / f"{unused(f'{slug(name_of(family))[:60]}.{slug(label)[:20]}', taken, '-')}.json"
        origin = earlier.origin if earlier else self._shown(path)
        mapping = Mapping(
            family.id,
            label,
            component_name,
            source,
            self._file,
            name_of(family),
            figma.wrap(family).key,
            template,
            origin,
        )
        data = {key: value for field, key in _FIELDS.items() if (value := getattr(mapping, field))}
        is_ours = earlier is not None
        self._ctx.write_file(
            origin, (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode(errors="replace"), overwrite=is_ours
        )
        self._stored = [*(each for each in self._stored if each is not earlier), mapping]
        return mapping


def _is_component(record: Record | None) -> bool:
    return record is not None and record.type in ("COMPONENT", "COMPONENT_SET")
