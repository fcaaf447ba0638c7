"""How a variable's name is spelt in CSS, and back. Imports find what exports wrote only if they agree on this."""

import re


def css_slug(name: str) -> str:
    """`Button/bgHover` is `button-bg-hover`, and `spread/-4` is `spread-neg-4`. Letters of any script stay."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<![^\s/_.(-])[-−](?=\d)", " neg ", name))
    return "-".join(re.findall(r"[^\W_]+", spaced.lower()))


def name_from_css(custom_property: str) -> str:
    """`--color-brand-500` is `color/brand-500`. Figma refuses a variable's name with a dot or a brace."""
    grouped = re.sub(r"(?<=\w)-(?=\w)", "/", custom_property[2:].replace("\\", ""), count=1)
    return re.sub(r"[.{}]", "_", grouped.strip())
