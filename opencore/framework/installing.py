"""Says which of our plugins gives something that is absent, and how to install it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

MAIN_DISTRIBUTION = "opencore-design"


def catalogue() -> dict[str, dict[str, Any]]:
    """Our own plugins, installed or not, with the names that each gives."""
    return dict(json.loads(Path(__file__).with_name("catalogue.json").read_bytes()))


def install_advice(kind: str, name: str, loaded: Mapping[str, list[str]], *, has_allow_list: bool) -> str:
    """`loaded` has the problems of each installed plugin that the settings allow."""
    for plugin, gives in catalogue().items():
        if name not in gives.get(kind, ()):
            continue
        if plugin in loaded:
            return f"The {plugin} plugin gives it, but: {'; '.join(loaded[plugin]) or 'the settings turn it off'}."
        listed = " Also add it to the allow-list, OPENCORE_PLUGINS." if has_allow_list else ""
        if gives.get("builtin"):
            return f"It comes with the built-in {plugin} plugin.{listed.replace('Also add', 'Add')}"
        return (
            f'Install the {plugin} plugin: pip install "./plugins/{plugin}" in a clone of OpenCore, '
            f'or pip install "git+REPOSITORY_URL#subdirectory=plugins/{plugin}".{listed}'
        )
    return ""
