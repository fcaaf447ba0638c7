"""The names that Tailwind 4 uses itself. A token that took one would change one of Tailwind's own classes."""

from __future__ import annotations

import re

PREFIX = "ds"
_SIZE = r"\d*x[sl]|sm|md|lg"
_PALETTE = (
    "(?:red|orange|amber|yellow|lime|green|emerald|teal|cyan|sky|blue|indigo|violet|purple|fuchsia|pink|rose|slate"
    "|gray|zinc|neutral|stone|mauve|olive|mist|taupe)-(?:50|[1-9]00|950)|black|white"
)
_WEIGHT = "thin|extralight|light|normal|medium|semibold|bold|extrabold|black"
_THEME = {
    "color": _PALETTE,
    "font": "sans|serif|mono",
    "font-weight": _WEIGHT,
    "text": f"{_SIZE}|base",
    "tracking": "tighter|tight|normal|wide|wider|widest",
    "leading": "tight|snug|normal|relaxed|loose",
    "ease": "in|out|in-out",
    "aspect": "video",
    "animate": "spin|ping|pulse|bounce",
    "perspective": "dramatic|near|normal|midrange|distant",
    "shadow": f"{_SIZE}|inner",
    **dict.fromkeys(("radius", "inset-shadow", "drop-shadow", "text-shadow", "blur", "container", "breakpoint"), _SIZE),
}
_VARIABLE = re.compile(
    "--(?:spacing|tw-.*|default-(?:font|mono-font|transition)-.*|"
    + "|".join(f"{space}-(?:{names})" for space, names in _THEME.items())
    + ")"
)
_SIDE = "[trblxyse]|[tb][lr]|[se][se]|b[se]"
_KEYWORDS = {
    "color": f"""{_SIZE} base transparent current inner (?:{_SIDE})(?:-.*)? left right center justify start end wrap
        nowrap balance pretty ellipsis clip(?:-.*)? cover contain fixed local scroll top(?:-.*)? bottom(?:-.*)? solid
        dashed dotted double wavy hidden collapse separate inset (?:no-)?repeat.* (?:blend|origin|linear|offset)-.*
        radial conic shadow(?:-.*)?""",
    "spacing": f"{_SIZE} px full screen(?:-.*)? min max fit prose [dsl]v[hw] lh reverse (?:{_SIDE})-.*",
    "radius": f"full (?:{_SIDE})(?:-.*)?",
    "font": _WEIGHT,
    "font-weight": "sans serif mono",
    "text": f"""{_PALETTE} left right center justify start end wrap nowrap balance pretty ellipsis clip transparent
        current""",
    "shadow": f"{_PALETTE} transparent current",
}
"""What else the utilities of a namespace take. `max-w-md` reads `--spacing-md` before `--container-md`."""
_EVERYWHERE = r"\d+ none auto initial inherit"


def is_tailwinds_variable(name: str) -> bool:
    return bool(_VARIABLE.fullmatch(name))


def is_tailwinds_class(namespace: str, name: str) -> bool:
    keywords = f"{_EVERYWHERE} {_KEYWORDS.get(namespace, '')}".split()
    return is_tailwinds_variable(f"--{namespace}-{name}") or bool(re.fullmatch("|".join(keywords), name))
