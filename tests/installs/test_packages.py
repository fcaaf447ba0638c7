import json
import os
import shutil
import subprocess
import zipfile

import pytest

from scripts.build_wheels import ROOT
from tests.installs.conftest import Environment

PLUGINS = sorted(path.parent.name for path in ROOT.glob("plugins/*/pyproject.toml"))
IMPORT_ALL = """
import importlib, pkgutil, sys
for module in pkgutil.walk_packages(importlib.import_module(sys.argv[1]).__path__, sys.argv[1] + "."):
    importlib.import_module(module.name)
"""


def assert_renders(environment):
    shutil.copy(ROOT / "contrib/examples/card.jsx", environment.folder)
    environment.run("opencore", "render", "a.design", "card.jsx", "--png", "a.png")
    assert (environment.folder / "a.png").read_bytes().startswith(b"\x89PNG")
    environment.run("opencore", "doctor")


def installed_plugins(environment):
    plugins = json.loads(environment.run("opencore", "plugins", "--json"))
    return sorted(each["name"] for each in plugins if each["distribution"] != "opencore-design")


def find_python(version):
    """CI has both versions, so there a missing one is a failure."""
    found = shutil.which(f"python{version}")
    if found and subprocess.run([found, "--version"], capture_output=True).returncode == 0:
        return found
    assert not os.environ.get("CI"), f"python{version} is not on PATH"
    pytest.skip(f"python{version} is not on PATH")


def test_wheels_are_typed_and_hold_no_build_path(wheels):
    built = sorted(wheels.glob("*.whl"))
    assert len(built) == len(PLUGINS) + 1
    for path in built:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            metadata = archive.read(next(name for name in names if name.endswith("/METADATA"))).decode()
        assert "file:" not in metadata.partition("\n\n")[0]
        assert str(ROOT) not in metadata
        packages = {name.partition("/")[0] for name in names if ".dist-info" not in name}
        assert {f"{package}/py.typed" for package in packages} <= set(names)
        assert any(name.endswith("licenses/LICENSE") for name in names), path.name


def test_the_main_wheel_alone_renders_and_says_where_the_rest_is(environment, wheel):
    environment.pip_install(wheel("design"))
    assert_renders(environment)
    environment.run("python", "-c", IMPORT_ALL, "opencore_builtin")
    assert installed_plugins(environment) == []
    for arguments, plugin in (
        ("mcp", "mcp"),
        ("call a.design boolean_union", "boolean"),
        ("convert a.design a.fig", "fig"),
    ):
        assert f"plugins/{plugin}" in environment.run("opencore", *arguments.split(), status=1)


def test_a_git_url_alone_renders(environment, clone):
    environment.pip_install(f"git+{clone.as_uri()}")
    assert_renders(environment)


def test_the_extra_in_a_clone_brings_every_plugin(environment, clone):
    environment.pip_install(".[all]", cwd=clone)
    assert installed_plugins(environment) == PLUGINS
    assert_renders(environment)


def test_an_extra_may_be_spelt_as_its_folder_is(environment, clone):
    environment.pip_install(".[figma_tools]", cwd=clone)
    assert installed_plugins(environment) == ["figma_tools"]


@pytest.mark.parametrize("version", ["3.11", "3.13"])
@pytest.mark.parametrize("source", ["wheels", "git"])
def test_everything_works_outside_the_checkout(tmp_path, wheels, wheel, clone, version, source):
    environment = Environment(tmp_path, find_python(version))
    if source == "git":
        url = clone.as_uri().replace("://", "://localhost")  # Older pips refuse a named URL without a host.
        environment.pip_install(f"opencore-design[all] @ git+{url}")
    else:
        environment.install("--find-links", wheels, f"{wheel('design')}[all]")
    assert installed_plugins(environment) == PLUGINS
    assert_renders(environment)
    shutil.copy(ROOT / "contrib/examples/dashboard.jsx", environment.folder)
    for line in (
        "render a.design dashboard.jsx",
        "convert a.design a.fig",
        "export a.fig -o a.svg",
        "models",
        "lm manifest",
        "mcp --print-config cursor",
        "studio --help",
        "call a.fig describe",
    ):
        environment.run("opencore", *line.split())
    shutil.rmtree(environment.home)


def run_tests(environment, *folders):
    """From a copy, so that only what is installed can be imported."""
    environment.install("-r", ROOT / "requirements-dev.in")
    made = shutil.ignore_patterns("__pycache__", "node_modules", "build")
    for folder in ("tests", "docs", "contrib/examples", "contrib/bench"):
        shutil.copytree(ROOT / folder, environment.folder / folder, ignore=made)
    shutil.copy(ROOT / "pyproject.toml", environment.folder)
    assert " passed" in environment.run("pytest", "-q", *folders)


@pytest.mark.parametrize("plugin", PLUGINS)
def test_each_plugin_passes_its_tests_alone_on_the_core(environment, wheel, plugin):
    environment.install(wheel("design"), wheel(plugin))
    environment.run("python", "-c", IMPORT_ALL, f"opencore_{plugin}")  # Before the test tools can hide a gap.
    assert installed_plugins(environment) == [plugin]
    run_tests(environment, f"tests/plugins/{plugin}")


@pytest.mark.parametrize("which", ["newest", "system"])
def test_the_core_passes_its_tests_alone_on_other_pythons(tmp_path, wheel, which):
    """Debian's own is an early 3.11, whose regular expressions have faults that later ones lack."""
    python = find_python("3.13") if which == "newest" else shutil.which("python3.11", path=os.defpath)
    if not python:
        pytest.skip("the system has no Python 3.11")
    environment = Environment(tmp_path, python)
    environment.install(wheel("design"))
    run_tests(environment, "tests/opencore", "tests/plugins/builtin")
    shutil.rmtree(environment.home)
