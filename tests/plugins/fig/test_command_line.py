import json
import os
import subprocess
import sys

import pytest

from opencore import Workspace
from tests.plugins.fig.files import differing, fig_bytes, instance, node, nodes_of, path_to, solid

SPECIFIED = """
  const rect = figma.createRectangle()
  rect.x = 100
  rect.y = 100
  rect.resize(200, 100)
  rect.fills = [{ type: "SOLID", color: { r: 1, g: 0, b: 0, a: 1 } }]
"""
IMPATIENT = """
import runpy
from opencore_builtin.cli import console
console._PATIENCE_SECONDS = 0
runpy.run_module("opencore", run_name="__main__")
"""


def opencore(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "opencore", *arguments], cwd=folder, capture_output=True, text=True)


def test_the_specifications_example_runs_on_a_fig(sample):
    design = sample.rename(sample.with_name("design.fig"))
    done = opencore(design.parent, "eval", "design.fig", "--code", SPECIFIED)
    assert done.returncode == 0, done.stderr
    (id,) = differing(design.with_suffix(".fig.bak"), design)
    added = nodes_of(design)[id]
    assert (added["type"], added["size"]) == ("ROUNDED_RECTANGLE", {"x": 200, "y": 100})
    assert (added["transform"]["m02"], added["transform"]["m12"]) == (100, 100)
    assert added["fillPaints"][0]["color"] == {"r": 1, "g": 0, "b": 0, "a": 1}


def test_diff_shows_one_rename_and_nothing_of_how_the_files_were_stored(sample):
    assert opencore(sample.parent, "convert", sample.name, "b.fig").returncode == 0
    opencore(sample.parent, "eval", "b.fig", "--code", "figma.currentPage.children[0].name = 'Z'")
    (entry,) = json.loads(opencore(sample.parent, "diff", sample.name, "b.fig", "--json").stdout)
    assert (entry["name"], list(entry["properties"])) == ("Z", ["name"])


def test_diff_finds_no_change_between_a_design_and_its_fig(tmp_path):
    jsx = '<Frame flex="row" p={8} bg="#d9d9d9"><Text>Hello</Text><Rect w={0.333333333} h={9} stroke="#123" /></Frame>'
    (tmp_path / "a.jsx").write_text(jsx)
    opencore(tmp_path, "render", "a.design", "a.jsx")
    opencore(tmp_path, "convert", "a.design", "a.fig")
    assert opencore(tmp_path, "diff", "a.design", "a.fig").stdout == "No changes.\n"


@pytest.mark.parametrize("sides", [["a.fig", "b.fig"], ["a.design", "b.fig"], ["a.fig", "b.design"], ["b.design"]])
def test_diff_shows_both_shapes_of_a_vector_that_kept_its_box(tmp_path, sides):
    def draw(figma, tip):
        (vector,) = figma.current_page.children or [figma.create_vector()]
        vector.vector_paths = [{"windingRule": "NONZERO", "data": f"M 0 0 L 50 0 L {tip} 50 Z"}]

    with Workspace(tmp_path) as workspace:
        first = workspace.new("a.design")
        with first.transaction("Draw") as figma:
            draw(figma, 20)
        first.save_as("a.fig")
        workspace.open("a.fig").save_as("b.design")
        with (second := workspace.open("b.design")).transaction("Reshape") as figma:
            draw(figma, 40)
        second.save_as("b.fig")
    (entry,) = json.loads(opencore(tmp_path, "diff", *sides, "--report", "review", "--json").stdout)
    shapes = entry["properties"]["network"]
    assert [shapes[side]["vertices"][2]["x"] for side in ("before", "after")] == [20, 40]
    assert (tmp_path / "review/frame-1-difference.png").exists()


def test_a_report_draws_an_instance_whose_layer_figma_gave_another_size(tmp_path):
    bar = node("1:2", "ROUNDED_RECTANGLE", "1:1", box=(0, 0, 20, 20), fillPaints=[solid(1, 0, 0)])
    for name, width in (("a.fig", 30), ("b.fig", 60)):
        derived = [{"guidPath": path_to("1:2"), "size": {"x": width, "y": 20}}]
        used = instance("1:3", "1:1", position="#", derivedSymbolData=derived)
        (tmp_path / name).write_bytes(fig_bytes([node("1:1", "SYMBOL"), bar, used]))
    assert "1 frame looks different" in opencore(tmp_path, "diff", "a.fig", "b.fig", "--report", "review").stderr


@pytest.mark.parametrize("command", [["call", "get_page_tree"], ["convert", "b.design"], ["export", "-o", "a.png"]])
def test_commands_pass_on_the_warnings_of_reading(tmp_path, command):
    (tmp_path / "a.fig").write_bytes(fig_bytes([node("1:1", "FRAME"), node("1:2", "FRAME", "9:9")]))
    done = opencore(tmp_path, command[0], "a.fig", *command[1:])
    assert done.returncode == 0
    assert done.stderr.count("parents are missing") == 1


def test_a_terminal_is_shown_the_progress_of_a_conversion(sample):
    terminal, line = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-c", IMPATIENT, "convert", sample.name, "copy.fig"]
    subprocess.run(command, cwd=sample.parent, stdout=subprocess.DEVNULL, stderr=line, check=True)
    shown = os.read(terminal, 1 << 16).decode()
    os.close(terminal), os.close(line)
    assert "Reading sample.fig (" in shown
    assert "Writing copy.fig (" in shown
