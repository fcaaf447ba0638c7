"""Random arguments for any tool, from its schema: mostly plausible, sometimes hostile."""

import json
from base64 import b64encode

from opencore import ToolError
from opencore.document import node_types

HOSTILE = [
    *(
        None,
        True,
        "",
        " ",
        "nope",
        "0:0",
        "assets",
        "I1:1;9:9",
        "1:1;",
        "../x",
        "\x00",
        "\ud800",
        "é<&\"'`{",
        "x" * 3000,
    ),
    *(0, -1, 0.5, 1e9, -1e18, 1e308, 1e-12, 2**70, float("nan"), float("inf"), "1e999", "12px"),
    *([], [[]], [None], [1, 2], ["1:1", "1:1"], {}, {"a": {"b": []}}, "[", "{}", "[{}]", "null"),
]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" stroke="red"/></svg>'
JSX = [
    '<Frame flex="row" wrap w={120} gap={4}><Text w="fill">Some words</Text><Star bg="$ink" /></Frame>',
    '<Component name="Chip" flex="row" p={4}><Text name="Label">Chip</Text></Component>',
    '<Group><Ellipse mask /><Rect rotate={20} shadow="0 2 4 #0003" /></Group>',
    '<Frame grid columns="1fr 40" w={90}><Line /><Vector d="M0 0L9 9" stroke="red" /></Frame>',
    '<Frame name="Start" flow flex="col" scroll onClick="back"><Rect fixed onHover={{overlay: "Start"}} /></Frame>',
    '<Component name="Card" flex="col" justify="evenly" noise><Slot name="Body"><Rect /></Slot></Component>',
    '<><ComponentSet name="Tag" properties={{Label: "a"}}>'
    '<Component name="Size=Small"><Star stroke="red" /></Component>'
    '<Component name="Size=Large"><Text componentPropertyReferences={{characters: "Label"}}>a</Text></Component>'
    '</ComponentSet><Instance of="Tag" Size="Large" /></>',
]
TOKENS = [
    '{"c": {"$type": "color", "ink": {"$value": "#123"}, "text": {"$value": "{c.ink}"}}, "gap": {"$type": "dimension", '
    '"$value": {"value": 1, "unit": "rem"}}, "lift": {"$type": "shadow", "$value": {"color": "{c.ink}", "blur": 4}}}',
    '{"global": {"size": {"value": "4 * 2", "type": "spacing"}, "body": {"type": "typography", "value": '
    '{"fontFamily": "Inter", "fontSize": "{size}"}}}, "$themes": [], "$metadata": {"tokenSetOrder": ["global"]}}',
    ":root { --ink: oklch(0.5 0.1 20); --gap: calc(2 * 4px); --text: var(--ink) } .dark { --ink: #fff }",
    "@theme { --color-brand: rgb(1 2 3 / 50%); --text-lg: 1.5rem; --shadow-sm: 0 1px 2px #0003 }",
]
TYPESCRIPT = """import { cva } from "cva";
const tag = cva("a", { variants: { size: { sm: "b", "lg": `c ${1}` } } }); // <Tag />
interface Props extends React.ComponentProps<"span"> { size?: "small" | "large"; label: Array<() => void> }
export function Tag({ size = "small", ...rest }: Props & { children?: ReactNode }) { return <span {...rest} /> }
"""
HTML = '<div style="display: flex; gap: var(--gap, 4px)"><p>Some <b>words</b></p><input value="x"></div>'
LINKS = [{"onClick": "Start"}, {"onDrag": "back", "flow": "Main"}, {"fixed": True}, {"onHover": {"changeTo": "Large"}}]
CODE = [
    "figma.currentPage.children[0]?.remove()",
    "figma.createFrame(); throw new Error('half way')",
    "const n = figma.currentPage.findAll().pop(); n.name = 'x'; return n.id",
]
COLORS = ["red", "#0f08", "hsl(20 50% 50%)"]
PATHS = ["M0 0L20 0L10 30Z", "M5 5", "M0 0C9 0 9 9 0 9M3 3H8", '{"vertices": [{"x": 0, "y": 0}], "segments": []}']
WORDS = {
    **dict.fromkeys(["color", "fill", "stroke"], COLORS),
    "jsx": JSX,
    "code": CODE,
    "svg": [SVG],
    "source": TOKENS,
    "find": ["red", "Inter", "words", "#000"],
    "replacement": ["blue", "Inter", "other words"],
    "edit": ["duplicate", "group", "remove", "add_auto_layout", "make_component", "detach"],
    "selector": ["TEXT", "FRAME > *", "[name*=a]", "INSTANCE TEXT:first-child"],
    "family": ["Inter", "No Such Font"],
    "style": ["Bold", "Italic"],
    "field": ["fills", "strokes", "width", "visible", "characters", "itemSpacing", "cornerRadius", "opacity"],
    "mode": ["Mode 1", "Other", "Third"],
    "value": ["7", "true", "#abc", "words"],
    "page": ["Page 1"],
    "fileKey": ["a.design"],
    "format": ["PNG", "SVG", "PDF"],
    "label": ["React", "Vue"],
    "componentName": ["Tag"],
    "library": ["kit.design"],
    "name": ["heart", "bell", "Size", "Size=Large", "Size=Small", "gap", "Label"],
}
ID_TYPES = {
    "variable": {"VARIABLE"},
    "collection": {"VARIABLE_COLLECTION"},
    "style": node_types.STYLES,
    "component": {"COMPONENT", "COMPONENT_SET"},
    "code_connect": {"COMPONENT", "COMPONENT_SET", "INSTANCE"},
    "instance": {"INSTANCE"},
    "overrides": {"INSTANCE"},
    "variants": {"COMPONENT"},
    "parent": node_types.CONTAINERS,
    "text": {"TEXT"},
    "font": {"TEXT"},
    "path": {"VECTOR"},
}


class Arguments:
    def __init__(self, rng, session, picture):
        self.rng, self.picture = rng, b64encode(picture).decode()
        self.session = session
        with session.read_records() as document:
            self.types = {each.id: each.type for each in (*document.walk(document.root), *document.assets.subtree())}

    def of(self, tool):
        schema, rng = tool.input_schema, self.rng
        arguments = {
            name: self.value(tool.name, name, each)
            for name, each in schema.get("properties", {}).items()
            if name in schema.get("required", ()) or rng.random() < 0.35
        }
        if arguments and rng.random() < 0.3:
            arguments[rng.choice(list(schema["properties"]))] = rng.choice(HOSTILE)
        return arguments

    def id(self, hint):
        wanted = next((types for word, types in ID_TYPES.items() if word in hint), node_types.SCENE)
        fitting = [id for id, type in self.types.items() if type in wanted]
        return self.rng.choice(fitting if fitting and self.rng.random() < 0.85 else list(self.types))

    def copied(self):
        try:
            return self.session.call("export_figma_clipboard", {"ids": [self.id("")]}).value["html"]
        except ToolError:
            return ""

    def value(self, tool, name, schema):
        rng, type = self.rng, schema.get("type")
        if "anyOf" in schema:
            return self.value(tool, name, rng.choice(schema["anyOf"]))
        if "enum" in schema:
            return rng.choice(schema["enum"])
        if name == "layers":
            return [{"id": self.id(""), **rng.choice(LINKS)}]
        if type == "array":
            return [self.value(tool, name.rstrip("s"), schema.get("items", {})) for _ in range(rng.randint(1, 3))]
        if type == "object":
            known = {key: self.value(tool, key, each) for key, each in schema.get("properties", {}).items()}
            return known or {rng.choice(["Size", "Label", "fontSize", "effects"]): rng.choice([12, "Large", *HOSTILE])}
        if type in ("number", "integer"):
            number = rng.choice([0, 1, 2, 5, 40] if type == "integer" else [0, 0.5, 1, 3, -8, 45, 130])
            return min(max(number, schema.get("minimum", number)), schema.get("maximum", number))
        if type == "boolean":
            return rng.random() < 0.5
        if name == "id" or name.endswith(("_id", "Id")):
            return self.id(tool if name in ("id", "nodeId") else name)
        if name == "source" and "code_connect" in tool:
            return rng.choice(["Tag.tsx", "@acme/ui"])
        if name == "html":
            return self.copied() if "clipboard" in tool else HTML
        if name == "path" and tool in ("import_image", "upload_assets", "set_image_fill"):
            return "photo.png"
        if name == "path" and tool in ("export_prototype", "export_code", "export_assets"):
            return rng.choice(["out.html", "out.pdf", "out"])
        if name == "path" and tool == "open_file":
            return rng.choice(["a.design", "kit.design", "photo.png"])
        if name == "path":
            return rng.choice(PATHS if "path" in tool or "vector" in tool else ["out.png", "out.svg", "b.design"])
        if name == "operations":
            props = {rng.choice(["spacing", "name", "opacity", "direction", "width"]): rng.choice([4, *HOSTILE])}
            return json.dumps([{"id": self.id(""), "props": {"name": "x"}}, {"id": self.id(""), "props": props}])
        return self.picture if name == "image_data" else rng.choice(WORDS.get(name, ["a", "Two words\nand more"]))
