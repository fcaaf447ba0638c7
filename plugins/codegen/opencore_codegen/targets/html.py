"""One HTML page with its style sheet."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from textwrap import indent

from opencore_codegen.hooks import Child, CodeTarget, Element, Module, Style
from opencore_codegen.spelling import css_rule, kebab, one_line_comment, unused
from opencore_codegen.targets.markup import INDENT, VOID

_RESET: dict[str, Style] = {
    "*": {"box-sizing": "border-box", "margin": "0", "padding": "0", "border": "0"},
    "img": {"display": "block"},
    "a": {"color": "inherit", "text-decoration": "inherit"},
    "ul, ol": {"list-style": "none"},
    "h1, h2, h3, h4, h5, h6, th": {"font-size": "inherit", "font-weight": "inherit"},
    "button, input, select, textarea": {
        "font": "inherit",
        "text-rendering": "inherit",
        "color": "inherit",
        "background": "none",
    },
}
_SELECTORS = {
    "placeholder": "::placeholder",
    "focus-within": ":focus-within",
    "has-focus-visible": ":has(:focus-visible)",
}


def write(module: Module) -> str:
    sheet = _Sheet(with_ids=not module.is_file)
    body = [f"<!-- {one_line_comment(each)} -->" for each in module.comments]
    body += [line for each in module.components for line in sheet.lines(each.root)]
    rules = [*[module.css] * bool(module.css), *(css_rule(*each) for each in (*_RESET.items(), *sheet.rules.items()))]
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(module.components[0].root.name)}</title>",
        *(f'<link rel="stylesheet" href="{escape(url)}">' for url in module.stylesheets),
        "<style>",
        *indent("\n\n".join(rules), INDENT).split("\n"),
        "</style>",
    ]
    head, body = ([INDENT * 2 + line if line else line for line in part] for part in (head, body))
    # A design does not say what language it is in.
    return "\n".join(
        [
            "<!doctype html>",
            '<html lang="und">',
            "  <head>",
            *head,
            "  </head>",
            "  <body>",
            *body,
            "  </body>",
            "</html>",
            "",
        ]
    )


class _Sheet:
    """Names classes after layers. Elements that look alike share one."""

    def __init__(self, *, with_ids: bool) -> None:
        self._with_ids = with_ids
        self.rules: dict[str, Style] = {}
        self._classes: dict[tuple[tuple[str, str], ...], str] = {}

    def _class(self, element: Element) -> str:
        look = tuple(element.style.items())
        if look not in self._classes:
            name = "text" if element.is_text and element.children == [element.name] else element.name
            selector = unused("." + kebab(name, "layer" if element.id else element.tag), self.rules, "-")
            self._classes[look], self.rules[selector] = selector[1:], {}
            for key, value in look:
                state, _, property = key.rpartition(":")
                self.rules.setdefault(selector + (state and _SELECTORS[state]), {})[property] = value
        return self._classes[look]

    def _opening(self, element: Element) -> str:
        attributes = ({"class": self._class(element)} if element.style else {}) | element.attributes
        if element.id and self._with_ids:
            attributes["data-node-id"] = element.id
        if element.tag == "textarea":
            attributes.pop("value", None)
        spelled = (name if value is True else f'{name}="{escape(str(value))}"' for name, value in attributes.items())
        return f"<{' '.join([element.tag, *spelled])}>"

    def lines(self, child: Child) -> Iterator[str]:
        if not isinstance(child, Element) or child.is_text or child.kind == "comment" or not child.children:
            yield self._unbroken(child)  # White space would show between the parts of a text.
            return
        yield self._opening(child)
        yield from (INDENT + line for each in child.children for line in self.lines(each))
        yield f"</{child.tag}>"

    def _unbroken(self, child: Child) -> str:
        if not isinstance(child, Element):
            return escape(str(child), quote=False)
        if child.kind == "comment":
            return f"<!-- {one_line_comment(str(child.children[0]))} -->"
        opening = self._opening(child)
        inside = [str(child.attributes.get("value", ""))] if child.tag == "textarea" else child.children
        return opening if child.tag in VOID else f"{opening}{''.join(map(self._unbroken, inside))}</{child.tag}>"


TARGET = CodeTarget("html", ".html", write, "HTML with plain CSS", "inline", "<!-- {} -->")
