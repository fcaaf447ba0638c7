import re
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

SCREENS = Path(__file__).with_name("screens")


def add_theme(session):
    with session.transaction() as figma:
        variables = figma.variables
        theme = variables.create_variable_collection("Theme")
        light = theme.default_mode_id
        theme.rename_mode(light, "Light")
        dark = theme.add_mode("Dark")
        for name, type, values in (("Brand", "COLOR", ("#4f46e5", "#0f172a")), ("Gap", "FLOAT", (6, 20))):
            variable = variables.create_variable(name, theme, type)
            for mode, value in zip((light, dark), values, strict=True):
                variable.set_value_for_mode(mode, value)


def render_screen(session, name):
    """The id of the last root of a file in `screens`, rendered with the variables and the photo that it needs."""
    photo = Image.new("RGB", (32, 32), "teal")
    photo.paste("orange", (0, 0, 16, 20))
    photo.save(session.workspace.root / "photo.png")
    add_theme(session)
    session.call("render", {"jsx": (SCREENS / f"{name}.jsx").read_text(encoding="utf-8")})
    with session.read() as figma:
        return figma.current_page.children[-1].id


@pytest.fixture(scope="session")
def screen():
    return render_screen


@pytest.fixture
def themed(session):
    add_theme(session)
    return session


@pytest.fixture
def render(session):
    return lambda jsx: session.call("render", {"jsx": jsx}).value["id"]


@pytest.fixture
def export(session):
    """Renders JSX, exports its last root, and gives each file's code on one line, without classes unless asked."""
    folders = count()

    def export(jsx=None, *, classes=False, **arguments):
        if jsx:
            session.call("render", {"jsx": jsx})
        with session.read() as figma:
            ids = [figma.current_page.children[-1].id]
        value = session.call("export_code", {"path": f"out{next(folders)}", "ids": ids} | arguments).value
        texts = {name: (session.workspace.root / value["path"] / name).read_text() for name in value["files"]}
        code = {name: re.sub(r"\s+", " ", text) for name, text in texts.items() if not name.endswith(".css")}
        if not classes:
            code = {name: re.sub(r' className=("[^"]*"|\{cx\(.*?\)\})', "", text) for name, text in code.items()}
        return {name.partition(".")[0]: re.sub(r"(?<=[^=]>) | (?=</|>)", "", text) for name, text in code.items()}

    return export
