"""Text, paint and effect styles as custom properties."""

from __future__ import annotations

from opencore.document import Record
from opencore_codegen.css import appearance, paints, typography
from opencore_codegen.css.layer import Styled
from opencore_codegen.hooks import Style
from opencore_codegen.tokens.model import StyleToken
from opencore_codegen.tokens.names import TokenNames, name_of


def style_token(names: TokenNames, style: Record) -> StyleToken:
    sample, name = Styled.of_style(names, style), names.names[style.id]
    if style.type == "TEXT_STYLE":
        parts = typography.INITIAL | typography.font(sample)
        declarations = {f"{name}-{part}": parts[part] for part in typography.STYLE_PARTS}
        declarations |= {f"{name}-{part}": value for part, value in typography.case(sample).items()}
    elif style.type == "PAINT_STYLE":
        declarations = _paint(sample, name)
    else:
        effects = appearance.effects(sample, has_surface=True)
        declarations = {name if part == "box-shadow" else f"{name}-{part}": value for part, value in effects.items()}
    if not declarations:
        names.document.warn(f'The style "{name_of(style)}" has no CSS value. The json format holds it.')
    return StyleToken(style.id, name, dict(style.props), style.type, sample.values, declarations)


def _paint(sample: Styled, name: str) -> Style:
    """A value for `color` or `background`. An image would need a file."""
    fills = sample.shown("fills")
    if not fills or not all(paints.family(each) in ("solid", "gradient") for each in fills):
        return {}
    style = paints.backgrounds(sample, str)
    return {name: ", ".join(style[part] for part in ("background-image", "background-color") if part in style)}
