"""Fills in the extras, whose plugins are on no package index.

From a clone or a git URL they point at the folders beside this file. A released wheel must hold no
build path, so with OPENCORE_RELEASE set they are plain names, to be found among the other wheels.
"""

import os
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Extras(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        folders = sorted(path.parent for path in Path(self.root).glob("plugins/*/pyproject.toml"))
        extras = {}
        for folder in folders:
            name = folder.name.replace("_", "-")
            source = f"=={metadata['version']}" if os.environ.get("OPENCORE_RELEASE") else f" @ {folder.as_uri()}"
            extras[name] = [f"opencore-{name}{source}"]
        # Before 23.3, pip tells figma_tools from figma-tools.
        as_folders = {name.replace("-", "_"): requirements for name, requirements in extras.items()}
        metadata["optional-dependencies"] = {**extras, **as_folders, "all": [each for (each,) in extras.values()]}
