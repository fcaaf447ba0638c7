"""Reads a tool's arguments as a page, its CSS and its Tailwind theme."""

from __future__ import annotations

import re
from pathlib import Path

from opencore import InvalidValueError, RefusedError, ToolContext
from opencore.errors import show
from opencore.files import confine, read_bytes, read_text
from opencore.settings import check_size
from opencore_html.capture.gate import PageSource, is_allowed
from opencore_html.capture.tailwind import Theme

_IS_DOCUMENT = re.compile(rb"<!doctype|<html|^\xff\xfe|^\xfe\xff", re.IGNORECASE)


def page_source(ctx: ToolContext, html: str, base: str | None) -> PageSource:
    settings = ctx.registry.settings
    if not html.strip():
        raise InvalidValueError("html is empty. Give markup, or a path such as site/index.html.")
    if "<" not in html and re.match(r"[a-z][a-z\d+.-]+://", html, re.IGNORECASE):
        if not is_allowed(html, settings.allowed_origins):
            raise RefusedError(
                f"{show(html)} is not among allowed_origins. The user can add its origin to that setting, or run "
                "`opencore import FILE URL`. Or give the page's HTML, or the path of a file."
            )
        return PageSource(html)
    if "<" in html:
        data, path = html.encode(errors="replace"), ctx.workspace.locate(base or ".") / "index.html"
    elif (path := ctx.workspace.locate(html)).is_file():
        check_size(html, path.stat().st_size, settings.limits, "source_bytes")
        data = read_bytes(path)
    else:
        raise InvalidValueError(
            f"{show(html)} is neither markup nor a file under the root. Give a path such as site/index.html."
        )
    check_size("The HTML", len(data), settings.limits, "source_bytes")
    if b"<!--(figma)" in data or b"&lt;!--(figma)" in data:
        raise InvalidValueError(
            "This is a copy from Figma, and not a page. Import it with `opencore paste`, from the plugin opencore-fig."
        )
    if not _IS_DOCUMENT.search(data):  # A snippet is meant for a modern page, and not for quirks mode.
        data = b"<!doctype html>" + data.removeprefix(b"\xef\xbb\xbf")
    return PageSource.local(data, path.relative_to(ctx.root).as_posix())


def css_source(ctx: ToolContext, css: str, root: Path) -> Theme:
    """CSS, or the path of a file with it under `root`."""
    limits = ctx.registry.settings.limits
    if not css.lower().endswith(".css") or "{" in css:
        check_size("The CSS", len(css), limits, "source_bytes")
        return Theme(css, root)
    path = ctx.workspace.locate(css) if root == ctx.root else confine(root, css)
    check_size(css, path.stat().st_size if path.is_file() else 0, limits, "source_bytes")
    return Theme(read_text(path), root, path.parent.relative_to(root).as_posix())
