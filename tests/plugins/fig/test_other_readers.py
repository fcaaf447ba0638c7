"""What we write, as fig2sketch reads it. It pins its own dependencies, so it is run as a program."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.plugins.fig.designs import PARTS, add, paint, slots, surfaces, text

PROGRAM = shutil.which("fig2sketch")
OFFLINE = """
import urllib.error, urllib.request
def refuse(*arguments, **options):
    raise urllib.error.URLError("offline")
urllib.request.urlopen = urllib.request.urlretrieve = refuse
"""
"""It would otherwise download fonts."""

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="fig2sketch is not on PATH")


def layers_in(path):
    """Every Sketch layer, by name."""
    folder, sketch = path.parent, path.with_suffix(".sketch")
    (folder / "sitecustomize.py").write_text(OFFLINE)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run([PROGRAM, path, sketch], env=environment, capture_output=True, text=True, check=True)
    assert "Traceback" not in done.stderr
    with ZipFile(sketch) as archive:
        pending = [json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("pages/")]
    layers = {}
    while pending:
        layer = pending.pop()
        layers.setdefault(layer["name"], []).append(layer)
        pending += layer.get("layers", ())
    return layers


def box(layer):
    return [round(layer["frame"][part]) for part in ("x", "y", "width", "height")]


def test_a_file_made_here(session):
    with session.transaction() as figma:
        for part in PARTS:
            if part not in (surfaces, slots):  # fig2sketch knows neither pattern paints nor slots.
                part(figma)
    session.save_as("a.fig")
    layers = layers_in(session.workspace.root / "a.fig")
    assert [each["_class"] for each in layers["Boolean"][0]["layers"]] == ["oval", "oval"]
    assert box(layers["Boolean"][0]) == [160, 160, 150, 100]
    rich = layers["Rich"][0]["attributedString"]
    assert rich["string"] == "Grüße, bold link\nfirst item\nsecond item"
    assert [(each["location"], each["length"]) for each in rich["attributes"]][:2] == [(0, 7), (7, 4)]
    assert layers["Button/Large"][0]["_class"] == "symbolMaster"
    assert "A longer title" in [each["attributedString"]["string"] for each in layers["Title"]]
    instances = [each for each in layers["Action"] if each["_class"] == "symbolInstance"]
    assert {each["overrideValues"][0]["value"] for each in instances} == {"Open"}


# Originals that fig2sketch can read itself: it refuses the oldest versions, and fails on luminance masks.
@pytest.mark.parametrize("name", ["f2s-structure", "nest-app", "openfig-medium-complex", "strava-email"])
def test_an_edited_import(workspace, shared, name):
    path = workspace.root / "a.fig"
    shutil.copyfile(shared / "fig" / f"{name}.fig", path)
    before = layers_in(path)
    with workspace.open(path).transaction() as figma:
        page = figma.current_page
        main = add(page, figma.create_component(), name="New tag", fills=[paint("gold")])
        text(figma, main, "Default", name="New label")
        add(page, main.create_instance(), name="New use", x=7, y=9).children[0].characters = "Überall"
    after = layers_in(path)
    assert {name: list(map(box, after[name])) for name in before} == {
        name: list(map(box, layers)) for name, layers in before.items()
    }
    (use,) = after["New use"]
    assert (box(use), use["symbolID"]) == ([7, 9, 100, 100], after["New tag"][0]["symbolID"])
    assert [each["value"] for each in use["overrideValues"]] == ["Überall"]


def test_the_links_of_a_prototype(session):
    pytest.importorskip("opencore_prototype")
    session.call("render", {"jsx": (Path(__file__).parents[3] / "contrib/examples/onboarding.jsx").read_text()})
    session.save_as("a.fig")
    layers = layers_in(session.workspace.root / "a.fig")
    names = {each["do_objectID"]: name for name, namesakes in layers.items() for each in namesakes}
    targets = (
        (name, each["flow"]["destinationArtboardID"]) for name in layers for each in layers[name] if "flow" in each
    )
    links = {(name, names.get(target, target)) for name, target in targets}
    assert links >= {("Button", "Trails"), ("Row", "Trail"), ("Filter", "Filter"), ("Back", "back")}
    styles = {name: layers[name][0].get("presentationStyle") for name in ("Splash", "Trails")}
    assert {each.get("presentationStyle") for each in layers["Filter"]} - {None, *styles.values()}, "It is no overlay"
