"""Rebuilds the fonts plugin's catalogue from the npm package google-font-metadata.

npm pack google-font-metadata
python scripts/build_fonts.py google-font-metadata-VERSION.tgz
"""

from __future__ import annotations

import json
import sys
import tarfile
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1] / "plugins" / "fonts" / "opencore_fonts"
LICENCES = {"SIL": "OFL-1.1", "Apache": "Apache-2.0", "Ubuntu": "Ubuntu-font-1.0"}
WANTED = ("/api-response.json", "/icons-response.json", "/variable-response.json", "/licenses.json", "/package.json")


def row(font: dict[str, Any], axes: dict[str, Any], licence: str) -> list[Any]:
    """Family, category, weights (with `i` for italics), scripts, axis ranges and licence."""
    variants = [
        {"regular": "400", "italic": "400i"}.get(each, each.replace("italic", "i")) for each in font["variants"]
    ]
    ranges = {tag: [json.loads(axis[end]) for end in ("min", "max")] for tag, axis in axes.items() if tag != "ital"}
    return [font["family"], font["category"], " ".join(variants), " ".join(font["subsets"]), ranges, licence]


def main(archive: str) -> None:
    with tarfile.open(archive) as tar:
        files = {
            member.name.rpartition("/")[2]: file.read().decode()
            for member in tar
            if (member.name.endswith(WANTED) or "/LICEN" in member.name) and (file := tar.extractfile(member))
        }
    data = {name.removesuffix(".json"): json.loads(text) for name, text in files.items() if name.endswith(".json")}
    axes = {each["family"]: each["axes"] for each in data["variable-response"]}
    # The other styles of Material Icons have no package.
    symbols = [each for each in data["icons-response"] if not each["family"].startswith("Material Icons ")]
    rows = []
    for font in sorted([*data["api-response"], *symbols], key=lambda font: font["family"]):
        terms = data["licenses"].get(font["family"].lower().replace(" ", "-"))
        licence = LICENCES[terms["license"]["type"].split()[0]] if terms else ""
        rows.append(
            json.dumps(row(font, font.get("axes") or axes.get(font["family"], {}), licence), separators=(",", ":"))
        )
    version = data["package"]["version"]
    text = f'{{"version":"{version}","families":[\n' + ",\n".join(rows) + "\n]}\n"
    (PACKAGE / "catalogue.json").write_text(text, encoding="utf-8", newline="\n")
    terms = next(text for name, text in files.items() if name.startswith("LICEN"))
    (PACKAGE / "LICENSE.google-font-metadata").write_text(terms, encoding="utf-8", newline="\n")
    print(f"google-font-metadata {version}: {len(rows)} families")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
