"""Tailwind's default theme, for the tokens that a project's theme takes from it."""

from __future__ import annotations

import re

from opencore import ToolContext
from opencore.files import read_text
from opencore.protocols import PACKAGES, DownloadError, Package
from opencore_tokens.model import Collection, Report, Token
from opencore_tokens.reading import stylesheet
from opencore_tokens.references import References

_PACKAGE = Package("tailwindcss", "4", files=("theme.css", "LICENSE"))
_DEFAULT_NAME = re.compile(
    r"var\(\s*(--(?:color-(?:[a-z]+-\d+|black|white)|spacing|font-(?:sans|serif|mono|weight-\w+)"
    r"|(?:text|radius|shadow|leading|tracking|blur|breakpoint|container)-\w+))\s*[,)]"
)


def defaults_used(ctx: ToolContext, css: str, references: References, report: Report) -> list[Collection]:
    """It is fetched only for a Tailwind file that names one of them and does not define it."""
    is_tailwinds = "@theme" in css or "tailwindcss" in css
    if not is_tailwinds or not (wanted := {key for key in _DEFAULT_NAME.findall(css) if not references.find(key)}):
        return []
    try:
        theme = read_text(ctx.service(PACKAGES).folder(_PACKAGE) / "theme.css")
    except DownloadError as error:
        report.note(
            f"Tailwind's default theme may have what these aliases name, but {error}", ", ".join(sorted(wanted))
        )
        return []
    tokens: list[Token] = [
        each for found in stylesheet.read(theme, Report()) for each in found.tokens if each.key in wanted
    ]
    for token in tokens:
        references.add(token)
    return [Collection("Tailwind", [""], tokens)]
