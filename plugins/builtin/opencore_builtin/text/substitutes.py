"""Which families stand in for a missing one, and which draw each East Asian language."""

from __future__ import annotations

import re

from opencore_builtin.text.matching import squeezed

_SANS, _SERIF, _MONO = ("Arimo", "Liberation Sans"), ("Tinos", "Liberation Serif"), ("Cousine", "Liberation Mono")
_TWINS = {
    **dict.fromkeys(("arial", "arialmt", "helvetica"), _SANS),
    **dict.fromkeys(("timesnewroman", "times"), _SERIF),
    **dict.fromkeys(("couriernew", "courier"), _MONO),
    "calibri": ("Carlito",),
    "cambria": ("Caladea",),
    "georgia": ("Gelasio",),
    **{f"notosanscjk{region.lower()}": (f"Noto Sans {region}",) for region in ("JP", "KR", "SC", "TC", "HK")},
}
_SUCCESSORS = {
    "sourcesanspro": "Source Sans 3",
    "sourceserifpro": "Source Serif 4",
    "muli": "Mulish",
    "fredokaone": "Fredoka",
    "spartan": "League Spartan",
    "bevietnam": "Be Vietnam Pro",
    "bigshouldersdisplay": "Big Shoulders",
    "bigshoulderstext": "Big Shoulders",
}
"""Families that Google Fonts has withdrawn, and that older designs still name."""
_EDITION = re.compile(r" (variable|vf|\d+pt)$", re.IGNORECASE)
_OF_KIND = {
    "serif": (*_SERIF, "Times New Roman", "Noto Serif", "DejaVu Serif"),
    "monospace": (*_MONO, "Menlo", "Consolas", "Noto Sans Mono", "DejaVu Sans Mono", "Courier New"),
}
_MONOSPACE_NAME = re.compile(r"mono(space)?\b|\bcode\b|courier|consol|menlo|monaco|typewriter")
_SERIF_NAME = re.compile(
    r"serif|slab|\btimes\b|georgia|cambria|garamond|baskerville|bodoni|caslon|didot|palatino|antiqua|bookman|charter"
    r"|constantia|minion|new york|schoolbook|hoefler|rockwell|tiempos|mincho|songti|myeongjo"
)

EMOJI_FAMILY = "Noto Color Emoji"
PLAIN_FAMILIES = (
    *("Noto Sans", "Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans CJK SC", "Noto Sans SC", "Noto Sans JP"),
    *("Segoe UI", "Segoe UI Symbol", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
    *("Helvetica Neue", "PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Geeza Pro", "Apple Symbols"),
)
"""Each system's own sans-serif faces, which sit best beside Inter."""
LANGUAGE_FAMILIES = {
    "Japanese": ("Noto Sans JP", "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"),
    "Korean": ("Noto Sans KR", "Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "Simplified Chinese": ("Noto Sans SC", "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei"),
    "Traditional Chinese": ("Noto Sans TC", "Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei"),
}
"""They draw the same Han characters in different forms. The first of each is the one to fetch."""

_HAN = "\u2e80-\u2fdf\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KANA = "\u3041-\u30fa\u31f0-\u31ff\uff66-\uff9f"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"
HAN, KANA, HANGUL = (f"[{ranges}]" for ranges in (_HAN, _KANA, _HANGUL))
EAST_ASIAN = f"[{_HAN}{_HANGUL}\u3000-\u33ff\ufe30-\ufe4f\uff00-\uffef]"
"""Patterns that are slow to compile, so that is left to their first use."""
_RARE_KANJI = b"\x98\x9f"
"""Where the second level of Shift JIS begins, which holds most traditional Chinese forms too."""


def twins_of(family: str) -> tuple[str, ...]:
    """Free families whose letters have the same widths."""
    return _TWINS.get(squeezed(family), ())


def relatives_of(family: str) -> tuple[str, ...]:
    """The same design under another name, or the fonts of the same East Asian language."""
    if successor := _SUCCESSORS.get(squeezed(family)):
        return (successor,)
    if _EDITION.search(family):
        return (_EDITION.sub("", family),)
    if family.lower().startswith("baloo"):
        return (f"{family} 2",)
    return next((names for names in LANGUAGE_FAMILIES.values() if family in names), ())


def of_same_kind(family: str, category: str) -> tuple[str, ...]:
    """Without a category from a catalogue, the name has to tell. Empty for sans-serif faces, which Inter serves."""
    name = family.lower()
    if not category and _MONOSPACE_NAME.search(name):
        category = "monospace"
    elif not category and _SERIF_NAME.search(name) and "sans" not in name:
        category = "serif"
    return _OF_KIND.get(category, ())


def language_of(text: str) -> str:
    """Whose forms the text's Han characters take. Without kana or Hangul, the national character sets decide."""
    if re.search(KANA, text):
        return "Japanese"
    if re.search(HANGUL, text):
        return "Korean"
    han = re.findall(HAN, text)
    counts = {
        "Simplified Chinese": sum(bool(each.encode("gb2312", "ignore")) for each in han),
        "Japanese": sum(b"" < each.encode("shift_jis", "ignore") < _RARE_KANJI for each in han),
        "Traditional Chinese": sum(bool(each.encode("big5", "ignore")) for each in han),
    }
    return max(counts, key=counts.__getitem__)
