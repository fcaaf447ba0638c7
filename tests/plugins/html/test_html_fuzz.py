"""Seeded random pages and values: nothing crashes, and what is drawn is where the browser has it."""

import random
import re

import pytest

from opencore.testing import assert_sound
from opencore_html import css

LAYOUT = {
    "display": "block|flex|flex|grid|inline-block|inline-flex|table|table-cell|contents|flow-root|list-item",
    "flex-direction": "row|column|row-reverse|column-reverse",
    "flex-wrap": "wrap|wrap-reverse",
    "flex": "1|2 1 0|none|0 0 30%|auto",
    "justify-content": "center|end|space-between|space-around|space-evenly",
    "align-items": "center|end|start|baseline",
    "align-self": "center|end|stretch",
    "grid-template-columns": "1fr 2fr|50px auto|repeat(auto-fit, minmax(90px, 1fr))|[a] 20% [b] 1fr 1fr|subgrid",
    "grid-area": "1 / 1|span 2 / span 2|2 / 3",
    "gap": "4px|0 13px|5%",
    "width": "50%|120px|100%|fit-content|30vw|calc(100% - 17px)",
    "height": "30px|100%|90px|0",
    "min-width": "80px|50%",
    "max-width": "200px|100%",
    "min-height": "50px",
    "max-height": "40px",
    "aspect-ratio": "2",
    "margin": "8px|0 auto|auto|-6px|0 -12px|3px 9px 20px 1px|0 0 0 auto",
    "padding": "8px|0 12px|1px 2px 3px 20px",
    "border": "1px solid|3px dashed red",
    "float": "left|right",
    "position": "relative|absolute|fixed|sticky",
    "inset": "0|5px auto auto 50%|auto -4px 10% auto",
    "text-align": "center|right|justify",
    "direction": "rtl",
    "order": "-1|1",
    "z-index": "-1|2",
    "box-sizing": "border-box",
}
ODD = {
    "display": "inline|none|ruby|-webkit-box|table-row",
    "transform": "rotate(30deg)|scale(0)|scale(2, .5)|skew(20deg)|rotateY(60deg)|scale(1e6)|"
    "translate(1e9px)|scale(-1, 1)",
    "width": "1e9px|0|0.01px",
    "font": "0px a|1e5px serif|italic 900 9px/0 monospace|small-caps 20px/3 'No Such'",
    "letter-spacing": "-50px|1e4px",
    "white-space": "pre|nowrap|pre-line|break-spaces",
    "text-indent": "-9999px|50%",
    "background": "linear-gradient(red)|conic-gradient(from 1turn at 0 0, red 0 0, lab(50 9 9))|url(data:,x)|"
    "radial-gradient(0px, red, color(display-p3 1 0 0))|"
    "url('data:image/svg+xml,<svg viewBox=\\'0 0 0 0\\'/>') no-repeat",
    "background-clip": "text",
    "box-shadow": "0 0 0 1e9px red|inset 0 0 0 -5px red, 1px 1px",
    "border-radius": "50%|1e9px|calc(10% - 90px)|1px 2px / 30%",
    "border-left": "9px solid transparent|1px double",
    "outline": "2px dotted",
    "outline-offset": "-90px",
    "filter": "blur(0)|drop-shadow(0 0)|blur(1e6px)",
    "overflow": "hidden|auto",
    "text-overflow": "ellipsis",
    "-webkit-line-clamp": "1",
    "columns": "2",
    "vertical-align": "super|middle",
    "visibility": "hidden|collapse|visible",
    "color": "var(--a, red)|var(--\\.\\{, blue)|color-mix(in oklch, red, transparent)",
    "padding": "var(--a, 3px)|var(--é, 1e9px)",
    "list-style": "inside square|'x'|decimal",
    "zoom": "2",
}
WORDS = ["", " ", "Go", "Several words that may well wrap", "a<br>b", "<b>Bold</b> and <i>not</i>"]
ODD_WORDS = [
    "<br>",
    "\u202e\u05e9\u05dc\u05d5\u05dd x",
    "😀\u200d",
    "&#xf101;",
    "&#0;&shy;",
    "\t\n",
    "<input>",
    "<hr>",
    "<sup>2</sup>",
]
ODD_WORDS += [
    "<img alt=x src=no>",
    "<svg></svg>",
    "<svg viewBox='0 0 0 1'><path d='M'/></svg>",
    "<select></select>",
    "<td>",
    "<meter>",
]


def markup(chance, depth, tables, words, names):
    style = "".join(
        f"{name}: {chance.choice(table[name].split('|'))};"
        for table in tables
        for name in chance.sample(list(table), chance.randint(0, 4))
    )
    count = chance.randint(0, 4) if depth else 0
    inside = "".join(
        markup(chance, depth - 1, tables, words, names) + chance.choice(["", "", *words]) for _ in range(count)
    )
    names.append(name := f"box{len(names)}")
    return f'<div data-name="{name}" style="background: #0002; {style}">{inside or chance.choice(words)}</div>'


def page(seed, tables, words):
    chance = random.Random(seed)
    names = []
    return "".join(markup(chance, 3, tables, words, names) for _ in range(5))


REPORT = """<script>document.body.insertAdjacentHTML("beforeend", '<pre style="position: fixed; top: 0; left: 0">' +
    [...document.querySelectorAll("[data-name]")].map((each) => [each.dataset.name, each.getBoundingClientRect()])
    .map(([name, { x, y, width, height }]) => [name, x, y, width, height]).join(";"))</script>"""


def misplaced(session, seed):
    """The page writes its own boxes into a text, against which its layers are checked."""
    html = f"<body style='font: 16px/20px sans-serif'>{page(seed, [LAYOUT], WORDS)}{REPORT}"
    id = session.call("import_html", {"html": html, "width": [700]}).value["id"]
    assert_sound(session)
    with session.read() as figma:
        frame = figma.node(id)
        layers = {each.name: each for each in frame.descendants()}
        report = next(each.characters for each in layers.values() if each.type == "TEXT" and ";" in each.characters)
        boxes = {name: [*map(float, box)] for name, *box in (each.split(",") for each in report.split(";"))}
        errors = {
            name: max(
                abs(a - b - shift)
                for a, b, shift in zip(layers[name].bounds, box, (frame.x, frame.y, 0, 0), strict=True)
            )
            for name, box in boxes.items()
            if name in layers and min(box[2:]) > 0
        }
    return {name: round(error, 1) for name, error in errors.items() if error > 4}, len(errors)


@pytest.mark.parametrize("seed", range(3))
def test_random_layouts_match_the_browser(session, seed):
    wrong, count = misplaced(session, seed)
    assert (wrong, count > 10) == ({}, True)


@pytest.mark.parametrize("seed", range(3))
def test_odd_pages_give_sound_documents(session, seed):
    html = page(seed, [LAYOUT, ODD], WORDS + ODD_WORDS)
    cut = random.Random(seed).randrange(len(html))
    assert session.call("import_html", {"html": html[:cut] + html[cut + 9 :]}).value["layers"] > 1
    assert_sound(session)


def test_values_are_split_without_loss_and_read_without_failing():
    chance = random.Random(1)
    pieces = [
        "(",
        ")",
        ",",
        " ",
        '"a, (b"',
        "1e9px",
        "-.5%",
        "calc(",
        " + ",
        "url(",
        "px",
        "e",
        "rgb(1, 2, 3)",
        "9" * 400,
    ]
    for _ in range(2000):
        value = "".join(chance.choices(pieces, k=chance.randint(0, 8)))
        assert re.sub(r"[\s,]", "", "".join(css.split(value))) == re.sub(r"[\s,]", "", value)
        assert max(abs(css.pixels(value)), abs(css.length(value, 100))) <= 1e6
