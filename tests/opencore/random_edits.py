"""Seeded random edits through the Plugin API."""

from contextlib import suppress

from opencore import ToolError

SIZINGS = ("FIXED", "HUG", "FILL")
CONSTRAINTS = ("MIN", "CENTER", "MAX", "STRETCH", "SCALE")
WORDS = ["Save", "a", "wrapping label text", "two\nlines", "", "Quarterly revenue by region"]
CHOICES = {
    "layoutMode": ("NONE", "HORIZONTAL", "VERTICAL", "HORIZONTAL", "VERTICAL", "GRID"),
    "layoutWrap": ("NO_WRAP", "WRAP"),
    "layoutSizingHorizontal": SIZINGS,
    "layoutSizingVertical": SIZINGS,
    "layoutPositioning": ("AUTO", "ABSOLUTE"),
    "primaryAxisAlignItems": ("MIN", "CENTER", "MAX", "SPACE_BETWEEN", "SPACE_AROUND", "SPACE_EVENLY"),
    "counterAxisAlignItems": ("MIN", "CENTER", "MAX", "BASELINE"),
    "counterAxisSizingMode": ("FIXED", "AUTO"),
    "itemSpacing": (-6, 0, 12),
    "paddingLeft": (0, 9, 70),
    "paddingTop": (0, 5),
    "minWidth": (None, 60, 150),
    "maxWidth": (None, 80),
    "minHeight": (None, 40),
    "visible": (True, True, False),
    "rotation": (0, 90, 30, 180),
    "x": (0, -20, 33.5),
    "y": (0, 41),
    "strokes": ([], [{"type": "SOLID", "color": "#000"}]),
    "strokeAlign": ("INSIDE", "OUTSIDE"),
    "strokeWeight": (1, 6),
    "strokesIncludedInLayout": (True, False),
    "cornerRadius": (0, 30),
    "gridColumnCount": (1, 2, 3),
    "gridColumnSizes": ([{"type": "HUG"}], [{"type": "FIXED", "value": 40}, {"type": "FLEX"}]),
    "characters": WORDS,
    "fontSize": (10, 24),
    "textAutoResize": ("NONE", "HEIGHT", "WIDTH_AND_HEIGHT"),
    "fills": ([], [{"type": "SOLID", "color": "teal"}]),
    "constraints": [{"horizontal": h, "vertical": v} for h in CONSTRAINTS for v in CONSTRAINTS],
    "name": ("One", "Two"),
}


def prepare(figma):
    collection = figma.create_variable_collection("Theme")
    other = collection.add_mode("Other")
    for name, type, first, second in (
        ("gap", "FLOAT", 4, 30),
        ("label", "STRING", "Hi", "Hello there"),
        ("shown", "BOOLEAN", True, False),
        ("ink", "COLOR", "#123", "#fed"),
    ):
        figma.create_variable(name, type, collection.id, first).set_value_for_mode(other, second)
    figma.create_text_style().name = "Body"
    card = figma.create_auto_layout("VERTICAL")
    row = figma.create_auto_layout()
    card.append_child(row)
    for parent in (card, row, row):
        parent.append_child(figma.create_text().set({"characters": "Label"}))
        parent.append_child(figma.create_rectangle())
    component = figma.create_component_from_node(card)
    component.create_slot().set({"layoutMode": "VERTICAL"}).append_child(figma.create_ellipse())
    component.create_instance()


def edit(figma, rng):
    """One edit, which may be refused."""
    page = figma.current_page
    nodes = page.find_all() or [figma.create_frame()]
    node, other = rng.choice(nodes), rng.choice(nodes)
    containers = [page, *(each for each in nodes if "appendChild" in each.members())]
    components = [each for each in figma.components() if each.type == "COMPONENT"] or [figma.create_component()]
    instances = [each for each in nodes if each.type == "INSTANCE"] or [node]
    slots = [each for each in nodes if each.type == "SLOT"] or [node]
    collection = figma.variables.collection("Theme")
    mode = rng.choice(collection.modes)["modeId"]

    def create():
        new = rng.choice([figma.create_frame, figma.create_auto_layout, figma.create_ellipse, figma.create_line])()
        rng.choice(containers).append_child(new)

    def insert():
        parent = rng.choice(containers)
        parent.insert_child(rng.randint(0, len(parent.children)), node)

    def assign():
        name = rng.choice([name for name in CHOICES if name in node.members()])
        node.assign(name, rng.choice(CHOICES[name]))

    def bind():
        fields = {"itemSpacing": "gap", "width": "gap", "fontSize": "gap", "characters": "label"}
        node.bind(*rng.choice([*fields.items(), ("visible", "shown"), ("fills", "ink")]))

    actions = [
        *[assign] * 14,
        *[create, insert, bind] * 2,
        lambda: rng.choice(containers).append_child(figma.create_text().set({"characters": rng.choice(WORDS)})),
        lambda: node.resize(rng.choice((20, 130, 300)), rng.choice((15, 90))),
        lambda: node.resize(rng.choice((50, 210)), rng.choice((35, 140))),
        lambda: node.remove() if len(nodes) > 25 else node.duplicate(),
        lambda: node.clone() if len(nodes) < 80 else node.remove(),
        lambda: node.rescale(1.5),
        lambda: figma.group([node, other]),
        lambda: figma.boolean_operation(rng.choice(["UNION", "SUBTRACT"]), [node.id, other.id]),
        lambda: figma.ungroup(node),
        lambda: figma.create_component_from_node(node),
        lambda: rng.choice(containers).append_child(rng.choice(components).create_instance()),
        lambda: rng.choice(instances).swap_component(rng.choice(components)),
        lambda: rng.choice([rng.choice(instances).detach_instance, rng.choice(instances).remove_overrides])(),
        lambda: node.set_explicit_variable_mode_for_collection(collection, mode),
        lambda: figma.set_variable_value("gap", mode, rng.choice((2, 18, 44))),
        lambda: node.assign("textStyleId", figma.style("Body").id),
        lambda: figma.style("Body").assign("fontSize", rng.choice((11, 19))),
        lambda: other.width,
        lambda: rng.choice(slots).append_child(rng.choice([node, figma.create_auto_layout()])),
        lambda: rng.choice(slots).append_child(rng.choice(components).create_instance()),
        lambda: rng.choice([rng.choice(slots).reset_slot, rng.choice(components).create_slot])(),
    ]
    rng.choice(actions)()


def scramble(session, rng, count):
    """One step of so many edits, less those that are refused."""
    with session.transaction() as figma:
        for _ in range(count):
            with suppress(ToolError), figma.document.savepoint():
                edit(figma, rng)
