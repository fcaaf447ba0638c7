"""What a layer's name says about it."""

from __future__ import annotations

import re
from functools import lru_cache

from opencore_codegen.spelling import words_of

CONTROLS = ("button", "link", "input", "textarea", "select", "checkbox", "radio", "switch")
LANDMARKS = ("header", "footer", "nav", "main", "aside", "section", "article", "form")
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ELEMENTS = (*CONTROLS, *LANDMARKS, *HEADINGS, "a", "div", "p", "span", "ul", "ol", "table", "blockquote", "figure")
"""What a designer may put at the end of a name, as in `Title <h2>`."""

_CHOICE = re.compile(r"\s*<([a-z][a-z0-9]*)>\s*$")
_CONTROL_NAMES = {
    "radio": "radio(?: ?button)?",
    "checkbox": "check ?box",
    "switch": "switch|toggle",
    "textarea": "text ?area",
    "select": "select|drop ?down|combo ?box",
    "input": "input|(?:text ?)?field|text ?box|search(?: ?bar| ?box)?",
    "link": "link|(?:nav|navigation|menu|sidebar) ?item|breadcrumb item",
    "button": "button|btn|cta|fab|tab(?: item)?",
}
_CONTROL = re.compile("|".join(rf"\b(?P<{role}>{words})\b" for role, words in _CONTROL_NAMES.items()))
_OTHER_CONTROLS = {"按钮": "button", "按鈕": "button", "ボタン": "button", "버튼": "button", "кнопка": "button"}
_NO_CONTROL = re.compile(
    r"\b(?:group|list|bar|section|label|text|title|icon|results?|panel|page|screen|menu|bg|background)\b"
)
"""Right after a control's word, these make the layer a part of the control, or its surroundings."""
_GENERIC = re.compile(
    r"(?:rectangle|rect|ellipse|frame|group|image|img|photo|picture|vector|mask|layer|shape|icon|bg|background"
    r"|component|instance|screenshot|button|btn|default|property|placeholder)?[\W\d_]*",
    re.IGNORECASE,
)
_MEANINGFUL_DRAWING = re.compile(r"\b(?:logo|chart|graph|diagram)\b", re.IGNORECASE)
_LANDMARK_NAMES = {"navbar": "nav", "navigation": "nav", "sidebar": "aside"} | {each: each for each in LANDMARKS}


def chosen_element(name: str) -> str:
    match = _CHOICE.search(name) if name.endswith((">", " ")) else None
    return match[1] if match else ""


def plain_name(name: str) -> str:
    return _CHOICE.sub("", name) if chosen_element(name) else name


@lru_cache(maxsize=4096)
def control_named(name: str) -> str:
    """The last word decides: a "Search button" is a button. In a path such as `Button/Link`, the first part does."""
    for part in name.split("/"):
        text = " ".join(words_of(part))
        if text in ("icon", "icons", "ic"):
            return ""
        if matches := list(_CONTROL.finditer(text)):
            return "" if _NO_CONTROL.match(text, matches[-1].end() + 1) else matches[-1].lastgroup or ""
    return next((role for word, role in _OTHER_CONTROLS.items() if word in name.lower()), "")


def last_word(name: str) -> str:
    return next((word for word in reversed(words_of(name)) if not word[0].isdigit()), "")


def landmark_named(name: str) -> str:
    words, tag = words_of(name), _LANDMARK_NAMES.get(last_word(name), "")
    return tag if len(words) == 1 or tag in ("nav", "form", "section") else ""


def alt_text(name: str, *, is_photo: bool) -> str:
    """Empty for what only decorates, and for a name that an editor or a camera gave."""
    text = re.sub(r"\.(?:png|jpe?g|webp|gif|svg)(?: \d+)?$", "", plain_name(name), flags=re.IGNORECASE).strip()
    is_file_name = " " not in text and len(re.findall(r"\d", text)) > 3
    if is_file_name or _GENERIC.fullmatch(text) or not (is_photo or _MEANINGFUL_DRAWING.search(text)):
        return ""
    return text


def spoken_name(*names: str) -> str:
    """What a screen reader calls a control that shows no words: the first name that says anything."""
    for name in names:
        text = re.sub(r"\b(?:button|btn|icons?|input|field)\b|^\w+:|[-_/]", " ", plain_name(name), flags=re.IGNORECASE)
        if (text := " ".join(text.split())) and not _GENERIC.fullmatch(text) and "=" not in text:
            return text[0].upper() + text[1:]
    return plain_name(names[0]).strip() or "Control"
