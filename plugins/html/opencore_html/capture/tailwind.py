"""Decides whether a page needs Tailwind, and runs Tailwind's own compiler for it."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import NamedTuple

from playwright.async_api import BrowserContext

from opencore import InvalidValueError, OpenCoreError
from opencore.files import confine, read_text
from opencore.protocols import Package

PACKAGE = Package("tailwindcss", "4", files=("dist/lib.js", "*.css", "LICENSE"))
_UTILITY = re.compile(
    r"""(?:\S+:)?!?-?(?:
    (?:inline-)?(?:flex|grid|block)|hidden|relative|absolute|fixed|sticky|truncate|italic|underline|uppercase|grow|
    (?:border|rounded|shadow|ring|transition|shrink)(?:-\S+)?|
    (?:[pm][xytrblse]?|gap(?:-[xy])?|space-[xy]|(?:m(?:in|ax)-)?[wh]|size|inset|top|left|right|bottom|z|opacity|basis)
        -(?:[\d\[(]\S*|auto|full|screen|px|fit|xs|sm|md|lg|xl|prose)|
    (?:bg|text|font|leading|tracking|items|justify|self|flex|grid|col-span|overflow|from|via|to|object|divide|aspect)-\S+
    )""",
    re.VERBOSE,
)
_VERSION_3_DEFAULTS = """
@theme {
  --shadow-sm: 0 1px 2px 0 rgb(0 0 0 / 0.05); --radius-sm: 0.125rem; --blur-sm: 4px;
  --default-ring-width: 3px; --default-ring-color: rgb(59 130 246 / 0.5);
}
@layer base { *, ::before, ::after { border-color: var(--color-gray-200) } }
@utility bg-opacity-* { background-color: rgb(from var(--tw-bg) r g b / calc(--value(integer) / 100)) !important }
@utility bg-* { --tw-bg: --value(--color-*) }
"""
"""What cdn.tailwindcss.com, which serves version 3, does differently."""
_COMPILE = """async ([css, classes, config]) => {
    const skipped = [];
    try {
        const compiler = await module.exports.compile(css, {
            base: "",
            loadStylesheet: async (id, base) => {
                const sheet = await loadStylesheet(id, base);
                if (sheet.content === null) skipped.push(id);
                return { ...sheet, content: sheet.content ?? "" };
            },
            loadModule: async (id, base, kind) => {
                if (id !== "page") skipped.push(id);
                return { path: id, base, module: kind === "plugin" ? () => {} : id === "page" ? config : {} };
            },
        });
        return { css: compiler.build(classes), skipped };
    } catch (error) {
        return { error: error.message };
    }
}"""


class Theme(NamedTuple):
    css: str
    root: Path
    """It can import nothing outside."""
    folder: str = ""
    """From the root. Its imports start there."""


class Compiled(NamedTuple):
    css: str
    skipped: list[str]
    """Plugins, configuration files and style sheets that were not loaded."""


def is_utility(name: str) -> bool:
    return bool(_UTILITY.fullmatch(name))


def has_directives(css: str) -> bool:
    return bool(re.search(r"""@(?:theme|apply|tailwind|utility)\b|@import\s+["']tailwindcss""", css))


def lacks_styles(classes: Collection[str], styled: Collection[str]) -> bool:
    """Whether most classes are in no style sheet, and at least a third look like Tailwind's."""
    unstyled = set(classes) - set(styled)
    utilities = sum(map(is_utility, unstyled))
    return len(unstyled) * 2 >= len(classes) and utilities * 3 >= len(classes) > 0


async def compile_classes(
    context: BrowserContext, package: Path, theme: Theme, classes: list[str], config: str | None
) -> Compiled:
    """`config` is the JSON of a page that is written for version 3. No code of the project's is run."""

    def load_stylesheet(name: str, base: str) -> dict[str, str | None]:
        folder, path = theme.root, normpath(join(base or theme.folder, name))
        if name.partition("/")[0] == "tailwindcss":
            folder, path = package, name.partition("/")[2] or "index"
        try:
            content = read_text(confine(folder, path if path.endswith(".css") else f"{path}.css"))
        except OpenCoreError:
            content = None
        return {"path": path, "base": dirname(path), "content": content}

    css = re.sub(r"@tailwind\s+\w+\s*;", "", theme.css)
    if not re.search(r"""@import\s+["']tailwindcss""", css):
        css = f'@import "tailwindcss";\n{_VERSION_3_DEFAULTS if config else ""}\n{css}'
    if config:
        css += '\n@config "page";'
    page = await context.new_page()
    await page.expose_function("loadStylesheet", load_stylesheet)
    await page.add_script_tag(content=f"var module = {{}}, exports = {{}};\n{read_text(package / 'dist/lib.js')}")
    result = await page.evaluate(_COMPILE, [css, classes, json.loads(config or "{}")])
    await page.close()
    if "error" in result:
        raise InvalidValueError(f"Tailwind cannot compile the theme: {result['error'].rstrip('.')}. Correct its CSS.")
    return Compiled(result["css"], result["skipped"])
