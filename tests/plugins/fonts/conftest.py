import pytest

from opencore import Registry, Settings, Workspace
from opencore_fonts import google
from opencore_fonts.packaging import package_of
from tests.plugins.builtin.packages.stand_in import serving
from tests.plugins.builtin.text.tiny_fonts import font_bytes


@pytest.fixture
def server(request, monkeypatch, tmp_path):
    """A registry with tiny fonts in the layout of the real packages. Letters are 1 em wide, and bold ones 1.5."""
    with serving(monkeypatch, tmp_path) as server:
        for family, characters in (("DM Sans", "a "), ("Lora", "a "), ("Arimo", "a"), ("Noto Sans JP", "骨を")):
            stem = family.replace(" ", "")
            files = {
                f"{style}/{stem}_{style}.ttf": font_bytes(f"{family} 9pt", characters, advance=advance)
                for style, advance in (("400Regular", 1000), ("700Bold", 1500))
            }
            id = family.lower().replace(" ", "-")
            server.publish(f"@expo-google-fonts/{id}", files | {"LICENSE_FONT": b"The OFL", "LICENSE": b"MIT"})
        if not request.node.module.__name__.endswith("without_npm"):  # npm takes a second to start.
            monkeypatch.setattr(google, "package_of", lambda *given: package_of(*given)._replace(without_npm=None))
        yield server


@pytest.fixture
def root(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def connect(server, root):
    """Makes a workspace, as a new process would, on a machine with no fonts."""

    def connect(**settings):
        tables = {"packages": {"registry": server.url}, "fonts": {"google_url": server.url}}
        return Workspace(root, registry=Registry(Settings(system_fonts=False, plugin=tables, **settings)))

    return connect
