"""What a stranger would do, from the docs: write a plugin, and install the examples."""

import json
import shutil

from scripts.build_wheels import ROOT
from tests.contrib.examples.test_brand_kit import see_the_brand_kit_at_work

EXAMPLES = ROOT / "contrib/examples"


def test_a_new_plugin_installs_passes_its_test_and_type_checks(environment, wheel):
    environment.install(wheel("design"))
    environment.run("opencore", "plugin", "new", "brand-kit")
    environment.install("-e", "./opencore-brand-kit", "pytest", "mypy")
    assert "2 passed" in environment.run("pytest", "opencore-brand-kit")
    environment.run("opencore", "new", "a.design")
    assert "Badge" in environment.run("opencore", "call", "a.design", "brand_kit_badge", "--label", "New")
    package = environment.folder / "opencore-brand-kit/opencore_brand_kit"
    environment.run("mypy", "--strict", package)
    with (package / "tools.py").open("a") as tools:
        tools.write('def wrong(badge: Node) -> None:\n    badge.resize("wide", 20)\n')
    assert "arg-type" in environment.run("python", "-c", f"from mypy import api; print(api.run([{str(package)!r}])[0])")


def test_the_examples_install_and_work(environment, wheel):
    environment.install(wheel("design"), *(path.parent for path in EXAMPLES.glob("*/pyproject.toml")))
    shutil.copy(EXAMPLES / "card.jsx", environment.folder)

    def opencore(line, plan="pro", **options):
        return environment.run("opencore", *line.split(), LICENCE_PLAN=plan, **options)

    card = json.loads(opencore("render a.design card.jsx --json"))["id"]
    request = json.dumps({"tool": "duplicate_with_offset", "args": {"id": card}})
    assert json.loads(opencore("json-lines a.design", input=request))["value"]["name"] == "Plan"
    assert "Licence error" in json.loads(opencore("json-lines a.design", "free", input=request))["error"]
    opencore("export a.design -o a.html", "free")
    assert (environment.folder / "a.html").read_text(encoding="utf-8").count("<title>Plan</title>") == 2


def test_a_stranger_uses_every_extension_point(environment, wheel):
    environment.install(wheel("design"), wheel("analyze"), EXAMPLES / "brand_kit", "mypy")
    environment.run("mypy", "--strict", EXAMPLES / "brand_kit/brand_kit.py")
    see_the_brand_kit_at_work(environment.folder, environment.bin / "python")
