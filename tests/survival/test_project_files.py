"""Mutated versions of the files that come with a project's folder. Each is used, passed over or refused by name."""

import json
import random
from importlib.resources import files
from io import BytesIO

import pytest
from click.testing import CliRunner
from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from opencore import InternalError, OpenCoreError, Registry, Settings, Workspace
from opencore_analyze.command import lint
from tests.opencore.merging.test_damaged_input import damaged
from tests.survival import FACTOR
from tests.survival.arguments import JSX, TYPESCRIPT
from tests.survival.test_parsers import mutated

MAPPING = {"nodeId": "1:1", "label": "React", "componentName": "Tag", "source": "Tag.tsx", "name": "Tag"}
TEMPLATE = """// url=https://example.com/Kit?node-id=1-1
// source=Tag.tsx
import figma from "figma";
const size: string = figma.selectedInstance.getEnum("Size", { Large: "lg" } as const)!;
export default { example: figma.code`<Tag size="${size}" />`, imports: ['import { Tag } from "./Tag"'] };
"""
SETTINGS = """font_dirs = ["type"]
system_fonts = false
[plugin.lint]
severity = { contrast = "info" }
grid = 8
ignore = ["off-grid"]
[plugin.codegen]
theme = "theme.css"
mappings = "connect"
"""
THEME = '@import "tailwindcss";\n@theme inline { --spacing: 2px; --color-ink: var(--ink); --text-s--line-height: 1 }'
CONTEXT = ("get_design_context", {"nodeId": "1:7", "excludeScreenshot": True})
TEXT = ("render", {"jsx": '<Text font="Brand" weight={700}>ab</Text>'})
FILES = {
    "opencore.toml": (SETTINGS, [("lint", {}), CONTEXT]),
    "theme.css": (THEME, [CONTEXT]),
    "Tag.tsx": (TYPESCRIPT, [CONTEXT]),
    "Tag.figma.ts": (TEMPLATE, [CONTEXT]),
    "code-connect/tag.json": (MAPPING, [CONTEXT]),
    "fonts/font-names.json": ({"brand.woff2": {"family": "Brand", "style": "Bold", "axes": {"wght": 700}}}, [TEXT]),
    ".a.design.view": (None, [("get_selection", {}), ("viewport_get", {}), CONTEXT]),
}


@pytest.fixture(scope="module")
def registry():
    registry = Registry(Settings(offline=True, system_fonts=False))
    yield registry
    registry.close()


@pytest.fixture(scope="module")
def web_font():
    bundled = next(each for each in files("opencore_builtin.text").rglob("*.[ot]tf"))
    font, subsetter, output = TTFont(bundled, recalcTimestamp=False), Subsetter(), BytesIO()
    subsetter.populate(text="ab")
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(output)
    return output.getvalue()


@pytest.fixture
def root(workspace, web_font):
    session = workspace.new("a.design")
    session.call("render", {"jsx": JSX[6]})
    session.call("select_nodes", {"ids": ["1:1"]})
    session.call("viewport_zoom_to_fit", {"ids": ["1:1"]})
    session.close()
    for folder in ("fonts", "code-connect"):
        (workspace.root / folder).mkdir()
    (workspace.root / "fonts/brand.woff2").write_bytes(web_font)
    (workspace.root / "Tag.tsx").write_text(TYPESCRIPT)
    (workspace.root / "theme.css").write_text(THEME)
    return workspace.root


def variant(rng, sample):
    if not isinstance(sample, str) and rng.random() < 0.7:
        return json.dumps(damaged(sample, rng)).encode()
    return mutated(rng, sample if isinstance(sample, str) else json.dumps(sample)).encode(errors="surrogatepass")


def works(root, registry, calls, content):
    try:
        with Workspace(root, registry=registry) as workspace:
            for tool, arguments in calls:
                workspace.open("a.design").call(tool, arguments, dry_run=True)
    except OpenCoreError as error:
        assert not isinstance(error, InternalError), (content, error)
        return False
    return True


@pytest.mark.parametrize("name", FILES)
def test_a_mutated_file(root, registry, name):
    rng, (sample, calls) = random.Random(1), FILES[name]
    sample = sample or json.loads((root / name).read_text())
    if name == "Tag.tsx":
        (root / "code-connect/tag.json").write_text(json.dumps(MAPPING))
    (root / name).write_text(sample if isinstance(sample, str) else json.dumps(sample))
    assert works(root, registry, calls, sample)
    for _ in range(40 * FACTOR):
        (root / name).write_bytes(content := variant(rng, sample))
        works(root, registry, calls, content)


def test_the_samples_reach_their_parsers(root, workspace):
    def code():
        return workspace.open("a.design").call(*CONTEXT).value

    (root / "Tag.figma.ts").write_text(TEMPLATE)
    assert '<Tag size="lg" />' in code()
    (root / "code-connect/tag.json").write_text(json.dumps(MAPPING))
    assert '<Tag label="a" size="lg"' in code()
    (root / "fonts/font-names.json").write_text(json.dumps(FILES["fonts/font-names.json"][0]))
    assert workspace.current.call(*TEXT).warnings == ()


def test_a_damaged_web_font_gives_way_to_a_stand_in(root, registry, web_font):
    rng = random.Random(1)
    (root / "fonts/font-names.json").write_text(json.dumps(FILES["fonts/font-names.json"][0]))
    for _ in range(20 * FACTOR):
        at = rng.randrange(rng.choice([100, len(web_font)]))
        (root / "fonts/brand.woff2").write_bytes(web_font[:at] + rng.randbytes(2) + web_font[at + 2 :])
        assert works(root, registry, [TEXT], at)


def test_a_mutated_baseline(root, registry):
    rng, baseline = random.Random(1), root / "baseline.json"
    for _ in range(40 * FACTOR):
        baseline.write_bytes(content := variant(rng, {"findings": {"a.design": ["contrast error 1:2"]}}))
        result = CliRunner().invoke(lint, [str(root / "a.design"), "--baseline", str(baseline)], obj=registry)
        assert result.exception is None or isinstance(result.exception, OpenCoreError | SystemExit), content
