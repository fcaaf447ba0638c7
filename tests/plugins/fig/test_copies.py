"""A copy holds nothing that was deleted, and all that was not."""

import base64
import json
import sqlite3
from contextlib import closing
from hashlib import sha1

import pytest

from opencore import Workspace
from opencore_fig import container
from opencore_fig.clipboard.markup import canvas_in
from tests.plugins.fig.designs import add, named, picture_bytes, text
from tests.plugins.fig.files import (
    LIMIT,
    SPARKLE,
    assert_same_design,
    canvas_of,
    entries_of,
    fig_bytes,
    message_of,
    node,
    nodes_of,
    reopened,
)

PHOTO = picture_bytes("crimson")
SECRETS = [b"SALARY", b"BONUS", b"PENSION", PHOTO]


def everything_in(path):
    """Its bytes, with those of every blob and canvas inside unpacked."""
    parts = [path.read_bytes()]
    if path.suffix == ".json":
        parts += map(base64.b64decode, json.loads(parts[0])["blobs"].values())
    elif path.suffix == ".design":
        with closing(sqlite3.connect(path)) as database:
            parts += [data for (data,) in database.execute("select data from blobs")]
    elif path.suffix == ".html":
        parts.append(canvas_in(path.read_text()))
    else:
        parts += [canvas_of(path).message, *entries_of(path).values()]
    return b"".join([*parts, *(container.read_canvas(each, LIMIT).message for each in parts if each[:4] == b"fig-")])


@pytest.fixture(scope="module")
def confidential(registry, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("confidential"), registry=registry) as workspace:
        with workspace.new().transaction() as figma:
            page, image = figma.current_page, {"type": "IMAGE", "imageHash": figma.create_image(PHOTO).hash}
            add(page, figma.create_rectangle(), name="Photo", fills=[image])
            text(figma, page, "SALARY", name="Deleted")
            text(figma, page, "BONUS", name="Retyped")
            main = add(page, figma.create_component())
            text(figma, main, "a", name="Label")
            add(page, main.create_instance(), name="Use").children[0].characters = "PENSION"
        workspace.current.save_as("a.fig")
        return (workspace.root / "a.fig").read_bytes()


def cleaned(workspace, data, suffix):
    (workspace.root / "source.fig").write_bytes(data)
    session = reopened(workspace.open("source.fig"), f"work.{suffix}")
    assert all(each in everything_in(session.path) for each in SECRETS)
    with session.transaction() as figma:
        named(figma, "Photo").remove()
        named(figma, "Deleted").remove()
        named(figma, "Retyped").characters = "a"
        named(figma, "Use").reset_overrides()
    return session


@pytest.mark.parametrize("work", ["design", "fig"])
@pytest.mark.parametrize("copy", ["design", "json", "fig", "html"])
def test_a_copy_lacks_deleted_text_and_photos(workspace, confidential, work, copy):
    session, path = cleaned(workspace, confidential, work), workspace.root / f"copy.{copy}"
    if copy == "html":
        session.call("export_figma_clipboard", {"ids": ["0:1"], "path": path.name})
    else:
        assert_same_design(session, reopened(session, path.name))
    assert [each for each in SECRETS if each in everything_in(path)] == []


def test_compacting_drops_them_from_the_file_itself(workspace, confidential):
    session = cleaned(workspace, confidential, "design")
    session.compact()
    assert [each for each in SECRETS if each in everything_in(session.path)] == []
    assert_same_design(session, reopened(session))


def test_the_outlines_of_deleted_letters_and_the_thumbnail_go_too(workspace, confidential):
    copy = reopened(reopened(cleaned(workspace, confidential, "design"), "copy.design")).path
    before, after = ({each["bytes"] for each in message_of(path)["blobs"]} for path in (copy.with_stem("source"), copy))
    assert len(before - after) >= len(set("SALARYBONUSPENSION"))
    assert entries_of(copy)["thumbnail.png"] != entries_of(copy.with_stem("source"))["thumbnail.png"]


def test_a_photo_in_a_bare_canvas_goes_too(workspace):
    fill = {"type": "IMAGE", "image": {"hash": sha1(PHOTO).digest(), "dataBlob": 0}}
    (workspace.root / "a.fig").write_bytes(fig_bytes([node("1:1", "ELLIPSE", fillPaints=[fill])], blobs=[PHOTO]))
    session = workspace.open("a.fig")
    with session.transaction() as figma:
        figma.node("1:1").remove()
    assert PHOTO not in everything_in(session.path)


def test_a_pruned_copy_still_has_what_we_do_not_model(workspace, future):
    session = reopened(workspace.open(future), "work.design")
    with session.transaction() as figma:
        figma.node("1:3").remove()
    back = reopened(reopened(session, "copy.json")).path
    assert nodes_of(back) == {id: each for id, each in nodes_of(future).items() if id != "1:3"}
    assert (nodes_of(back)["1:1"]["sparkle"], message_of(back)["blobs"][0]["bytes"]) == (SPARKLE, b"pattern")


@pytest.mark.parametrize("namespace", ["brand-kit", "tokens", "a:b", "opencore", "éte-"])
def test_shared_plugin_data_keeps_its_namespace(session, namespace):
    with session.transaction() as figma:
        figma.current_page.set_shared_plugin_data(namespace, "dark-theme", "1")
    with reopened(session).read() as figma:
        assert figma.current_page.value("pluginData") == {namespace: {"dark-theme": "1"}}
