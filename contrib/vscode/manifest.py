"""Writes the tools into the extension's package.json: `python -m contrib.vscode.manifest`."""

import json
from contextlib import closing
from pathlib import Path

from opencore import Registry, Settings
from opencore_lm.manifest import manifest

PACKAGE = Path(__file__).with_name("package.json")


def package_json(registry: Registry) -> str:
    package = json.loads(PACKAGE.read_text(encoding="utf-8"))
    # A manifest is fixed when the extension is built, so other tools and plugins' are found by searching.
    package["contributes"] |= manifest(registry, ["find_tools", "call_tool"])
    return json.dumps(package, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    with closing(Registry(Settings())) as registry:
        PACKAGE.write_text(package_json(registry), encoding="utf-8", newline="\n")
