"""A member that should change the picture does. Storing it is not enough."""

from opencore.document import PROPERTIES
from opencore.document.properties import NodeProperties

SCENE = """<Frame w={160} h={200} bg="white">
  <Frame name="stack" flex="row" wrap w={90} h={70} gap={-4} rowGap={2} bg="#ccc" stroke="black" strokeWidth={3}>
    <Rect name="box" w={30} h={20} rounded={8} bg="red" stroke="black" strokeWidth={2} />
    <Rect name="next" w={30} h={25} bg="blue" /><Rect w={40} h={10} bg="lime" /><Rect x={80} w={30} h={9} />
  </Frame>
  <Frame name="grid" x={115} w={40} h={60} columns={2} rows={2}>
    <Rect name="cell" w="fill" h={9} /><Rect name="dot" w={9} h={9} />
  </Frame>
  <Ellipse name="oval" y={75} w={20} h={20} /><Star name="star" x={25} y={75} w={20} h={20} />
  <Vector name="path" x={55} y={80} d="M0 0L20 5L0 10" stroke="black" strokeWidth={4} />
  <BooleanOperation name="cut" x={100} y={75}><Rect w={20} h={20} /><Rect x={10} w={20} h={9} /></BooleanOperation>
  <Group x={135} y={75}><Ellipse name="mask" mask w={20} h={20} bg="#f008" /><Rect w={20} h={20} bg="blue" /></Group>
  <Text name="text" y={100} w={100} h={60} textDecoration="underline">{"gypsy 101 quip, jumping fig\\nnext!"}</Text>
  <Frame name="pill" x={120} y={160} p={2} bg="red"><Rect w={9} h={9} /></Frame>
  <Frame name="bar" x={120} y={185} flex w={30} bg="red"><Rect w={9} h={9} /></Frame>
  <Text name="short" x={110} y={100} w={40} h={20}>one two three</Text>
  <Text name="list" y={160} listOptions={{type: "UNORDERED"}} size={10} textTruncation="ENDING">{"a\\nb"}</Text>
</Frame>"""
RED = [{"type": "SOLID", "color": "#f0f"}]
PIXELS = {"unit": "PIXELS", "value": 5}
CHANGES = {
    "box": {
        **dict.fromkeys(["strokeWeight", "cornerRadius"], 5),
        **{f"stroke{side}Weight": 5 for side in ("Top", "Right", "Bottom", "Left")},
        **{f"{corner}Radius": 0 for corner in ("topLeft", "topRight", "bottomLeft", "bottomRight")},
        "visible": False, "opacity": 0.5, "blendMode": "MULTIPLY", "isMask": True, "fills": RED, "strokes": RED,
        "effects": [{"type": "LAYER_BLUR", "radius": 4}], "strokeAlign": "OUTSIDE", "dashPattern": [3, 3],
        "cornerSmoothing": 1, "layoutGrow": 1, "layoutAlign": "STRETCH", "layoutPositioning": "ABSOLUTE",
        "minWidth": 40, "maxWidth": 20, "minHeight": 40, "maxHeight": 10,
    },
    "stack": {
        **{f"padding{side}": 40 for side in ("Top", "Right", "Left")},
        "clipsContent": True, "backgrounds": RED, "layoutMode": "VERTICAL", "layoutWrap": "NO_WRAP",
        "counterAxisSizingMode": "AUTO", "primaryAxisAlignItems": "MAX",
        "counterAxisAlignItems": "MAX", "counterAxisAlignContent": "SPACE_BETWEEN", "itemSpacing": 4,
        "counterAxisSpacing": 9, "itemReverseZIndex": True, "strokesIncludedInLayout": True,
    },
    "grid": {"gridColumnCount": 3, "gridColumnGap": 9, "gridColumnSizes": [{"type": "FIXED", "value": 9}]},
    "pill": {"paddingBottom": 9},
    "bar": {"primaryAxisSizingMode": "AUTO"},
    "cell": {"gridColumnSpan": 2, "gridChildVerticalAlign": "MAX"},
    "dot": {"gridChildHorizontalAlign": "MAX"},
    "oval": {"arcData": {"startingAngle": 0, "endingAngle": 3, "innerRadius": 0}},
    "star": {"pointCount": 7, "innerRadius": 0.8},
    "path": {"strokeCap": "ROUND", "strokeJoin": "ROUND", "strokeMiterLimit": 10},
    "cut": {"booleanOperation": "SUBTRACT"},
    "mask": {"maskType": "VECTOR"},
    "text": {
        **dict.fromkeys(["lineHeight", "letterSpacing", "textDecorationOffset", "textDecorationThickness"], PIXELS),
        "characters": "a", "fontName": {"family": "Inter", "style": "Bold"}, "fontSize": 9, "paragraphSpacing": 5,
        "paragraphIndent": 5, "textCase": "UPPER", "textDecoration": "NONE", "textDecorationStyle": "WAVY",
        "textDecorationColor": {"value": RED[0]}, "textDecorationSkipInk": True, "openTypeFeatures": {"ZERO": True},
        "leadingTrim": "CAP_HEIGHT", "textAlignHorizontal": "RIGHT", "textAlignVertical": "BOTTOM",
        "textAutoResize": "WIDTH_AND_HEIGHT", "textDirection": "RTL",
    },
    "short": {"textTruncation": "ENDING"},
    "list": {"listSpacing": 5, "maxLines": 1},
}  # fmt: skip
NOT_IN_PICTURES = """name locked expanded description documentationLinks exportSettings guides layoutGrids gridStyleId
sectionContentsHidden handleMirroring autoRename hyperlink isExposedInstance reactions flowStartingPoints
overflowDirection numberOfFixedChildren annotations devStatus overlayPositionType overlayBackground
overlayBackgroundInteraction prototypeBackgrounds"""
SEEN_IN_SCRIPTS = """fillStyleId strokeStyleId effectStyleId textStyleId constraints gridRowCount gridRowSizes
gridRowGap gridRowSpan gridAutoTracks gridItemsPositioning textWrapStyle hangingList hangingPunctuation"""


def test_each_change_shows(session):
    session.call("render", {"jsx": SCENE})
    unseen = []
    with session.transaction() as figma:
        (scene,) = figma.current_page.children
        before = scene.export()
        for layer, changes in CHANGES.items():
            for name, value in changes.items():
                with figma.document.savepoint() as start:
                    scene.query(f"[name={layer}]").first().assign(name, value)
                    unseen += [name] * (scene.export() == before)
                    figma.document.roll_back(start)
        assert scene.export() == before
    assert not unseen


def test_no_property_is_left_out():
    covered = {name for each in CHANGES.values() for name in each}
    declared = {name for name, each in PROPERTIES.items() if each in vars(NodeProperties).values()}
    assert declared - covered == {*NOT_IN_PICTURES.split(), *SEEN_IN_SCRIPTS.split()}
