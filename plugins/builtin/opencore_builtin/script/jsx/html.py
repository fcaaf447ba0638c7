"""Tells HTML from JSX, and leads to the tool that reads it."""

from __future__ import annotations

import re

from opencore import Registry

CLASS_PROPS = frozenset({"className", "class"})
FRAME_TAGS = ("div", "main", "header", "footer", "nav", "article", "aside")

_ONLY_IN_HTML = re.compile(
    r"<!(?i:doctype)|<(?:html|head|body|link|meta|script|a|button|form|input|label|select|textarea|table|ul|ol|li|hr)[\s/>]"
    rf"|<(?:{'|'.join(FRAME_TAGS)}|section|span|p|h[1-6]|img)\s[^<>]{{0,500}}?\b(?:class(?:Name)?=|style=[\"'])"
    r"|<br>|<img\s[^<>]{0,2000}[^/]>"
)


def looks_like_html(source: str) -> bool:
    return _ONLY_IN_HTML.search(source) is not None


def advice(registry: Registry) -> str:
    missing = "" if "import_html" in registry.tools else " It comes with the plugin opencore-html."
    return f" For HTML, CSS or Tailwind, use import_html.{missing}"
