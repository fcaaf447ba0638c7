"""The JSX props of prototypes."""

from __future__ import annotations

from functools import partial

from opencore.document.node_types import BLENDED, FRAMES
from opencore_builtin.script.hooks import JsxProp, PropUse
from opencore_prototype import frames
from opencore_prototype.linking import TRIGGERS, set_link


def _link(trigger: str, use: PropUse) -> None:
    if isinstance(use.value, str) and use.value.startswith("[Function"):
        use.node.document.warn(f'on{trigger.title()} runs no code. Give it the name of a screen, as in "Checkout".')
        return
    for link in use.value if isinstance(use.value, list) else [use.value]:
        set_link(use.node, trigger, link, use.roots)


def _overflow(use: PropUse) -> None:
    if use.value in ("scroll", "auto") and "scroll" not in use.props:
        frames.set_scrolling(use.node, "HORIZONTAL" if use.node.layout_mode == "HORIZONTAL" else "VERTICAL")


def _flow(use: PropUse) -> None:
    frames.start_flow(use.node, use.node.name if use.value is True else use.value or "")


PROPS = [
    *(JsxProp(f"on{trigger.title()}", partial(_link, trigger), BLENDED) for trigger in TRIGGERS),
    JsxProp("flow", _flow, FRAMES),
    JsxProp("overflow", _overflow, FRAMES),
    JsxProp(
        "scroll",
        lambda use: frames.set_scrolling(use.node, "VERTICAL" if use.value is True else use.value or "NONE"),
        FRAMES,
    ),
    JsxProp("fixed", lambda use: frames.set_fixed(use.node, use.value)),
    JsxProp("overlayPosition", lambda use: frames.set_overlay_position(use.node, use.value), FRAMES),
    JsxProp("backdrop", lambda use: frames.set_backdrop(use.node, use.value), FRAMES),
    JsxProp("closeOnClickOutside", lambda use: frames.set_dismissable(use.node, use.value), FRAMES),
]
