"""Builds generated code, shows it in headless Chromium, and compares it with the design."""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import Page, Route, sync_playwright

from opencore import Session
from opencore.document import interactions
from opencore.geometry import Box, invert, multiply, transform_box

WEB = Path(__file__).with_name("codegen_web")
TOLERANCE = 2
FRAMEWORKS = ("react", "vue")
_ORIGIN = "http://localhost"
"""Every request is answered from files, so none leaves the browser."""
_CONTROLS = "a[href], button, input, select, textarea"
_ELEMENTS = f"""() => [...document.querySelectorAll("body *:not(#app, br, option)")]
  .filter((element) => element.getClientRects().length)
  .map((element) => {{
    const box = element.getBoundingClientRect();
    return {{
      id: element.dataset.nodeId,
      box: [box.x + scrollX, box.y + scrollY, box.width, box.height],
      words: element.textContent.replace(/\\s/g, ""),
      isControl: Boolean(element.closest("{_CONTROLS}, label") ?? element.querySelector("{_CONTROLS}")),
    }};
  }})"""
_WATCH_FOCUS = f"""() => {{
  const shown = [...document.querySelectorAll("{_CONTROLS}")].filter((each) => each.getClientRects().length);
  window.unreached = new Set(shown.filter((each) => !each.disabled));
  const isSame = (a, b) => a === b || (a.type === "radio" && a.name && a.name === b.name);
  addEventListener("focusin", ({{ target }}) =>
    unreached.forEach((each) => isSame(each, target) && unreached.delete(each)));
  return [unreached.size, document.querySelectorAll("[tabindex]").length];
}}"""
_AXE = """async () => (await axe.run({ resultTypes: ["violations"], rules: Object.fromEntries(
    ["color-contrast", "link-in-text-block"].map((rule) => [rule, { enabled: false }])) })).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html.slice(0, 120)}`))"""
"""The two rules that are left out judge the design's own colours."""
_LARGEST_CONTROL = 500
_VISIBLE_DIFFERENCE = 32


def can_build() -> bool:
    return bool(shutil.which("node")) and (WEB / "node_modules").is_dir()


@dataclass
class Score:
    total: int = 0
    misses: list[str] = field(default_factory=list)
    inert: list[str] = field(default_factory=list)
    pixels: float = 0
    """The share of the picture that looks like the design."""

    @property
    def share(self) -> float:
        return 1 - len(self.misses) / self.total


@dataclass
class Design:
    """One node, whose generated code is written into the root of its workspace."""

    session: Session
    id: str
    stem: str
    screens: dict[str, Path] = field(default_factory=dict)
    theme: Path | None = None

    def generate(self) -> None:
        self.session.call("export_html", {"id": self.id, "path": f"{self.stem}.html", "overwrite": True})
        for target in FRAMEWORKS:
            arguments = {"path": f"src/{self.stem}-{target}", "ids": [self.id], "target": target}
            written = self.session.call("export_code", arguments).value
            self.screens[target] = self.session.workspace.root / written["path"] / written["screens"][0]

    def is_clickable(self, id: str) -> bool:
        with self.session.read() as figma:
            node = figma.node(id)
            triggers = (
                each["trigger"]["type"] for each in interactions(figma.document.values(node.record)) if each["actions"]
            )
            return "ON_CLICK" in triggers and min(node.width, node.height) <= _LARGEST_CONTROL

    def boxes(self, ids: list[str]) -> list[Box]:
        with self.session.read() as figma:
            document = figma.document
            origin = invert(document.absolute_transform(figma.node(self.id).record))
            records = [figma.node(id).record for id in ids]
            return [
                transform_box(multiply(origin, document.absolute_transform(each)), (0, 0, *document.box(each)[2:]))
                for each in records
            ]

    def picture(self) -> Image.Image:
        with self.session.read() as figma:
            node = figma.node(self.id)
            return Image.open(BytesIO(figma.export([node], region=node.bounds, background="#fff").data)).convert("RGB")


def build(root: Path, designs: Iterable[Design]) -> None:
    """Type-checks all the React and Vue under the root, and bundles each design's."""
    pages = {
        f"{each.stem}.{target}": {
            "screen": screen.relative_to(root).as_posix(),
            "theme": each.theme and each.theme.relative_to(root).as_posix(),
        }
        for each in designs
        for target, screen in each.screens.items()
    }
    (root / "pages.json").write_text(json.dumps(pages), encoding="utf-8")
    built = subprocess.run(["node", WEB / "build.mjs", root], capture_output=True, text=True, check=False)
    if built.returncode:
        raise RuntimeError(f"The code does not build:\n{built.stdout}{built.stderr}")


class Browser:
    def __init__(self, page: Page, root: Path) -> None:
        self.page, self.root = page, root
        page.route("**/*", self._serve)

    def _serve(self, route: Route) -> None:
        address = urlsplit(route.request.url)
        name = unquote(address.path)[1:]
        path = (WEB if name.startswith("node_modules/") else self.root) / name
        if families := parse_qs(address.query).get("family"):
            route.fulfill(body=_font_rules(families[0].partition(":")[0]), content_type="text/css")
        elif path.is_file():
            route.fulfill(path=path)
        else:
            route.fulfill(status=404)

    def show(self, design: Design, kind: str) -> None:
        """The code must load its fonts itself."""
        home = design.session.workspace.root.relative_to(self.root).as_posix()
        self.page.goto(
            f"{_ORIGIN}/{home}/{design.stem}.html" if kind == "html" else f"{_ORIGIN}/dist/{design.stem}.{kind}.html"
        )
        self.page.wait_for_selector("body *:not(#app, script)", state="attached")
        self.page.evaluate("document.body.offsetHeight, document.fonts.ready.then(() => {})")

    def findings(self) -> list[str]:
        """The serious ones of axe-core, on the page that is shown."""
        self.page.add_script_tag(path=WEB / "node_modules" / "axe-core" / "axe.min.js")
        return list(self.page.evaluate(_AXE))

    def tab_through(self) -> tuple[int, list[str]]:
        """The number of controls on the page that is shown, and those that Tab does not reach."""
        controls, other_stops = self.page.evaluate(_WATCH_FOCUS)
        for _ in range(controls + other_stops):
            self.page.keyboard.press("Tab")
        return controls, self.page.evaluate("[...unreached].map((each) => each.outerHTML.slice(0, 120))")

    def score(self, design: Design, kind: str) -> Score:
        """An element counts where its four edges are all within the tolerance of its node's."""
        expected = design.picture()
        self.page.set_viewport_size({"width": expected.width, "height": expected.height})
        self.show(design, "html")
        named = shown = self.page.evaluate(_ELEMENTS)
        if kind != "html":
            self.show(design, kind)
            shown = self.page.evaluate(_ELEMENTS)
        pairs = _paired(named, shown)
        score = Score(len(pairs))
        for (id, element), want in zip(pairs.items(), design.boxes(list(pairs)), strict=True):
            if element is None:
                score.misses.append(f"{id} is absent")
            elif max(abs(a - b) for a, b in zip(_edges(element["box"]), _edges(want), strict=True)) > TOLERANCE:
                score.misses.append(f"{id} is at {_rounded(element['box'])}, and not at {_rounded(want)}")
            if element and not element["isControl"] and design.is_clickable(id):
                score.inert.append(f"{id} reacts to a click, and is no control")
        actual = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        score.pixels = likeness(actual, expected)
        pair = Image.new("RGB", (2 * expected.width + 10, expected.height), "magenta")
        pair.paste(expected)
        pair.paste(actual, (expected.width + 10, 0))
        pair.save(self.root / f"{design.stem}.{kind}.png")
        return score


def _paired(named: list[dict[str, Any]], shown: list[dict[str, Any]]) -> dict[str, dict[str, Any] | None]:
    """Exported code names no layer, so its elements are told by their order, beside those of the HTML."""
    found = dict(enumerate(shown))
    if len(named) != len(shown):
        blocks = SequenceMatcher(
            None, *([each["words"] for each in side] for side in (named, shown)), autojunk=False
        ).get_matching_blocks()
        found = {first + step: shown[second + step] for first, second, size in blocks for step in range(size)}
    return {each["id"]: found.get(index) for index, each in enumerate(named) if each.get("id")}


def _font_rules(family: str) -> str:
    """In place of Google Fonts' answer."""
    package = f"node_modules/@fontsource/{family.lower().replace(' ', '-')}"
    sheets = (each.read_text() for each in (WEB / package).glob("latin-[0-9]*.css"))
    return "\n".join(sheets).replace("url(./", f"url({_ORIGIN}/{package}/")


def likeness(actual: Image.Image, expected: Image.Image) -> float:
    """The share of pixels that agree, once a slight blur has evened out anti-aliasing."""
    difference = ImageChops.difference(*(each.filter(ImageFilter.GaussianBlur(1)) for each in (actual, expected)))
    red, green, blue = difference.split()
    counts = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return sum(counts[:_VISIBLE_DIFFERENCE]) / sum(counts)


def _edges(box: Box) -> Box:
    return (box[0], box[1], box[0] + box[2], box[1] + box[3])


def _rounded(box: Box) -> list[float]:
    return [round(each, 1) for each in box]


@contextmanager
def browser(root: Path) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield Browser(chromium.new_page(), root)
        chromium.close()
