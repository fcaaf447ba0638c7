"""Props for text."""

from __future__ import annotations

from typing import Any

from opencore.document import FONT_WEIGHTS, changed_font, kinds
from opencore.document import parse_style as weight_and_slant
from opencore.document import style_name as font_style
from opencore.document.node_types import TEXT
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.props.rules import Apply, alias, hint, keyword, read_keyword, rule
from opencore_builtin.script.jsx.spec import NodeSpec, names_variable
from opencore_builtin.script.jsx.syntax import as_text

_FAMILIES = dict.fromkeys(("sans-serif", "ui-sans-serif", "system-ui", "-apple-system", "BlinkMacSystemFont"), "Inter")


def _font(spec: NodeSpec, **parts: Any) -> None:
    spec.put("fontName", {name: part for name, part in (spec.get("fontName") | parts).items() if part != {}})


def _axes(spec: NodeSpec) -> dict[str, float]:
    return dict(spec.get("fontName").get("variationSettings", {}))


def _weight_and_slant(spec: NodeSpec) -> tuple[int, bool]:
    return weight_and_slant(spec.get("fontName")["style"])


alias("fontName", "fontName")
alias("size fontSize", "fontSize")


@rule("font fontFamily", TEXT)
def _family(spec: NodeSpec, value: Any) -> None:
    if names_variable(value):
        spec.bind("fontFamily", value)
    else:
        family = kinds.string(value).split(",")[0].strip(" \"'")
        spec.put("fontName", changed_font(spec.get("fontName"), _FAMILIES.get(family, family)))


@rule("weight fontWeight", TEXT)
def _weight(spec: NodeSpec, value: Any) -> None:
    if names_variable(value):
        spec.bind("fontWeight", value)
        return
    word = as_text(value).lower().replace(" ", "").replace("-", "").replace("_", "")
    upright = word.removesuffix("italic") or "regular"
    if css.measure(value):
        weight = kinds.number(1, 1000)(value)
    elif (weight := FONT_WEIGHTS.get(upright, 0)) == 0:
        raise InvalidValueError(
            f"expected 100 to 900, or thin to black, got {show(value)}.{suggest(word, FONT_WEIGHTS)}"
        )
    axes = {tag: amount for tag, amount in _axes(spec).items() if tag != "wght"}
    if weight % 100:  # As in CSS, a variable font has the weights between the named ones.
        axes["wght"] = weight
    style = font_style(weight, word.endswith("italic") or _weight_and_slant(spec)[1])
    _font(spec, style=style, variationSettings=axes)


@rule("axes variationSettings fontVariationSettings", TEXT)
def _variation(spec: NodeSpec, value: Any) -> None:
    _font(spec, variationSettings=_axes(spec) | css.axes(value))


@rule("italic fontStyle", TEXT)
def _italic(spec: NodeSpec, value: Any) -> None:
    if names_variable(value):
        spec.bind("fontStyle", value)
    else:
        italic = read_keyword(value, {"true": True, "false": False, "italic": True, "normal": False})
        _font(spec, style=font_style(_weight_and_slant(spec)[0], italic))


def _text_measure(name: str) -> Apply:
    return lambda spec, value: spec.put(
        name, value if names_variable(value) else css.text_measure(value, multiples=name == "lineHeight")
    )


rule("lineHeight", TEXT)(_text_measure("lineHeight"))
rule("letterSpacing", TEXT)(_text_measure("letterSpacing"))
keyword(
    "textAlign align",
    "textAlignHorizontal",
    {"left": "LEFT", "center": "CENTER", "right": "RIGHT", "justify": "JUSTIFIED", "start": "LEFT", "end": "RIGHT"},
)
keyword(
    "textAutoResize",
    "textAutoResize",
    {"none": "NONE", "width": "WIDTH_AND_HEIGHT", "height": "HEIGHT", "truncate": "TRUNCATE"},
)
keyword("textDecoration", "textDecoration", {"none": "NONE", "underline": "UNDERLINE", "line-through": "STRIKETHROUGH"})
keyword(
    "textCase textTransform",
    "textCase",
    {"none": "ORIGINAL", "uppercase": "UPPER", "lowercase": "LOWER", "capitalize": "TITLE"}
    | {"small-caps": "SMALL_CAPS", "all-small-caps": "SMALL_CAPS_FORCED"},
)
keyword("textWrap", "textWrapStyle", {"wrap": "AUTO", "balance": "BALANCE", "pretty": "PRETTY"})
alias("dir direction", "textDirection")
alias("listOptions", "listOptions")
alias("indentation", "indentation")
hint("truncate", TEXT, kinds.boolean)
rule("text characters", TEXT)(lambda spec, value: spec.put("characters", as_text(value)))
