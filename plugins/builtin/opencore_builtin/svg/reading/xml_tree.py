"""Parses SVG text or a file's bytes. SVG's own names lose their namespace, and others get a fixed prefix."""

from __future__ import annotations

import gzip
import zlib
from html.entities import html5
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from opencore import InvalidValueError, LimitError, Limits
from opencore.errors import show
from opencore.settings import check_size

_DEEPEST = 100
_PREFIXES = {
    "": "",
    "http://www.w3.org/2000/svg": "",
    "http://www.w3.org/1999/xlink": "",
    "http://www.inkscape.org/namespaces/inkscape": "inkscape:",
}


def depth_limit(limits: Limits) -> int:
    return min(_DEEPEST, limits.tree_depth)


def too_deep(limits: Limits) -> LimitError:
    return LimitError(f"The SVG nests more than {depth_limit(limits)} levels deep. Ungroup some of its layers.")


def parse_xml(source: str | bytes, limits: Limits) -> Element:
    if isinstance(source, str):
        data, encoding = source.lstrip("\ufeff").encode(errors="surrogatepass"), "utf-8"
    else:
        data, encoding = _inflated(source, limits), None
    check_size("The SVG", len(data), limits, "source_bytes")
    try:
        root = _Parser(data.lstrip(), encoding, limits).root()
    except expat.ExpatError as error:
        line = error.lineno + data[: len(data) - len(data.lstrip())].count(b"\n")
        raise InvalidValueError(
            f"The SVG is not well-formed XML: {expat.ErrorString(error.code)} at line {line}, "
            f"column {error.offset + 1}. Give one complete <svg> element, with & written as &amp;, "
            "in UTF-8 or the encoding that it declares."
        ) from None
    except InvalidValueError:
        raise
    except (LookupError, ValueError) as error:
        raise InvalidValueError(f"The SVG's encoding cannot be read ({error}). Save it as UTF-8.") from None
    if root.tag != "svg":
        raise InvalidValueError(f"The outermost element is {show(root.tag)}. Wrap the markup in <svg>.")
    return root


def _inflated(data: bytes, limits: Limits) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    most = min(limits.inflated_bytes, limits.source_bytes)
    try:
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidValueError(f"The compressed SVG is damaged ({error}). Save it again.") from None
    if len(data) > most:
        raise LimitError(
            f"The compressed SVG inflates to more than {most:,} bytes. Split it, or raise limits.source_bytes."
        )
    return data


class _Parser:
    """Resolves prefixes itself, since pasted markup often uses `xlink:` without declaring it."""

    def __init__(self, data: bytes, encoding: str | None, limits: Limits) -> None:
        self._data, self._limits, self._references = data, limits, data.count(b"&")
        self._builder = TreeBuilder()
        self._open: list[tuple[str, dict[str, str]]] = [("", {"": "", "xlink": ""})]
        self._expat = parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: self._builder.end(self._open.pop()[0])
        parser.CharacterDataHandler = self._builder.data
        parser.EntityDeclHandler = self._declare_entity
        parser.SkippedEntityHandler = self._undeclared_entity

    def root(self) -> Element:
        self._expat.Parse(self._data, True)
        return self._builder.close()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > depth_limit(self._limits):
            raise too_deep(self._limits)
        prefixes = self._open[-1][1]
        for key in [key for key in attributes if key == "xmlns" or key.startswith("xmlns:")]:
            prefixes = prefixes | {key[6:]: _PREFIXES.get(attributes.pop(key), f"{key[6:] or 'foreign'}:")}

        def resolved(name: str) -> str:
            prefix, _, local = name.rpartition(":")
            return prefixes.get(prefix, f"{prefix}:") + local

        self._open.append((resolved(name), prefixes))
        prefixed = {resolved(key): value for key, value in attributes.items() if ":" in key}
        self._builder.start(
            resolved(name), prefixed | {key: value for key, value in attributes.items() if ":" not in key}
        )

    def _declare_entity(self, name: str, is_parameter: bool, value: str | None, *origin: str | None) -> None:
        if value is None:
            raise InvalidValueError(
                f"The entity {show(name)} names another file, which is never read. Put its text in its place."
            )
        nested = any(
            not part.startswith(("#", "amp;", "lt;", "gt;", "quot;", "apos;")) for part in value.split("&")[1:]
        )
        if nested or len(value) * self._references > self._limits.source_bytes:
            raise LimitError(f"The entity {show(name)} could expand without bound. Save the SVG without entities.")

    def _undeclared_entity(self, name: str, is_parameter: bool) -> None:
        if f"{name};" not in html5:
            raise InvalidValueError(
                f"The entity {show(name)} at line {self._expat.CurrentLineNumber} is not declared. "
                "Write the character itself."
            )
        self._builder.data(html5[f"{name};"])
