"""Typed settings, and what a project's opencore.toml may and may not say."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from opencore import OpenCoreError, Registry, SettingsTable
from opencore.settings import load_settings
from tests.opencore.plugins import plugin


@dataclass(frozen=True)
class Brand:
    weight: float = 1
    colors: tuple[str, ...] = ()
    logo: Path | None = None
    server: str = ""


@pytest.fixture
def load(tmp_path):
    def load(user="", project="", **variables):
        (tmp_path / "project").mkdir(exist_ok=True)
        (tmp_path / "settings.toml").write_text(user)
        (tmp_path / "project/opencore.toml").write_text(project)
        settings = load_settings({"OPENCORE_SETTINGS": str(tmp_path / "settings.toml"), **variables})
        brand = plugin(settings=lambda: [SettingsTable("brand", Brand, operator_only=("server",))])
        return Registry(settings, {"brand": brand}).for_project(tmp_path / "project")

    return load


def test_the_environment_wins_over_the_project_and_that_over_the_user(load, tmp_path):
    user = '[plugin.brand]\nweight = 2\ncolors = ["red"]\nserver = "mine"'
    project = 'font_dirs = ["type"]\n[plugin.brand]\nweight = 3\ncolors = ["blue"]\nlogo = "logo.svg"'
    registry = load(user, project, OPENCORE_BRAND_COLORS="gold, teal")
    assert registry.settings_of(Brand) == Brand(3, ("gold", "teal"), tmp_path / "project/logo.svg", "mine")
    assert registry.settings.font_dirs == (tmp_path / "project/type",)


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ({"user": "[plugin.brand]\nwieght = 2"}, 'is no setting. Did you mean "weight"'),
        ({"user": '[plugin.brand]\nweight = "bold"'}, "settings.toml: plugin.brand.weight cannot be"),
        ({"OPENCORE_BRAND_WEIGHT": "bold"}, "OPENCORE_BRAND_WEIGHT cannot be"),
        ({"project": '[plugin.brand]\nserver = "theirs"'}, "cannot be set by a project"),
        ({"project": '[plugin.brand]\nlogo = "../logo.svg"'}, "outside"),
        ({"project": 'libraries = ["../kit.design"]'}, "outside"),
        ({"project": 'plugins = ["builtin"]'}, "a project cannot set plugins"),
        ({"project": "[limits]\nnodes = 5"}, "a project cannot set limits"),
        ({"project": '[ai]\nbackend = "claude-code"'}, "a project cannot set ai"),
        ({"project": 'allowed_origins = ["http://localhost:3000"]'}, "a project cannot set allowed_origins"),
    ],
)
def test_what_is_refused(load, sources, message):
    with pytest.raises(OpenCoreError, match=message):
        load(**sources).settings_of(Brand)
