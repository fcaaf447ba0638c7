"""OpenCore: a headless, Figma-compatible design engine for AI agents.

Names load on first use, so that `opencore --help` and a plugin's entry module stay quick.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from opencore import services as _services
from opencore.lazy import lazy_names

__version__ = "0.1.0"

# The document needs layout, which is a layer above it. It gets it from here, on first use.
_services.Services.load_layout = cache(lambda: import_module("opencore.layout"))

if TYPE_CHECKING:
    from opencore.errors import ConflictError as ConflictError
    from opencore.errors import FileError as FileError
    from opencore.errors import InternalError as InternalError
    from opencore.errors import InvalidValueError as InvalidValueError
    from opencore.errors import LimitError as LimitError
    from opencore.errors import NoSuchMemberError as NoSuchMemberError
    from opencore.errors import NotFoundError as NotFoundError
    from opencore.errors import NotInstalledError as NotInstalledError
    from opencore.errors import NotSupportedError as NotSupportedError
    from opencore.errors import OpenCoreError as OpenCoreError
    from opencore.errors import RefusedError as RefusedError
    from opencore.errors import ToolError as ToolError
    from opencore.figma import FigmaAPI as FigmaAPI
    from opencore.figma import Node as Node
    from opencore.figma.protocols import Attachment as Attachment
    from opencore.framework.contributions import Adapter as Adapter
    from opencore.framework.contributions import Check as Check
    from opencore.framework.contributions import Command as Command
    from opencore.framework.contributions import Commit as Commit
    from opencore.framework.contributions import Format as Format
    from opencore.framework.contributions import Importer as Importer
    from opencore.framework.contributions import Refusal as Refusal
    from opencore.framework.contributions import Renderer as Renderer
    from opencore.framework.contributions import Request as Request
    from opencore.framework.contributions import Service as Service
    from opencore.framework.contributions import SettingsTable as SettingsTable
    from opencore.framework.registry import Registry as Registry
    from opencore.framework.tool import Color as Color
    from opencore.framework.tool import Param as Param
    from opencore.framework.tool import Tool as Tool
    from opencore.framework.tool import define_tool as define_tool
    from opencore.framework.tool import tools_in as tools_in
    from opencore.hookspecs import hookimpl as hookimpl
    from opencore.hookspecs import hookspec as hookspec
    from opencore.runtime.context import Result as Result
    from opencore.runtime.context import ToolContext as ToolContext
    from opencore.runtime.draft import Draft as Draft
    from opencore.runtime.session import Session as Session
    from opencore.runtime.toolbox import Toolbox as Toolbox
    from opencore.runtime.workspace import Workspace as Workspace
    from opencore.settings import Limits as Limits
    from opencore.settings import Settings as Settings
    from opencore.storage import Step as Step

_MODULES = {
    "errors": "ConflictError FileError InternalError InvalidValueError LimitError NoSuchMemberError "
    "NotFoundError NotInstalledError NotSupportedError OpenCoreError RefusedError ToolError",
    "figma": "FigmaAPI Node",
    "figma.protocols": "Attachment",
    "framework.contributions": "Adapter Check Command Commit Format Importer Refusal Renderer Request "
    "Service SettingsTable",
    "framework.registry": "Registry",
    "framework.tool": "Color Param Tool define_tool tools_in",
    "hookspecs": "hookimpl hookspec",
    "runtime.context": "Result ToolContext",
    "runtime.draft": "Draft",
    "runtime.session": "Session",
    "runtime.toolbox": "Toolbox",
    "runtime.workspace": "Workspace",
    "settings": "Limits Settings",
    "storage": "Step",
}

if not TYPE_CHECKING:
    __all__, __getattr__ = lazy_names(__name__, _MODULES)
