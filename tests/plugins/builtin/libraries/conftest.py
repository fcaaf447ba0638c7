import json
from importlib.util import find_spec

import pytest

from opencore import Registry, Settings, Workspace

HELPERS = """
const f = (name, root = figma.root) => root.findOne(node => node.name == name), paint = figma.util.solidPaint
const v = name => figma.variables.getLocalVariables().find(each => each.name == name)
const hex = node => ['r', 'g', 'b'].map(c => Math.round(node.fills[0].color[c] * 15).toString(16)).join('');
"""


class Team:
    """Libraries and an app, each opened anew for each call."""

    def __init__(self, root, registry, kit, app):
        self.root, self.registry, self.kit, self.app = root, registry, kit, app

    def workspace(self):
        return Workspace(self.root, registry=self.registry)

    def call(self, file, tool, **arguments):
        with self.workspace() as workspace:
            return workspace.open(file, create=True).call(tool, arguments)

    def run(self, file, code):
        code = f"{HELPERS} return JSON.stringify(await (async () => {{ {code} }})() ?? null)"
        return json.loads(self.call(file, "eval", code=code).value)

    def status(self):
        (library,) = self.call(self.app, "get_libraries").value["libraries_added_to_file"]
        return {state: sorted(each["name"] for each in library[state]) for state in ("outdated", "deleted")}

    def update(self, **arguments):
        return self.call(self.app, "update_library", **arguments).value


@pytest.fixture
def start(tmp_path):
    registries = []

    def start(kit="kit.design", app="app.design", others=()):
        if ".fig" in kit + app and not find_spec("opencore_fig"):
            pytest.skip("the fig plugin is not installed")
        registries.append(Registry(Settings(offline=True, libraries=tuple(tmp_path / n for n in (kit, *others)))))
        team = Team(tmp_path, registries[-1], kit, app)
        for name in (kit, *others):
            team.call(name, "get_page_tree")
        return team

    yield start
    for registry in registries:
        registry.close()
