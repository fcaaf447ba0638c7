"""Mutated input for the parsers that we wrote. .fig, the clipboard, HTML and merges have their own such tests."""

import json
import random

import pytest

from opencore import InternalError, OpenCoreError
from opencore.document import problems
from tests.opencore.merging.test_damaged_input import damaged
from tests.survival import FACTOR
from tests.survival.arguments import JSX, PATHS, SVG, TOKENS

PIECES = [*"<>{}[]()\"'`/\\*=:;,.#$&-+e \n\0é", "1e999", "-0", "9" * 400, "</", "...", "&#x110000;", "\ud800", "NaN"]
STYLE_SHEETS = [
    ":root { --a: light-dark(#fff, color-mix(in oklch, red 20%, blue)); --b: 222 47% 11%; --c: hsl(var(--b) / .5) }",
    ":root, [data-size=s] { --h-font-size: 2rem; --h-font-family: 'A b', serif; --tilt: clamp(1deg, 2rad / 3, 9deg) }"
    "@media (prefers-color-scheme: dark) { :root:not(.x) { --h-font-size: max(1px, 2pt) } } [data-size=l] { --n: 2 }",
    "@theme inline { --text-s: 12px; --text-s--line-height: calc(4 / 3); --ink: red;"
    "--shadow-a: inset 0 1px var(--ink);"
    "--glow: linear-gradient(45deg in oklab, var(--ink) 10%, #00f0), radial-gradient(circle at 0 0, red, blue) }",
]
SVG_TEXTS = [
    '<svg viewBox="0 0 90 90"><path id="p" d="M0 9C9 0 40 0 80 30"/><text font-size="8" text-anchor="middle">'
    '<textPath href="#p" startOffset="50%">Ab <tspan dy="2 1" rotate="9">cd</tspan></textPath></text></svg>',
    '<svg><text x="1 9" y="20" textLength="60" writing-mode="tb" style="font: italic 700 9px/2 serif">a b'
    '<tspan baseline-shift="sub" text-decoration="overline" direction="rtl" word-spacing="1em">c d</tspan>'
    "</text></svg>",
]
TOKEN_TREES = [
    *map(json.loads, TOKENS[:2]),
    {
        "base": {"$type": "color", "$root": {"$value": {"colorSpace": "hsl", "components": [9, 50, 50], "alpha": 1}}},
        "more": {"$extends": "{base}", "link": {"$ref": "#/base/$root"}},
        "glow": {"$type": "gradient", "$value": [{"color": "{base}", "position": 0}, {"color": "red", "position": 1}]},
        "edge": {"$type": "border", "$value": {"color": "{base}", "width": "1px", "style": "solid"}},
        "dim": {"value": "{base}", "$extensions": {"studio.tokens": {"modify": {"type": "darken", "value": 0.2}}}},
        "far": {"$value": 1, "$extensions": {"com.figma.scopes": ["GAP"], "mode": {"Wide": 2}}},
    },
    {
        "sets": {"core": {"sources": [{"gap": {"$value": 4}}]}},
        "modifiers": {"theme": {"default": "a", "contexts": {"a": [{"x": {"$value": "{gap}"}}], "b": []}}},
        "resolutionOrder": [{"$ref": "#/sets/core"}, {"$ref": "#/modifiers/theme"}],
    },
    {
        "day": {"bg": {"value": "#fff", "type": "color"}},
        "night": {"bg": {"value": "#000", "type": "color"}},
        "$themes": [
            {"name": name, "group": "Time", "selectedTokenSets": {name: "enabled"}} for name in ("day", "night")
        ],
    },
]
PARSERS = {
    "jsx": (
        "render",
        "jsx",
        [
            *JSX,
            '```jsx\n//\n<><p style={{fontSize: "12px"}}>a &amp; <span color="rgb(0 0 0 / 50%)">b</span></p></>\n```',
            '<Rect bg="linear-gradient(90deg, red 10%, #00f)" strokeDash={[1, 2]} {...{w: 5}} />',
        ],
    ),
    "selector": (
        "query_nodes",
        "selector",
        ['FRAME > TEXT[name^="a b"], #1:2 ~ *', ":not(TEXT):nth-child(2n+1) + [fills.0.type=SOLID]", ":is(A, B) .x"],
    ),
    "path": ("create_vector", "path", [*PATHS, "m1-2.5.5e1,3a4 5 30 015 6s1 2 3 4t5 6q1 1 2 2v3h4z"]),
    "tokens": ("import_tokens", "source", TOKENS),
    "style sheet": ("import_tokens", "source", STYLE_SHEETS),
    "svg text": ("import_svg", "svg", SVG_TEXTS),
    "svg": (
        "import_svg",
        "svg",
        [SVG, '<svg><g transform="rotate(9 1 1)"><path d="M0 0h9v9z" style="fill:#f00"/></g></svg>'],
    ),
}


def mutated(rng, text):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = min(len(text), start + rng.choice([0, 0, 1, 3, 20]))
        middle = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[start:end] * rng.choice([2, 300])])
        text = text[:start] + middle + text[end:]
    return text


def outcome(session, tool, arguments):
    """Of a call that is undone again."""
    try:
        step = session.call(tool, arguments).step
    except OpenCoreError as error:
        assert not isinstance(error, InternalError), (arguments, error)
        return "refused"
    assert not list(problems(session.snapshot())), arguments
    if step:
        session.undo()
    return "worked"


@pytest.mark.parametrize("parser", PARSERS)
def test_mutated_input_works_or_is_refused(session, parser):
    tool, parameter, samples = PARSERS[parser]
    rng, outcomes = random.Random(1), set()
    fixed = {"x": 0, "y": 0} if parser == "path" else {}
    with session.transaction() as figma:
        figma.create_variable("ink", "COLOR", figma.create_variable_collection("Theme").id, "red")
        figma.create_frame().append_child(figma.create_text())
    for _ in range(400 * FACTOR):
        text = mutated(rng, rng.choice(samples))
        outcomes.add(outcome(session, tool, fixed | {parameter: text}))
    assert outcomes == {"worked", "refused"}


def test_damaged_token_trees_work_or_are_refused(session, workspace):
    """Valid JSON of the wrong shape, which mutated text rarely is."""
    for tree in (TOKEN_TREES[2], *TOKEN_TREES[:2], TOKEN_TREES[4]):
        session.call("import_tokens", {"source": json.dumps(tree)})
    session.call("create_collection", {"name": "Brand", "extends": "Time"})
    trees = [*TOKEN_TREES, *[json.loads(session.call("design_to_tokens", {"format": "json"}).value["output"])] * 3]
    rng, sessions = random.Random(1), (session, workspace.new())
    sources = (json.dumps(damaged(rng.choice(trees), rng)) for _ in range(300 * FACTOR))
    assert {outcome(rng.choice(sessions), "import_tokens", {"source": each}) for each in sources} == {
        "worked",
        "refused",
    }


def test_damaged_links_work_or_are_refused(session):
    session.call("render", {"jsx": f"<>{JSX[4]}{JSX[6]}</>"})
    link = {"overlay": "Start", "transition": "push-left", "duration": 1, "easing": "ease-in"}
    layers = [
        {"id": "Start", "onClick": link, "onKey": [{"to": "back", "key": "shift+k"}], "scroll": "both", "flow": "Main"},
        {"id": "Start", "onTimeout": {"to": "Start", "after": 1}, "backdrop": "red", "overlayPosition": "top"},
        {"id": "Size=Small", "onHover": {"changeTo": "Large"}, "closeOnClickOutside": True},
    ]
    rng = random.Random(1)
    outcomes = {outcome(session, "set_prototype", {"layers": damaged(layers, rng)}) for _ in range(200 * FACTOR)}
    assert outcomes == {"worked", "refused"}


@pytest.mark.parametrize(
    ("parser", "template"),
    [
        ("tokens", ":root { --a: NUMBER }"),
        ("tokens", '{"a": {"$value": NUMBER}}'),
        ("svg", '<svg><rect style="width: NUMBER"/></svg>'),
        ("svg", "<svg><style>rect { width: NUMBER }</style></svg>"),
        ("selector", ":nth-child(NUMBER)"),
        ("jsx", "<Rect w={NUMBER} />"),
    ],
)
def test_a_number_too_long_for_python_is_refused(session, parser, template):
    tool, parameter, _ = PARSERS[parser]
    assert outcome(session, tool, {parameter: template.replace("NUMBER", "9" * 5000)}) == "refused"
