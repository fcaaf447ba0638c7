"""The public surface as facts: Python names, hooks, tools, Plugin API members, commands and settings.

Each name has a set of facts, chosen so that a compatible change only adds some. The snapshot only ever grows:
`make generate` adds to it, and a test fails when the code has lost anything in it.
"""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from opencore import Draft, FigmaAPI, Node, Registry, Session, Settings, Tool, ToolContext, Workspace, hookspecs
from opencore.document import node_types
from opencore.figma.members import APIObject, members_of
from opencore.figma.variables_api import VariablesAPI
from opencore.framework.registry import KINDS
from opencore.settings import setting_keys
from opencore_builtin.cli.app import opencore as command_line
from opencore_builtin.cli.app import own_commands

Surface = dict[str, set[str]]
Entries = Iterator[tuple[str, set[str]]]

ROOT = Path(__file__).resolve().parents[1]
SNAPSHOT = ROOT / "tests/compatibility/surface.txt"
DOCUMENTED = set(re.findall(r"`(\w+)", (ROOT / "docs/python-api.md").read_text(encoding="utf-8")))
"""Of what `figma` and nodes have beyond the Plugin API, only what the manual names is public."""
MENTIONED = {
    word
    for page in ROOT.glob("docs/*.md")
    for code in re.findall(r"(?s)```.*?```|`[^`\n]+`", page.read_text(encoding="utf-8"))
    for word in re.findall(r"\w+", code)
}
"""Of the members of the framework's classes, those that the manual shows anywhere are public."""
PUBLIC_MODULES = [
    "opencore",
    "opencore.figma",
    "opencore.testing",
    "opencore.scene",
    "opencore.geometry",
    "opencore.outline",
    "opencore.document",
    "opencore.services",
    "opencore.protocols",
    "opencore.replies",
    "opencore.paging",
    "opencore.prerequisites",
    "opencore.serving",
    "opencore.files",
    "opencore.errors",
    "opencore.settings",
    "opencore_ai",
    "opencore_mcp",
]


def public_names(module: ModuleType) -> list[str]:
    defined = (name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__)
    return sorted(getattr(module, "__all__", [name for name in defined if name in DOCUMENTED]))


def _parameters(function: Any) -> set[str]:
    every = inspect.signature(function).parameters.values()
    named = [each for each in every if each.name not in ("self", "cls") and not each.name.startswith("_")]
    facts = {each.name if each.kind is each.KEYWORD_ONLY else f"{at}={each.name}" for at, each in enumerate(named)}
    starred = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return facts | {f"!{each.name}" for each in named if each.default is each.empty and each.kind not in starred}


def _is_member(cls: type, key: str) -> bool:
    value = inspect.getattr_static(cls, key, None)
    return hasattr(value.fget if isinstance(value, property) else value, "js_names")


def _class(name: str, cls: type) -> Entries:
    ours = [base for base in cls.__mro__ if base.__module__.startswith("opencore")]
    attributes = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base)) if key[0] != "_"}
    if issubclass(cls, APIObject):
        attributes = {key for key in attributes if _is_member(cls, key) or key in DOCUMENTED}
    elif cls in (Draft, Registry, Session, Tool, ToolContext, Workspace):
        attributes &= MENTIONED
    plain = {key for key in attributes if not inspect.isfunction(getattr(cls, key, None))}
    yield name, plain | {f"({base.__name__})" for base in ours[1:] if issubclass(cls, Exception)}
    is_made_by_users = cls not in (Draft, Session, Tool, ToolContext)
    if is_made_by_users and (dataclasses.is_dataclass(cls) or any("__init__" in vars(base) for base in ours)):
        yield f"{name}()", _parameters(cls.__init__)
    for key in attributes - plain:
        yield f"{name}.{key}()", _parameters(getattr(cls, key))


def _python() -> Entries:
    described = set()
    for module in map(import_module, PUBLIC_MODULES):
        yield f"module {module.__name__}", set(public_names(module))
        for name in public_names(module):
            value, key = getattr(module, name), f"python {module.__name__}.{name}"
            if inspect.isfunction(value):
                yield f"{key}()", _parameters(value)
            elif type(value) is not type(list[int]) and inspect.isclass(value) and value not in described:
                described.add(value)
                yield from _class(key, value)
    for name, hook in inspect.getmembers(hookspecs.Hooks, inspect.isfunction):
        yield f"hook {name}", {fact.partition("=")[2] for fact in _parameters(hook)} - {""}


def _schema(name: str, schema: dict[str, Any]) -> set[str]:
    facts = {f"{name}={option}" for option in schema.get("enum", ())}
    facts |= {f"{name}:{schema['type']}"} if "type" in schema and name else set()
    facts |= {f"!{name}.{key}".replace("!.", "!") for key in schema.get("required", ())}
    inner = [(name, each) for each in schema.get("anyOf", ())] + [(f"{name}[]", schema.get("items"))]
    inner += [(f"{name}.{key}".lstrip("."), each) for key, each in schema.get("properties", {}).items()]
    return facts.union(*(_schema(key, each) for key, each in inner if each))


def _command(name: str, command: click.Command) -> Entries:
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    facts = {flag for each in command.params if each not in arguments for flag in (*each.opts, *each.secondary_opts)}
    facts |= {f"argument{at}" for at in range(len(arguments))}
    required = (each for each in command.params if each.required)
    facts |= {f"!argument{arguments.index(each)}" if each in arguments else f"!{each.opts[-1]}" for each in required}
    yield f"command {name}", facts
    for key, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {key}", inner)


def setting_names(settings: Any = None) -> Iterator[str]:
    settings = settings or Settings()
    for name, value in ((name, getattr(settings, name)) for name in setting_keys(settings)):
        yield from (f"{name}.{key}" for key in setting_names(value)) if dataclasses.is_dataclass(value) else [name]


def _entries(registry: Registry) -> Entries:
    yield from _python()
    yield from _command("opencore", command_line)
    for name, command in (own_commands() | {name: each.load() for name, each in registry.commands.items()}).items():
        yield from _command(f"opencore {name}", command)
    for kind in KINDS[1:]:
        yield f"names of {kind}", set(getattr(registry, kind))
    for tool in registry.tools.values():
        yield f"tool {tool.name}", _schema("", tool.input_schema) | {f"@{name}" for name in tool.toolsets}
    for type_ in node_types.NODES:
        yield f"script {type_}", set(members_of(Node, type_))
    for api in (FigmaAPI, VariablesAPI):
        yield f"script {api.__name__}", set(members_of(api, api.__name__))
    yield "settings", set(setting_names())


def current(registry: Registry) -> Surface:
    return {name: {fact.replace(" ", "_") for fact in facts} for name, facts in _entries(registry)}


def recorded() -> Surface:
    lines = SNAPSHOT.read_text(encoding="utf-8").splitlines() if SNAPSHOT.exists() else []
    return {name: set(facts.split()) for name, _, facts in (line.partition(" ->") for line in lines)}


def _is_harmless(lost: str, facts: set[str]) -> bool:
    """A demand that is dropped, or a choice of a parameter that now takes any string."""
    parameter = lost.partition("=")[0]
    is_open = f"{parameter}:string" in facts and not any(fact.startswith(f"{parameter}=") for fact in facts)
    return lost[0] == "!" or ("=" in lost and is_open)


def breaks(old: Surface, new: Surface) -> list[str]:
    """What a program written against `old` would miss in `new`. A fact that starts with ! is a demand on the caller."""
    found = [f"{name} is gone" for name in old.keys() - new.keys()]
    for name in old.keys() & new.keys():
        found += [f"{name} has lost {fact}" for fact in old[name] - new[name] if not _is_harmless(fact, new[name])]
        for demand in (fact[1:] for fact in new[name] - old[name] if fact[0] == "!"):
            owner = demand.rpartition(".")[0]
            if not owner or any(fact.startswith(f"{owner}:") for fact in old[name]):
                found.append(f"{name} now requires {demand}")
    return sorted(found)


def snapshot(registry: Registry) -> str:
    surface = current(registry)
    if broken := breaks(recorded(), surface):
        raise SystemExit("This would break programs written against a release:\n" + "\n".join(broken))
    return "".join(" ".join([name, "->", *sorted(facts)]) + "\n" for name, facts in sorted(surface.items()))
