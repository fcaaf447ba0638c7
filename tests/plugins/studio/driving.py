"""Uses the page as a person does, and reads the result from the file."""

import time

import pytest

from tests.plugins.studio.visiting import PATIENCE

expect = pytest.importorskip("playwright.sync_api").expect

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PIXEL = """([x, y, color]) => {
  const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
  const at = [x - box.x, y - box.y].map((length) => length * devicePixelRatio);
  const [r, g, b, a] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
  return color === (a ? "#" + [r, g, b].map((each) => each.toString(16).padStart(2, "0")).join("") : "clear");
}"""


def on_screen(page, x, y):
    """Where a point of the 400 x 300 screen lies, while that is centred at 100%."""
    expect(page.locator("canvas")).to_have_attribute("aria-busy", "false")
    box = page.locator("canvas").bounding_box()
    return box["x"] + box["width"] / 2 + x - 200, box["y"] + box["height"] / 2 + y - 150


def expect_color(page, x, y, color):
    page.wait_for_function(PIXEL, arg=[*on_screen(page, x, y), color])


def layer(page, name):
    return page.get_by_role("treeitem", name=name, exact=True)


def expect_selected(page, *names):
    expect(page.get_by_role("treeitem", selected=True)).to_have_text(list(names))


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def enter(page, label, text):
    field(page, label).fill(text)
    page.keyboard.press("Enter")


def drag(page, start, end):
    start, end = on_screen(page, *start), on_screen(page, *end)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def click(page, x, y, count=1):
    page.mouse.click(*on_screen(page, x, y), click_count=count)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).select_option(label=option)


def select(design, *ids):
    with design.transaction() as figma:
        figma.current_page.selection = [figma.node(id) for id in ids]


def saved(design, read, expected):
    """Waits until `read`, given a function that finds a layer by its name, gives what is expected."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with design.read() as figma:
            try:
                found = read({node.name: node for node in figma.current_page.find_all()}.__getitem__)
            except LookupError as absent:
                found = absent
        if found == expected:
            return
        assert time.monotonic() < deadline, f"The file has {found!r}, and not {expected!r}"
        time.sleep(0.05)


def names(node):
    return [child.name for child in node.children]
