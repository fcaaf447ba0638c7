"""Random edits, as the page might send them."""

from opencore.figma import to_json

PROPS = [{"opacity": 0.5}, {"width": 77}, {"rotation": 30}, {"x": 5}, {"itemSpacing": 3}, {"fontSize": 21}]
PROPS += [{"layoutSizingHorizontal": each} for each in ("FILL", "HUG", "FIXED")] + [{"layoutPositioning": "ABSOLUTE"}]
PLAIN = ("duplicate", "remove", "group", "frame", "ungroup", "add_auto_layout", "make_component", "detach", "reset")


def random_edit(rng, figma):
    """Gives the name, the ids and the arguments."""
    page = figma.current_page
    layers = page.find_all() or [page]
    node, other = rng.choice(layers), rng.choice(layers)
    siblings = node.parent.children if node != page else [page]
    ids = list({each.id: None for each in (node, *rng.choices(siblings, k=rng.choice([0, 0, 1, 3])))})
    x, y, width, height = other.bounds if other != page else (0, 0, 100, 100)
    at, by = [x + rng.random() * width, y + rng.random() * height], {"dx": rng.randint(-50, 50), "dy": 7}
    axis, text = rng.choice([0, 1]), node.value("characters")
    edits = [
        *((name, {}) for name in PLAIN),
        *[("move", by | {"at": at, "copy": rng.random() < 0.2})] * 3,
        *[("set", {"props": rng.choice(PROPS)})] * 2,
        ("nudge", by | {"steps": [rng.randint(-2, 2), rng.randint(-2, 2)]}),
        ("resize", by | {"width": 90, "height": rng.choice([None, 40])}),
        ("drop", {"target": other.id, "where": rng.choice(["above", "below", "into"])}),
        ("restack", {"to": rng.choice(["front", "forward", "backward", "back"])}),
        ("align", {"axis": axis, "to": rng.choice([0, 0.5, 1])}),
        ("distribute", {"axis": axis}),
        ("flip", {"axis": axis}),
        ("toggle", {"name": "visible"}),
        ("set_direction", {"mode": rng.choice(["NONE", "HORIZONTAL", "VERTICAL", "GRID"])}),
        ("draw", {"type": rng.choice(["FRAME", "ELLIPSE", "LINE"]), "start": at, "end": [x, y], "at": at}),
        ("write_text", {"text": "New", "at": at}),
        ("insert", {"view": [x, y, 800, 600], "text": "Pasted"}),
        ("add_entry", {"name": rng.choice(["fills", "strokes", "effects", "layoutGrids"])}),
    ]
    if text:
        edits += [("reword", {"text": f"A {text}", "was": text, "splices": [[0, 0, "A "]]})] * 3
        edits += [("emphasize", {"how": rng.choice(["bold", "italic", "underline"]), "span": [0, 1]})] * 3
    for name, types in {"fills": ["SOLID", "GRADIENT_RADIAL", "IMAGE"], "effects": ["GLASS", "INNER_SHADOW"]}.items():
        if entries := to_json(node.value(name)):
            place = [name, 0, len(entries), entries[0]]
            edits.append(("change_entry", {"place": place, "path": ["type"], "value": rng.choice(types)}))
    if components := figma.components():
        edits.append(("insert", {"view": [x, y, 800, 600], "at": at, "component": rng.choice(components).id}))
    name, arguments = rng.choice(edits)
    return name, ids, arguments
