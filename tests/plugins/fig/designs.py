"""Documents made here, which between them use every feature that a .fig file can hold."""

from io import BytesIO

from PIL import Image


def paint(color, **more):
    return {"type": "SOLID", "color": color, **more}


def add(parent, node, **values):
    parent.append_child(node)
    for name, value in values.items():
        node.assign(name, value)
    return node


def text(figma, parent, characters, **values):
    return add(parent, figma.create_text(), characters=characters, **values)


def picture_bytes(color="teal"):
    image, out = Image.new("RGB", (8, 6), color), BytesIO()
    image.paste("orange", (0, 0, 4, 3))
    image.save(out, "PNG")
    return out.getvalue()


def shapes(figma):
    page = figma.current_page
    section = add(page, figma.create_section(), name="Shapes", devStatus={"type": "READY_FOR_DEV", "description": "Go"})
    section.resize_without_constraints(900, 300)
    stops = [{"position": 0, "color": "red"}, {"position": 1, "color": "#0000ff80"}]
    shadow = {"color": "#0008", "offset": {"x": 2, "y": 4}, "radius": 6, "spread": 1}
    ramp = {"startRadius": 1, "startOffset": {"x": 0.5, "y": 0}, "endOffset": {"x": 0.5, "y": 1}}
    image = {"type": "IMAGE", "imageHash": figma.create_image(picture_bytes()).hash}
    outlined = {"strokes": [paint("navy")], "strokeWeight": 4}
    variety = [
        (figma.create_rectangle, {"topLeftRadius": 20, "cornerSmoothing": 0.5, **outlined, "strokeTopWeight": 9}),
        (figma.create_rectangle, {"fills": [image | {"scaleMode": "FIT", "filters": {"saturation": -0.5}}]}),
        (figma.create_rectangle, {"effects": [{"type": "DROP_SHADOW", **shadow}, {"type": "INNER_SHADOW", **shadow}]}),
        (figma.create_ellipse, {"arcData": {"startingAngle": 0, "endingAngle": 4, "innerRadius": 0.5}, "opacity": 0.5}),
        (figma.create_star, {"pointCount": 7, "fills": [{"type": "GRADIENT_RADIAL", "gradientStops": stops}]}),
        (figma.create_polygon, {"rotation": 30, "blendMode": "MULTIPLY", **outlined, "dashPattern": [6, 3]}),
        (figma.create_line, {**outlined, "strokeCap": "ARROW_LINES", "locked": True}),
        (figma.create_ellipse, {"effects": [{"type": "LAYER_BLUR", "radius": 8, "blurType": "PROGRESSIVE", **ramp}]}),
    ]
    for column, (create, values) in enumerate(variety):
        add(section, create(), x=10 + column * 110, y=20, **values)
    corners = [{"x": 0, "y": 0, "cornerRadius": 8}, {"x": 80, "y": 0}, {"x": 80, "y": 80}, {"x": 0, "y": 80}]
    edges = [{"start": at, "end": (at + 1) % 4} for at in range(4)] + [{"start": 0, "end": 2}]
    edges[1] |= {"tangentStart": {"x": 20, "y": 20}}
    regions = [
        {"windingRule": "EVENODD", "loops": [[0, 1, 4]], "fills": [paint("gold")]},
        {"windingRule": "NONZERO", "loops": [[2, 3, 4]]},
    ]
    network = {"vertices": corners, "segments": edges, "regions": regions}
    add(section, figma.create_vector(), vectorNetwork=network, fills=[paint("teal")], x=10, y=160).resize(120, 100)
    operands = [add(section, figma.create_ellipse(), x=x, y=160) for x in (160, 210)]
    figma.boolean_operation("EXCLUDE", [each.id for each in operands]).name = "Boolean"
    mask = add(section, figma.create_ellipse(), x=340, y=160, isMask=True, maskType="VECTOR")
    figma.group([mask, add(section, figma.create_rectangle(), x=370, y=160, fills=[paint("crimson")])])
    add(page, figma.create_slice(), exportSettings=[{"format": "PDF", "suffix": "-print", "contentsOnly": False}])
    second = figma.create_page().set({"name": "Second", "backgrounds": [paint("#222")]})
    second.guides = [{"axis": "Y", "offset": 40}]
    second.set_plugin_data("owner", "design")
    second.set_shared_plugin_data("tokens", "dark-theme", "{}")


def layouts(figma):
    page = figma.current_page
    row = add(page, figma.create_auto_layout(), name="Row", y=320, fills=[paint("#eee")], itemSpacing=8, paddingLeft=12)
    row.resize(300, 100)
    row.set({"layoutWrap": "WRAP", "counterAxisSpacing": 4, "primaryAxisAlignItems": "SPACE_BETWEEN"})
    row.set({"layoutSizingVertical": "HUG", "overflowDirection": "VERTICAL", "numberOfFixedChildren": 1})
    for limit in ({"minWidth": 120}, {"maxHeight": 60}, {"layoutSizingHorizontal": "FILL"}):
        add(row, figma.create_frame(), fills=[paint("plum")], **limit)
    pinned = {"horizontal": "MAX", "vertical": "CENTER"}
    add(row, figma.create_ellipse(), layoutPositioning="ABSOLUTE", constraints=pinned).resize(10, 10)
    grid = add(
        page, figma.create_frame(), name="Grid", x=320, y=320, layoutMode="GRID", gridColumnCount=2, gridRowGap=6
    )
    grid.resize(260, 200)
    grid.assign("gridColumnSizes", [{"type": "FIXED", "value": 60}, {"type": "FLEX", "value": 2}])
    columns = {"pattern": "COLUMNS", "alignment": "STRETCH", "count": 4, "gutterSize": 8, "offset": 4}
    grid.layout_grids = [columns | {"sectionSize": 10, "color": "#f002"}]
    for values in ({}, {"layoutSizingHorizontal": "FILL"}, {"gridColumnSpan": 2, "gridChildHorizontalAlign": "MAX"}):
        cell = add(grid, figma.create_rectangle(), fills=[paint("olive")])
        cell.resize(40, 40)
        cell.set(values)


def rich_text(figma):
    body = text(figma, figma.current_page, "Grüße, bold link\nfirst item\nsecond item", name="Rich", x=600, y=320)
    body.set({"fontSize": 18, "lineHeight": {"unit": "PERCENT", "value": 150}, "paragraphSpacing": 6})
    body.set_range_font_name(7, 11, {"family": "Inter", "style": "Bold"})
    body.set_range_fills(7, 16, [paint("crimson")])
    body.set_range_text_decoration(12, 16, "UNDERLINE")
    body.set_range_hyperlink(12, 16, {"type": "URL", "value": "https://example.com/"})
    body.set_range_list_options(17, 39, {"type": "ORDERED"})
    cut = text(figma, figma.current_page, "far too many words for one line", name="Cut", x=600, y=460, textCase="UPPER")
    cut.resize(90, 20)
    cut.set({"textAutoResize": "HEIGHT", "textTruncation": "ENDING", "maxLines": 1})
    cut.set({"letterSpacing": {"unit": "PIXELS", "value": 1}, "openTypeFeatures": {"TNUM": True, "SS01": True}})


def design_system(figma):
    page = figma.current_page
    theme = figma.create_variable_collection("Theme")
    dark = theme.add_mode("Dark")
    ink = figma.create_variable("ink", "COLOR", theme.id, "#123")
    ink.set_value_for_mode(dark, "#fed")
    accent = figma.create_variable("accent", "COLOR", theme.id, "#000")
    for mode in theme.modes:
        accent.set_value_for_mode(mode["modeId"], {"type": "VARIABLE_ALIAS", "id": ink.id})
    gap = figma.create_variable("gap", "FLOAT", theme.id, 4)
    gap.set_value_for_mode(dark, 16)
    gap.scopes, gap.description = ["GAP", "STROKE_FLOAT"], "Between things"
    gap.set_variable_code_syntax("WEB", "var(--gap)")
    greeting = figma.create_variable("greeting", "STRING", theme.id, "Hello")
    figma.create_variable("weight", "FLOAT", theme.id, 700).set_value_for_mode(dark, 300)
    surface, heading, lift = figma.create_paint_style(), figma.create_text_style(), figma.create_effect_style()
    surface.name, surface.paints, surface.description = "Surface", [paint("lavender")], "Behind cards"
    heading.name, heading.font_size = "Heading", 20
    lift.name, lift.effects = (
        "Lift",
        [{"type": "DROP_SHADOW", "color": "#0004", "offset": {"x": 0, "y": 2}, "radius": 4}],
    )
    figma.create_grid_style().name = "Columns"

    icons = []
    for at, (name, create) in enumerate((("Dot", figma.create_ellipse), ("Star", figma.create_star))):
        icons.append(add(page, figma.create_component(), name=name, x=at * 40, y=560, fills=[]))
        icons[-1].resize(20, 20)
        glyph = add(icons[-1], create(), name="Glyph")
        glyph.resize(20, 20)
        glyph.bind("fills", "accent")
    variants = []
    for at, size in enumerate(("Small", "Large")):
        button = add(
            page, figma.create_component(), name=f"Size={size}", x=100 + at * 120, y=560, layoutMode="HORIZONTAL"
        )
        button.set({"counterAxisSizingMode": "AUTO", "paddingLeft": 4 + at * 10, "fills": [paint("skyblue")]})
        button.bind("itemSpacing", "gap")
        add(button, icons[0].create_instance(), name="Icon")
        text(figma, button, "Go", name="Label")
        variants.append(button)
    buttons = figma.combine_as_variants(variants, page).set({"name": "Button", "description": "Press it"})
    label = buttons.add_component_property("Label", "TEXT", "Go")
    shown = buttons.add_component_property("Has icon", "BOOLEAN", True)
    icon = buttons.add_component_property("Icon", "INSTANCE_SWAP", icons[0].id)
    for variant in variants:
        variant.children[0].component_property_references = {"visible": shown, "mainComponent": icon}
        variant.children[1].component_property_references = {"characters": label}
    card = add(page, figma.create_component(), name="Card", y=620, layoutMode="VERTICAL", counterAxisSizingMode="AUTO")
    card.set({"fillStyleId": surface.id, "effectStyleId": lift.id})
    text(figma, card, "Title", name="Title", textStyleId=heading.id)
    text(figma, card, "Body", name="Body").bind("fontWeight", "weight")
    add(card, variants[0].create_instance(), name="Action").set_properties({"Label": "Open"})

    first, second, third = (add(page, card.create_instance(), x=x, y=620) for x in (150, 350, 550))
    first.name = "First"
    title, body, action = first.children
    title.characters = "A longer title"
    title.set_range_fills(2, 8, [paint("crimson")])
    body.fills = [paint("green")]
    action.set_properties({"Size": "Large", "Label": "Buy now", "Icon": icons[1].id})
    action.children[0].children[0].opacity = 0.5
    second.set({"name": "Second", "fills": [paint("black")], "cornerRadius": 6})
    second.set_explicit_variable_mode_for_collection(theme, dark)
    second.children[0].font_size = 30
    second.children[1].bind("fills", "ink")
    second.children[2].set_properties({"Has icon": False, "Label": {"type": "VARIABLE_ALIAS", "id": greeting.id}})
    third.children[1].font_size = 9
    third.rescale(2)


def surfaces(figma):
    page = figma.current_page
    tile = add(page, figma.create_ellipse(), name="Tile", y=800)
    tile.resize(10, 10)
    pattern = {"type": "PATTERN", "sourceNodeId": tile.id, "tileType": "HORIZONTAL_HEXAGONAL"}
    add(page, figma.create_rectangle(), x=20, y=800, fills=[pattern | {"spacing": {"x": 0.5, "y": 0}}])
    effects = [
        {"type": "NOISE", "noiseType": "DUOTONE", "secondaryColor": "#fff8", "density": 0.5},
        {"type": "TEXTURE", "radius": 3, "noiseSize": 2},
        {"type": "GLASS", "depth": 5, "lightAngle": 30},
    ]
    for at, effect in enumerate(effects):
        add(page, figma.create_rectangle(), x=130 + at * 110, y=800, effects=[effect])
    font = {"family": "Inter", "style": "Regular", "variationSettings": {"wght": 550}}
    quote = text(figma, page, "“Hung”", x=460, y=800, fontName=font, hangingPunctuation=True, hangingList=True)
    quote.text_direction = "LTR"
    quote.set_range_indentation(0, 6, 1)


def slots(figma):
    main = add(figma.current_page, figma.create_component(), name="Panel", y=920, layoutMode="VERTICAL")
    main.set({"documentationLinks": [{"uri": "https://example.com/"}]})
    add(main.create_slot(), figma.create_ellipse(), name="Default")
    add(figma.current_page, main.create_instance(), name="Unfilled", x=120, y=920)
    filled = add(figma.current_page, main.create_instance(), name="Filled", x=240, y=920)
    filled.children[0].children[0].remove()
    add(filled.children[0], figma.create_star(), name="Content")


def brands(figma):
    base = figma.create_variable_collection("Base")
    tint = figma.create_variable("tint", "COLOR", base.id, "gray")
    tint.hidden_from_publishing = True
    figma.document.set(figma.create_paint_style().record, {"key": "abc", "remote": True, "deleted": True})
    brand = base.extend("Brand")
    tint.set_value_for_mode(brand.default_mode_id, "teal")
    swatch = add(figma.current_page, figma.create_rectangle(), name="Swatch", x=360, y=920)
    swatch.bind("fills", "tint")
    swatch.set_explicit_variable_mode_for_collection(brand, brand.default_mode_id)


def prototype(figma):
    page = figma.current_page
    home = add(page, figma.create_frame(), name="Home", x=480, y=920, overflowDirection="VERTICAL")
    add(home, figma.create_rectangle(), name="Bar")
    sheet = add(page, figma.create_frame(), name="Sheet", x=600, y=920, overlayPositionType="BOTTOM_CENTER")
    sheet.assign("overlayBackground", {"type": "SOLID_COLOR", "color": {"r": 0, "g": 0, "b": 0, "a": 0.5}})
    sheet.assign("overlayBackgroundInteraction", "CLOSE_ON_CLICK_OUTSIDE")
    sheet.assign("annotations", [{"label": "Too tall", "properties": [{"type": "height"}]}])
    rise = {"type": "MOVE_IN", "direction": "TOP", "matchLayers": False, "easing": {"type": "LINEAR"}, "duration": 0.25}
    overlay = {"type": "NODE", "destinationId": sheet.id, "navigation": "OVERLAY", "transition": rise}
    link = {"type": "URL", "url": "https://example.com/"}
    reactions = [
        {"trigger": {"type": "ON_CLICK"}, "actions": [overlay]},
        {"trigger": {"type": "ON_KEY_DOWN", "keyCodes": [13], "device": "KEYBOARD"}, "actions": [link]},
        {"trigger": {"type": "AFTER_TIMEOUT", "timeout": 2}, "actions": [{"type": "BACK"}]},
    ]
    home.assign("reactions", reactions)
    home.assign("numberOfFixedChildren", 1)
    page.assign("flowStartingPoints", [{"nodeId": home.id, "name": "Start"}])


PARTS = (shapes, layouts, rich_text, design_system, surfaces, slots, brands, prototype)


def everything(figma):
    for part in PARTS:
        part(figma)


def named(figma, name):
    return figma.current_page.find_one(lambda node: node.name == name)
