"""`opencore diff --report`: a folder with pictures, a web page and the same in Markdown."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from opencore import FileError, Session
from opencore.document import Change
from opencore.errors import printable
from opencore.files import read_bytes, write_atomically
from opencore_builtin.cli import common, console
from opencore_builtin.cli.frames import changed_frames

_MARK = "<!-- Written by opencore diff -->"
_PAGES = ("index.html", "report.md")
_PICTURE = re.compile(r"frame-\d+-(?:before|after|difference)\.png")
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { margin: 2rem }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.1rem }
.sides { display: grid; grid-template-columns: repeat(3, minmax(0, max-content)); gap: 1rem }
figure { margin: 0 }
img { max-width: 100%; outline: 1px solid #8886 }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
"""


class _Section(NamedTuple):
    heading: str
    files: dict[str, str]
    """By caption."""


def write_report(before: Session, after: Session, change: Change, title: str, folder: Path) -> str:
    """Replaces an earlier report, and no other file. Returns a line that says what it wrote."""
    earlier = _earlier_pictures(folder)
    sections: list[_Section] = []
    files: dict[str, bytes] = {}
    before = before.workspace.adopt(before.snapshot())
    with before.read() as old, after.read() as new, console.progress("Drawing the frames"):
        for number, frame in enumerate(changed_frames(old, new, change), 1):
            names = {side: f"frame-{number}-{side}.png" for side in frame.pictures}
            files |= {names[side]: data for side, data in frame.pictures.items()}
            state = "" if len(names) > 1 else ", new" if "after" in names else ", gone"
            heading = printable(f"{frame.page} / {frame.name} ({frame.id}){state}")
            sections.append(_Section(heading, {side.capitalize(): name for side, name in names.items()}))
        console.warn(*(old.document.warnings | new.document.warnings))
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise FileError(f"{folder / name} is not from an earlier report. Choose another folder.")
    count = len(sections)
    summary = f"{console.counted(count, 'frame')} look{'s' * (count == 1)} different."
    lines = [printable(line) for line in common.change_lines(change)]
    pages = (write(printable(title), summary, sections, lines).encode() for write in (_html, _markdown))
    for name in earlier:
        (folder / name).unlink(missing_ok=True)
    for name, data in (*zip(_PAGES, pages, strict=True), *files.items()):
        write_atomically(folder / name, data)
    return f"{summary} Wrote {' and '.join(str(folder / name) for name in _PAGES)}"


def _earlier_pictures(folder: Path) -> set[str]:
    names = set()
    for path in (folder / name for name in _PAGES):
        if path.exists():
            if _MARK not in (text := read_bytes(path).decode(errors="replace")):
                raise FileError(f"{path} is not from an earlier report. Choose another folder.")
            names |= set(_PICTURE.findall(text))
    return names


def _html(title: str, summary: str, sections: list[_Section], lines: list[str]) -> str:
    parts = [
        f'<!doctype html>\n{_MARK}\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta name="viewport" content="width=device-width">\n<title>{escape(title)}</title>\n<style>{_STYLE}</style>',
        f"<h1>{escape(title)}</h1>\n<p>{summary}</p>",
    ]
    for heading, files in sections:
        figures = "\n".join(
            f"<figure><figcaption>{caption}</figcaption>"
            f'<a href="{name}"><img src="{name}" alt="{caption}"></a></figure>'
            for caption, name in files.items()
        )
        parts.append(f'<h2>{escape(heading)}</h2>\n<div class="sides">\n{figures}\n</div>')
    changes = escape("\n".join(lines))
    return "\n".join([*parts, f"<h2>Changes</h2>\n<pre>{changes}</pre>\n</html>\n"])


def _markdown(title: str, summary: str, sections: list[_Section], lines: list[str]) -> str:
    parts = [_MARK, f"# {_literal(title)}", summary]
    for heading, files in sections:
        rows = [list(files), ["---"] * len(files), [f"![{caption}]({name})" for caption, name in files.items()]]
        parts += [f"## {_literal(heading)}", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    # Indented, since a design's text could close a fence.
    return "\n\n".join([*parts, "## Changes", "\n".join(f"    {line}" for line in lines)]) + "\n"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&$@!]", r"\\\g<0>", text)
