"""AI chat with reviewable proposals, and OpenCore's tools for pydantic-ai."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from opencore import Adapter, Check, Command, Service, SettingsTable, hookimpl

if TYPE_CHECKING:
    from pydantic_ai.toolsets import FunctionToolset

    from opencore import Registry, Session
    from opencore.protocols.chat import ChatService

__all__ = ["tools_to_ai"]


def tools_to_ai(
    session: Session, toolsets: Iterable[str] = (), *, actor: str = "AI", images: bool = True
) -> FunctionToolset[Any]:
    """The design tools as a pydantic-ai toolset that works on `session`, which may be a draft.

    `toolsets` adds to the everyday tools. Turn `images` off for a model that cannot see.
    """
    from opencore_ai.tools.toolset import make_toolset

    return make_toolset(session, toolsets, actor, images)


def _late(module: str, name: str) -> Callable[[], Any]:
    return lambda: getattr(import_module(f"{__name__}.{module}"), name)


@hookimpl
def opencore_adapters() -> list[Adapter]:
    return [Adapter("ai", "The tools as a pydantic-ai toolset", lambda: tools_to_ai)]


@hookimpl
def opencore_commands() -> list[Command]:
    return [
        Command("chat", "Design with an AI model, and review what it proposes.", _late("commands", "chat")),
        Command("models", "List the AI models, and the keys that they need.", _late("commands", "models")),
    ]


def _chat(registry: Registry) -> ChatService:
    from opencore_ai.service import Chat

    return Chat(registry)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("chat", _chat)]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_ai.settings import ChatSettings

    return [SettingsTable("chat", ChatSettings, operator_only=("silence_seconds", "claude_code_uses_key"))]


@hookimpl
def opencore_checks() -> list[Check]:
    from opencore_ai import doctor

    return [Check("ai", doctor.check_backend), Check("keys", doctor.check_keys)]
