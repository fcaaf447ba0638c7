"""Rebuilds the icons plugin's data from Lucide's npm package, or from Iconify's list of sets.

npm pack lucide-static @iconify/collections
python scripts/build_icons.py lucide-static-VERSION.tgz
python scripts/build_icons.py iconify-collections-VERSION.tgz
"""

from __future__ import annotations

import json
import re
import sys
import tarfile
from pathlib import Path, PurePosixPath

PACKAGE = Path(__file__).parents[1] / "plugins" / "icons" / "opencore_icons"


def drawing(svg: str) -> str:
    """What is inside the svg element, whose own attributes are the same for every icon."""
    inside = svg[svg.index(">", svg.index("<svg")) + 1 : svg.rindex("</svg>")]
    return re.sub(r"\s*(<|/>)\s*", r"\1", inside).replace('"', "'")


def main(archive: str) -> None:
    with tarfile.open(archive) as tar:
        files = {
            member.name.removeprefix("package/"): file.read().decode()
            for member in tar
            if member.name.endswith((".svg", ".json", "LICENSE")) and (file := tar.extractfile(member))
        }
    (write_sets if "collections.json" in files else write_lucide)(files)


def write_sets(files: dict[str, str]) -> None:
    sets, version = json.loads(files["collections.json"]), json.loads(files["package.json"])["version"]
    rows = [
        json.dumps([prefix, info["name"], info["license"]["spdx"], info["author"]["name"]], separators=(",", ":"))
        for prefix, info in sorted(sets.items())
    ]
    text = f'{{"version":"{version}","sets":[\n' + ",\n".join(rows) + "\n]}\n"
    (PACKAGE / "sets.json").write_text(text, encoding="utf-8", newline="\n")
    print(f"@iconify/collections {version}: {len(rows)} sets")


def write_lucide(files: dict[str, str]) -> None:
    drawings = {PurePosixPath(name).stem: drawing(text) for name, text in files.items() if name.startswith("icons/")}
    tags = json.loads(files["tags.json"])
    # The package has a file for each former name too, with the same drawing and no tags.
    current = {drawings[name]: name for name in sorted(tags)}
    aliases: dict[str, list[str]] = {name: [] for name in tags}
    for name in sorted(drawings.keys() - tags.keys()):
        aliases[current[drawings[name]]].append(name)
    rows = [
        json.dumps([name, aliases[name], tags[name], drawings[name]], separators=(",", ":")) for name in sorted(tags)
    ]
    version = json.loads(files["package.json"])["version"]
    text = f'{{"version":"{version}","icons":[\n' + ",\n".join(rows) + "\n]}\n"
    (PACKAGE / "lucide.json").write_text(text, encoding="utf-8", newline="\n")
    (PACKAGE / "LICENSE.lucide").write_text(files["LICENSE"], encoding="utf-8", newline="\n")
    print(f"Lucide {version}: {len(tags)} icons and {len(drawings) - len(tags)} aliases")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
