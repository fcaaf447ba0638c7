"""The import rules, for import-linter. Its lists take no wildcards, so the plugins are filled in from the tree."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

RULES = """\
# Written by `make generate`, from scripts/import_rules.py.
[importlinter]
include_external_packages = True
root_packages =
    opencore
    {packages}

[importlinter:contract:layers]
name = Each layer of the core imports only those below it
type = layers
containers = opencore
exhaustive = True
layers =
    __main__ | testing
    protocols | replies | paging | serving
    runtime
    (merging)
    framework : hookspecs
    figma
    scene
    layout
    outline | storage
    document
    services | settings
    geometry | files | prerequisites
    errors | collector | frozen | lazy

[importlinter:contract:small-core]
name = The core imports no plugin and no engine
type = forbidden
source_modules = opencore
forbidden_modules =
    {packages}
    skia
    shapely
    quickjs
    uharfbuzz

[importlinter:contract:independent-plugins]
name = Plugins import nothing of each other but the types of their hooks
type = independence
modules =
    {plugins}
ignored_imports =
    ** -> *.hooks
    ** -> opencore_builtin.*.hooks
unmatched_ignored_imports_alerting = none

[importlinter:contract:public-api]
name = Plugins use only the core's public modules
type = forbidden
allow_indirect_imports = True
source_modules =
    {packages}
forbidden_modules =
    opencore.document.*
    opencore.figma.*
    opencore.geometry.*
    opencore.layout.*
    opencore.merging.*
    opencore.outline.*
    opencore.scene.*
    opencore.collector
    opencore.framework
    opencore.hookspecs
    opencore.runtime
    opencore.storage
# These modules are themselves public names of their packages.
ignored_imports =
    ** -> opencore.document.kinds
    ** -> opencore.document.node_types
    ** -> opencore.document.structures
    ** -> opencore.document.references
    ** -> opencore.document.text_key
"""


def import_rules() -> str:
    packages = sorted(path.parent.name for path in ROOT.glob("plugins/*/opencore_*/__init__.py"))
    builtin = sorted(path.parent.name for path in ROOT.glob("plugins/builtin/opencore_builtin/*/__init__.py"))
    plugins = [*(f"opencore_builtin.{name}" for name in builtin), *(p for p in packages if p != "opencore_builtin")]
    return RULES.format(packages="\n    ".join(packages), plugins="\n    ".join(plugins))
