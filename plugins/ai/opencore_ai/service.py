"""The `chat` service: the one way in for the terminal, the studio and the editor."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from opencore import InvalidValueError, NotFoundError, RefusedError, Registry, Session
from opencore.errors import show, suggest
from opencore.settings import AISettings
from opencore_ai.backends.builtin import BuiltIn
from opencore_ai.backends.claude_code import ClaudeCode
from opencore_ai.backends.listing import listed_model
from opencore_ai.backends.relay import Host, Relayed
from opencore_ai.conversation import Conversation, Listener
from opencore_ai.errors import ChatError
from opencore_ai.providers import NO_MODEL, check_url
from opencore_ai.tools.toolbox import Toolbox
from opencore_ai.turn import Backend

_BACKEND_PREFIX = "chat."


class Chat:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._settings = registry.settings.ai
        self._relayed = Relayed()
        self._own: dict[str, Backend] = {
            "builtin": BuiltIn(self._settings),
            "claude-code": ClaudeCode(registry),
            "vscode-lm": self._relayed,
        }
        self._conversations: WeakSet[Conversation] = WeakSet()

    @property
    def enabled(self) -> bool:
        return self._settings.enabled

    def require_enabled(self) -> None:
        if not self.enabled:
            raise RefusedError("AI is turned off. To use it, set ai.enabled (or OPENCORE_AI_ENABLED) to true.")

    def require_backend(self, id: str) -> None:
        if reason := self._choose(id)[1].unavailable():
            raise ChatError("unavailable", reason)

    def check(self, *, backend: str | None = None, model: str | None = None, base_url: str | None = None) -> None:
        """Raise if these choices, over the settings, are wrong whatever keys are set."""
        settings = self._chosen(backend=backend, model=model, base_url=base_url)
        if settings.base_url:
            check_url(settings.base_url)
        if base_url and settings.backend == "builtin" and not settings.model:
            raise ChatError("unavailable", NO_MODEL)

    def backends(self) -> list[dict[str, Any]]:
        if not self.enabled:
            return []
        default = self._choose(self._settings.backend)[0]
        reasons = {id: self._backend(id).unavailable() for id in self._ids()}
        return [
            {"id": id, "name": self._backend(id).name, "available": not why, "reason": why, "default": id == default}
            for id, why in reasons.items()
        ]

    def models(
        self, backend: str | None = None, *, model: str | None = None, base_url: str | None = None
    ) -> list[dict[str, Any]]:
        if not self.enabled:
            return []
        settings = self._chosen(backend=backend, model=model, base_url=base_url)
        chosen = self._choose(settings.backend)[1]
        if isinstance(chosen, BuiltIn):
            return BuiltIn(settings).models()
        listed = chosen.models()
        if not model:
            return listed
        own = [] if any(each["id"] == model for each in listed) else [listed_model(model, model, chosen.name)]
        return [each | {"default": each["id"] == model} for each in (*own, *listed)]

    def conversation(
        self,
        session: Session,
        on_event: Listener | None = None,
        *,
        backend: str | None = None,
        model: str | None = None,
        base_url: str | None = None,
        toolsets: Iterable[str] = (),
        max_steps: int | None = None,
        keep: bool = False,
    ) -> Conversation:
        self.require_enabled()
        if max_steps is not None and max_steps < 1:
            raise InvalidValueError(f"max_steps must be at least 1, not {max_steps}.")
        settings = self._chosen(backend=backend, model=model, base_url=base_url, max_steps=max_steps)
        toolbox = Toolbox(session, toolsets)
        conversation = Conversation(session, settings, toolbox, lambda: self._choose(settings.backend), on_event, keep)
        self._conversations.add(conversation)
        return conversation

    def attach_host(self, post: Callable[[dict[str, Any]], None]) -> Host:
        return self._relayed.attach(post)

    def close(self) -> None:
        for conversation in list(self._conversations):
            conversation.close()

    def _chosen(self, **given: Any) -> AISettings:
        settings = replace(self._settings, **{name: value for name, value in given.items() if value})
        if settings.backend != self._settings.backend:  # The setting names a model of another backend.
            settings = replace(settings, model=given["model"] or "")
        self._backend(settings.backend)
        return settings

    def _ids(self) -> list[str]:
        given = [name for name in self._registry.services if name.startswith(_BACKEND_PREFIX)]
        return list(dict.fromkeys([*self._own, *(name.removeprefix(_BACKEND_PREFIX) for name in given)]))

    def _backend(self, id: str) -> Backend:
        if _BACKEND_PREFIX + id in self._registry.services:
            backend: Backend = self._registry.service(_BACKEND_PREFIX + id)
            return backend
        if id not in self._own:
            ids = self._ids()
            raise NotFoundError(f"There is no AI backend {show(id)}.{suggest(id, ids)} There are: {', '.join(ids)}.")
        return self._own[id]

    def _choose(self, id: str) -> tuple[str, Backend, str]:
        """The backend to use now, with its id, and a notice if it stands in for the one that was asked for."""
        backend = self._backend(id)
        if id == "claude-code" and backend.unavailable() and not self._relayed.unavailable():
            return "vscode-lm", self._relayed, "Claude Code is unavailable, so VS Code's language models answer."
        return id, backend, ""
