"""Cuts a screen into what the player needs: drawings, hotspots, scrolling boxes and the variants of components.

Whatever never moves is one drawing. Each part's `box` is relative to the part that holds it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from opencore import FigmaAPI, Node
from opencore.document import CORNERS, Props, to_hex
from opencore.document.node_types import FRAMES
from opencore.errors import show
from opencore.geometry import Box, intersection, union
from opencore_prototype.frames import fixed_children
from opencore_prototype.graph import Link, own_links, reactions_of, visible_layers
from opencore_prototype.linking import OPENABLE
from opencore_prototype.notes import open_notes
from opencore_prototype.pictures import Pictures

_PLAYED = ("NODE", "BACK", "CLOSE", "URL")
_PASSING = ("ON_HOVER", "ON_PRESS")
_LONGEST_LABEL = 200


def _relative(box: Box, origin: Box) -> list[float]:
    return [round(part, 2) for part in (box[0] - origin[0], box[1] - origin[1], box[2], box[3])]


def _shown_children(node: Node) -> list[Node]:
    is_leaf = node.kind == "BOOLEAN_OPERATION" or not node.document.children(node.record)
    return [] if is_leaf else [each for each in node.children if each.visible]


def _words(nodes: Sequence[Node]) -> str:
    return " ".join(each.characters for node in nodes for each in visible_layers(node) if each.kind == "TEXT")


def _background_blur(node: Node) -> float:
    blurs = (each for each in node.value("effects") if each["type"] == "BACKGROUND_BLUR" and each["visible"])
    return float(max((each["radius"] for each in blurs), default=0))


def _changing_instance(link: Link) -> Node | None:
    """The instance around a link that can show the variant which it leads to."""
    node: Node | None = link.source
    while link.kind == "CHANGE_TO" and link.destination and link.destination.kind == "COMPONENT" and node:
        component = node.main_component if node.kind == "INSTANCE" else None
        if component and component.record.parent is link.destination.record.parent:
            return node
        node = node.parent
    return None


class Parts:
    def __init__(self, figma: FigmaAPI, with_notes: bool) -> None:
        self.pictures = Pictures()
        self.remarks: dict[str, None] = {}
        """Where the player differs from Figma's."""
        self._figma, self._with_notes = figma, with_notes
        self._changing: set[str] = set()
        self._moving: set[str] = set()
        """Layers that scroll or change, and those that hold any."""
        self._scroll_targets: set[str] = set()
        self._resting: dict[Node, dict[Node, list[Node]]] = {}

    def screen(self, id: str) -> Props:
        node = self._figma.node(id)
        self._changing, self._moving, self._scroll_targets = set(), set(), set()
        self._survey(node)
        background = node.value("overlayBackground")
        return {
            "id": id,
            "name": node.name,
            "root": self._layer(node, node.bounds),
            "position": node.value("overlayPositionType"),
            "backdrop": to_hex(background["color"]) if "color" in background else None,
            "dismissable": node.value("overlayBackgroundInteraction") != "NONE",
        }

    def _survey(self, root: Node) -> None:
        for node in visible_layers(root):
            links = list(own_links(node))
            self._scroll_targets |= {link.action["destinationId"] for link in links if link.kind == "SCROLL_TO"}
            changing = [each for each in map(_changing_instance, links) if each]
            self._changing |= {each.id for each in changing}
            scrolls = node.value("overflowDirection") != "NONE" or fixed_children(node)
            for above in [*([node] if scrolls else []), *(each.parent for each in changing)]:
                while above is not None:
                    self._moving.add(above.id)
                    above = above.parent

    def _layer(self, node: Node, origin: Box) -> Props:
        """One part for a layer that is a screen, moves, or holds something that does."""
        self._figma.document.budget.check()
        if node.id not in self._changing:
            return self._state(node, origin)
        component, parent = node.main_component, node.parent
        assert component is not None and parent is not None
        document, states, pending = node.document, {}, [component]
        resting = self._resting_variants(component)
        offset = _relative(parent.bounds, origin) if parent.kind != "PAGE" else None
        for variant in pending:
            with document.savepoint() as start:
                node.swap_component(variant)
                self._survey(node)
                # The swap may move the parent, which stays where it is in the player.
                at = (parent.bounds[0] - offset[0], parent.bounds[1] - offset[1], 0, 0) if offset else origin
                states[variant.id] = self._state(node, at)
                links = (link for layer in visible_layers(node) for link in own_links(layer))
                reached = [link.destination for link in links if _changing_instance(link) == node]
                document.roll_back(start)
            reached += resting.get(variant, ())
            pending += [each for each in dict.fromkeys(reached) if each and each not in pending]
        return {"box": states[component.id]["box"], "name": node.name, "state": component.id, "states": states}

    def _resting_variants(self, component: Node) -> dict[Node, list[Node]]:
        """For each variant of the set, those whose hover or press shows it. One shows when the pointer has gone."""
        owner = component.parent
        if owner is None or owner.kind != "COMPONENT_SET":
            return {}
        if owner not in self._resting:
            found = self._resting[owner] = {}
            for variant in owner.children:
                for link in (link for layer in visible_layers(variant) for link in own_links(layer)):
                    if link.trigger["type"] in _PASSING and link.destination:
                        found.setdefault(link.destination, []).append(variant)
        return self._resting[owner]

    def _state(self, node: Node, origin: Box) -> Props:
        box, children = node.bounds, _shown_children(node)
        part = self._hotspot(node, box, origin)
        if blur := _background_blur(node):
            part |= {"blur": blur, "radii": [node.value(each) for each in CORNERS]}
        is_masked = any(each.value("isMask") for each in children)
        if node.id in self._moving and is_masked:
            self.remarks[f"{show(node.name)} has a mask, so nothing in it scrolls or changes variant."] = None
        if node.id not in self._moving or is_masked:
            inside = box if node.value("clipsContent") else None
            return part | {"parts": [self._drawing([node], box), *self._hotspots(children, box, inside)]}
        fixed = [each for each in fixed_children(node) if each.visible]
        scrolled = [each for each in children if each not in fixed]
        if node.value("itemReverseZIndex") and node.value("layoutMode") != "NONE":
            scrolled.reverse()
        is_frame = node.kind in FRAMES
        return part | {
            "opacity": node.value("opacity"),
            "radii": [node.value(each) for each in CORNERS],
            "clips": node.value("clipsContent"),
            "scroll": node.value("overflowDirection"),
            "extent": self._extent(node, scrolled),
            "surface": self._placed(self.pictures.of_surface(node), box) if is_frame else None,
            "parts": list(self._content(scrolled, box, together=not node.value("itemReverseZIndex"))),
            "fixed": [
                self._layer(each, box) | {"bottom": each.value("constraints")["vertical"] == "MAX"} for each in fixed
            ],
            "border": self._placed(self.pictures.of_border(node), box) if is_frame else None,
        }

    def _extent(self, frame: Node, children: Sequence[Node]) -> list[float]:
        """How far the content reaches, with the padding after it."""
        x, y, width, height = _relative(union(each.bounds for each in children) or frame.bounds, frame.bounds)
        padded = frame.value("layoutMode") != "NONE"
        right, bottom = (frame.value(side) * padded for side in ("paddingRight", "paddingBottom"))
        return [max(frame.width, x + width + right), max(frame.height, y + height + bottom)]

    def _content(self, nodes: Sequence[Node], origin: Box, together: bool) -> Iterator[Props]:
        def is_still(node: Node) -> bool:
            return together and not (node.id in self._moving or node.id in self._changing or _background_blur(node))

        for still, run in ((key, list(group)) for key, group in groupby(nodes, is_still)):
            if still:
                yield self._drawing(run, origin)
                yield from self._hotspots(run, origin, None)
            else:
                yield from (self._layer(each, origin) for each in run)

    def _drawing(self, nodes: Sequence[Node], origin: Box) -> Props:
        drawn = [each for each in nodes if each.kind != "SLICE"]
        placed = self._placed(self.pictures.of_layers(drawn), origin) if drawn else None
        return placed | {"label": _words(drawn)} if placed else {"box": [0, 0, 0, 0]}

    def _placed(self, picture: tuple[int, Box] | None, origin: Box) -> Props | None:
        return {"picture": picture[0], "box": _relative(picture[1], origin)} if picture else None

    def _hotspots(self, nodes: Sequence[Node], origin: Box, clip: Box | None) -> Iterator[Props]:
        for node in nodes:
            box = intersection(node.bounds, clip) if clip else node.bounds
            if box is None and node.value("clipsContent"):
                continue
            inside = box if node.value("clipsContent") else clip
            if box and (part := self._hotspot(node, box, origin)).keys() != {"box"}:
                yield part | {"parts": list(self._hotspots(_shown_children(node), box, inside))}
            else:
                yield from self._hotspots(_shown_children(node), origin, inside)

    def _hotspot(self, node: Node, box: Box, origin: Box) -> Props:
        part: Props = {"box": _relative(box, origin)}
        reactions = reactions_of(node)
        if (link := node.value("hyperlink")) and link["type"] == "URL" and not reactions:
            reactions = [{"trigger": {"type": "ON_CLICK"}, "actions": [{"type": "URL", "url": link["value"]}]}]
        reactions = [each | {"actions": self._playable(node, each)} for each in reactions]
        if reactions := [each for each in reactions if each["actions"]]:
            part |= {"reactions": reactions, "label": _words([node])[:_LONGEST_LABEL] or node.name}
        if node.id in self._scroll_targets:
            part["id"] = node.id
        if self._with_notes and (notes := open_notes(node)):
            part["notes"] = [{"text": each["text"], "author": each.get("author")} for each in notes]
        return part

    def _playable(self, node: Node, reaction: Props) -> list[Props]:
        playable = []
        for action in reaction["actions"]:
            id, transition = action.get("destinationId"), action.get("transition") or {}
            link = Link(node, reaction["trigger"], action, self._figma.get_node_by_id(id) if id else None)
            if action["type"] not in _PLAYED or "MEDIA" in reaction["trigger"]["type"]:
                self.remarks["Variables, conditions and video do not play."] = None
            elif link.is_dead:
                self.remarks[f"The link of {show(node.name)} leads to a layer that is gone."] = None
            elif action["type"] == "URL" and not OPENABLE.fullmatch(action["url"].strip()):
                self.remarks[f"The link of {show(node.name)} is left out: only web and mail addresses open."] = None
            else:
                if transition.get("type") == "SMART_ANIMATE" or transition.get("matchLayers"):
                    self.remarks["Smart animate plays as a dissolve."] = None
                playable.append(action | {"destinationId": link.screen.id} if link.screen else action)
        return playable
