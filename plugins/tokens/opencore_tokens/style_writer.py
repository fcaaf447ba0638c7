"""Writes tokens to styles: in place where there is one, so that its users follow."""

from __future__ import annotations

from opencore import FigmaAPI, InvalidValueError, ToolContext
from opencore.document import BINDABLE, Props, is_alias, parse_style, structures
from opencore.figma import Style
from opencore_tokens.existing import Existing
from opencore_tokens.exported_styles import exported_props
from opencore_tokens.model import Report, Token, TokenError, squeezed
from opencore_tokens.references import References
from opencore_tokens.styles import Stored, StyleReader
from opencore_tokens.values import is_same

_LIST_KINDS = {"paints": structures.paints, "effects": structures.effects}


class StyleWriter:
    def __init__(
        self,
        figma: FigmaAPI,
        ctx: ToolContext,
        existing: Existing,
        references: References,
        stored: Stored,
        report: Report,
    ) -> None:
        self._figma, self._ctx, self._existing = figma, ctx, existing
        self._references, self._stored, self._report = references, stored, report

    def write(self, token: Token, type: str, *, is_further_mode: bool, style: Style | None = None) -> None:
        """A style has no modes. Where bound variables do not make the difference, a mode gets a style of its own."""
        try:
            with self._figma.document.savepoint():
                by_mode = [(mode, self._props(token, type, mode)) for mode in token.values]
                outcomes = []
                for number, (mode, props) in enumerate(by_mode):
                    if number and is_same(props, by_mode[0][1]):
                        continue
                    name = f"{token.name} ({mode})" if number or is_further_mode else token.name
                    known = (not number and style) or self._existing.style(type, name, token)
                    outcomes.append(self._write_one(known, type, name, props, token))
        except InvalidValueError as error:
            self._report.skip(str(error), token.key)
        else:
            self._report.styles.update(outcomes)

    def _props(self, token: Token, type: str, mode: str) -> Props:
        reader = StyleReader(token, mode, self._references, self._stored, self._ctx, self._report)
        if isinstance(exact := (token.exported or {}).get("style"), dict):
            return exported_props(type, exact, None if token.type == "string" else reader.props(type), self._id_of)
        props = reader.props(type)
        return props | {"fontName": self._respelt(props["fontName"])} if type == "TEXT" else props

    def _id_of(self, reference: str) -> str:
        target = self._references.target(reference)
        if not target or not (stored := self._stored(target)):
            raise TokenError(f"the alias {reference} names no variable")
        return stored[0]

    def _respelt(self, font: Props) -> Props:
        """As the family spells the style: Inter has `Semi Bold`, and Poppins `SemiBold`."""
        engine = self._figma.document.services.text
        offer = engine.offer(font["family"])
        names = [*engine.styles(font["family"]), *(offer.styles if offer else ())]
        return font | {
            "style": next((each for each in names if squeezed(each) == squeezed(font["style"])), font["style"])
        }

    def _write_one(self, known: Style | None, type: str, name: str, props: Props, token: Token) -> str:
        style = known or self._figma.create_style(type)
        if style.remote:
            return "unchanged"
        before = dict(style.record.props)
        if known is None:
            style.name = name
        if token.description or token.exported is not None:
            style.description = token.description
        if type == "TEXT":
            _write_text(style, props)
        else:
            ((member, items),) = props.items()
            if not is_same(
                _unresolved(style.value("fills" if type == "PAINT" else member)),
                _unresolved(_LIST_KINDS[member](items)),
            ):
                style.assign(member, items)
        return "created" if known is None else "unchanged" if before == style.record.props else "updated"


def _write_text(style: Style, props: Props) -> None:
    bindings, held = props["bindings"], dict(style.value("bindings"))
    for field in held.keys() - bindings.keys():
        style.set_bound_variable(field, None)
    for name, value in props.items():
        if name != "bindings" and name not in bindings and not _is_held(style, name, value, bindings):
            style.assign(name, value)
    for field, id in bindings.items():
        if field in BINDABLE and style.value("bindings").get(field) != id:
            style.set_bound_variable(field, id)


def _is_held(style: Style, name: str, value: object, bindings: Props) -> bool:
    held = style.value(name)
    if name == "fontName" and isinstance(value, dict) and "fontWeight" in bindings:  # That respells the style.
        return bool(held["family"] == value["family"] and parse_style(held["style"]) == parse_style(value["style"]))
    return is_same(held, value)


def _unresolved(items: list[Props]) -> list[Props]:
    """Without the colours that variables give, which follow the mode."""
    result = []
    for item in items:
        is_bound = is_alias(item.get("boundVariables", {}).get("color"))
        kept = {name: each for name, each in item.items() if not (is_bound and name in ("color", "opacity"))}
        result.append(kept | ({"gradientStops": _unresolved(item["gradientStops"])} if "gradientStops" in item else {}))
    return result
