"""Scenes and pictures that are kept between calls, and drawing in another process."""

import random
from contextlib import suppress
from dataclasses import replace
from threading import Event

import pytest
from PIL import Image

from opencore import OpenCoreError, ToolError
from opencore.scene import BoundedCache, build_scene, kept, progress
from opencore.scene.builder import Builder
from opencore.testing.pictures import assert_pixel, picture
from opencore_builtin.skia import raster
from opencore_builtin.skia.painter import Painter
from tests.opencore.random_edits import edit, prepare
from tests.plugins.builtin.skia.drawing import add, encode, gradient, image_paint, pattern, shadow, solid, stage, text


def restyle(figma, rng):
    nodes = [node for node in figma.current_page.find_all() if "fills" in node.members()]
    blurs = [{"type": type, "radius": 7} for type in ("LAYER_BLUR", "BACKGROUND_BLUR", "GLASS", "TEXTURE")]
    effects = [*blurs, shadow(9, 4, 8), shadow(3, 3, 4, type="INNER_SHADOW"), {"type": "NOISE"}]
    fills = [solid("#f008"), solid("#09f", blendMode="DIFFERENCE"), gradient("RADIAL"), image_paint(figma)]
    choices = {
        "effects": rng.sample(effects, rng.randint(0, 2)),
        "fills": [rng.choice([*fills, pattern(rng.choice(nodes), 0.5)])],
        "opacity": rng.choice([0.5, 1]),
        "isMask": rng.random() < 0.3,
        "clipsContent": rng.random() < 0.5,
        "x": rng.uniform(0, 200),
        "y": rng.uniform(0, 200),
    }
    rng.choice(nodes).assign(*rng.choice(list(choices.items())))


@pytest.mark.parametrize("seed", range(8))
def test_cached_pictures_equal_fresh_ones(session, monkeypatch, seed):
    rng = random.Random(seed)
    with session.transaction() as figma:
        prepare(figma)
        for _ in range(6):
            add(figma.current_page, "ELLIPSE", (rng.uniform(0, 250), rng.uniform(0, 250), 40, 30), "#396")
    region, scale = rng.choice([None, (-20, -20, 300, 300), (30, 10, 160, 200)]), rng.choice([0.6, 1])
    for step in range(45):
        with suppress(OpenCoreError):
            if step and rng.random() < 0.15:
                session.undo()
            else:
                with session.transaction() as figma:
                    rng.choice([edit, restyle])(figma, rng)
        with session.read() as figma:
            page, cold = figma.current_page, figma.document.copy()
            cached = figma.export([page], region=region, scale=scale).data
            with monkeypatch.context() as patch:
                patch.setattr(raster, "pictures", BoundedCache(0))
                scene = build_scene(cold, [cold.records[page.id]], region=region)
                assert cached == figma.draw(replace(scene, scale=scale)).data, f"at step {step}"


def spy(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda self, first, *rest: calls.append(first) or original(self, first, *rest))
    return calls


def test_after_an_edit_only_what_changed_is_resolved_and_drawn(figma, monkeypatch):
    frame = add(figma.current_page, "FRAME", (0, 0, 2000, 50), clipsContent=True)
    cards = [add(frame, box=(100 * at, 0, 50, 50), fill="red") for at in range(20)]
    picture(frame)
    built, filled = spy(monkeypatch, Builder, "_build"), spy(monkeypatch, Painter, "_fill")
    cards[3].fills = [solid("blue")]
    assert_pixel(frame, 310, 10, "blue")
    assert (built, len(filled)) == ([frame.record, cards[3].record], 1)
    frame.name = "Renamed"
    picture(frame)
    assert len(filled) == 1


def test_a_warning_comes_every_time_and_a_late_image_shows(figma):
    node, data = stage(figma), encode(Image.new("RGB", (2, 2), "lime"))
    node.fills = [image_paint(figma)]
    node.store({"fills": [node.value("fills")[0] | {"imageHash": "late"}]})
    for _ in range(2):
        figma.document.warnings.clear()
        picture(node)
        assert "no image" in "".join(figma.document.warnings)
    figma.document.blobs.add(data, "late")
    assert_pixel(node, 5, 5, "lime")


def test_other_fonts_outdate_a_scene_with_text(figma, monkeypatch):
    label = text(figma.current_page, "Hi")
    first = figma.scene([label]).items[0]
    assert figma.scene([label]).items[0] is first
    monkeypatch.setattr(kept, "font_generation", lambda document: -1)
    assert figma.scene([label]).items[0] is not first


def test_the_caches_are_bounded(figma, monkeypatch):
    monkeypatch.setattr(kept, "CAPACITY", 50)
    monkeypatch.setattr(raster, "pictures", BoundedCache(600_000))
    frame = stage(figma, "white")
    assert figma.scene([frame]).items[0] is figma.scene([frame]).items[0]
    for size in range(1, 12):
        add(frame, box=(0, 0, size, size), fill="red")
        figma.export([frame], scale=size / 10)
    assert figma.scene([frame]).items[0] is not figma.scene([frame]).items[0]
    assert 0 < raster.pictures.weight <= 600_000


def test_the_scenes_of_deleted_layers_are_dropped(figma):
    def weight_after(count):
        for _ in range(count):
            figma.scene([layer := add(figma.current_page, fill="red")])
            layer.remove()
        scenes = kept.take(figma.document)
        kept.give_back(figma.document, scenes)
        return scenes.weight

    one = weight_after(1)
    assert one > 0 and weight_after(50) <= 3 * one


def test_what_is_too_small_to_see_is_skipped(figma, monkeypatch):
    frame = add(figma.current_page, "FRAME", (0, 0, 10_000, 10_000))
    add(frame, box=(5, 5, 3, 3), fill="red")
    filled = spy(monkeypatch, Painter, "_fill")
    figma.export([frame], scale=0.01)
    assert not filled and picture(frame, scale=0.1).getbbox()


def test_a_photo_is_written_as_differences_and_reads_back_the_same(figma):
    photo = Image.frombytes("RGB", (20, 20), random.Random(1).randbytes(1200)).resize((200, 200))
    export = figma.export([add(figma.current_page, box=(0, 0, 200, 200), fill=image_paint(figma, encode(photo)))])
    assert picture(export).tobytes() == picture(photo).tobytes() and len(export.data) < 1.5 * len(encode(photo))


def test_a_large_picture_is_drawn_in_another_process_and_can_be_cancelled(session, monkeypatch):
    with session.transaction() as figma:
        frame = add(figma.current_page, "FRAME", (0, 0, 1500, 1500), "red")
        text(frame, "Far")
    filled, arguments = spy(monkeypatch, Painter, "_fill"), {"scale": 2, "maxEdge": 4096}
    cancelled, reports = Event(), []
    with pytest.raises(ToolError, match="cancelled"):
        session.call("export_image", arguments, cancelled=cancelled, progress=lambda *_: cancelled.set())
    result = session.call("export_image", arguments, progress=lambda *each: reports.append(each))
    assert_pixel(result.attachments[0], 2999, 2999, "red")
    assert not filled and reports[0] == (0, 100, "Drawing the PNG")


@pytest.mark.parametrize("format", ["PNG", "PDF", "SVG"])
def test_drawing_reports_its_progress(figma, registry, monkeypatch, format):
    monkeypatch.setattr(progress, "_INTERVAL", -1)
    monkeypatch.setattr(raster, "pictures", BoundedCache(0))
    shares = []
    registry.require("renderers", format).render(replace(figma.scene([stage(figma, "red")]), progress=shares.append))
    assert shares == sorted(shares) and 0 < shares[0] < shares[-1] < 1
