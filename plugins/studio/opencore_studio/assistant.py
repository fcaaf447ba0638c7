"""The studio's one conversation with the `chat` service, which every page shares."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from threading import RLock

from opencore import Draft, RefusedError, Session
from opencore.protocols.chat import CHAT, ChatConversation, ChatService
from opencore_studio.view import JSON, Post

_PICTURE_EDGE = 1600


class Assistant:
    def __init__(self, session: Session, broadcast: Post, on_event: Callable[[JSON], None], options: JSON) -> None:
        self._session, self._broadcast, self._on_event = session, broadcast, on_event
        self._options = options
        self._conversation: ChatConversation | None = None
        self._events: list[JSON] = []
        self._lock = RLock()
        """Orders events against replays. Events arrive under the conversation's lock, so never call it under this."""

    @property
    def _service(self) -> ChatService | None:
        registry = self._session.registry
        service = registry.service(CHAT) if self._options["chat"] and CHAT in registry.services else None
        return service if service and service.enabled else None

    @property
    def draft(self) -> Draft | None:
        return conversation.draft if (conversation := self._conversation) else None

    @property
    def proposal(self) -> JSON | None:
        return conversation.proposal if (conversation := self._conversation) else None

    def configure(self, options: JSON) -> None:
        old, self._options = self._options, self._options | options
        if old["backend"] != self._options["backend"] or not self._options["chat"]:
            self.clear()

    def models(self) -> list[JSON] | None:
        """What the picker offers, or None where there is no chat."""
        return service.models(**self._choices) if (service := self._service) else None

    @property
    def _choices(self) -> JSON:
        return {name: self._options[name] for name in ("backend", "model", "base_url")}

    def replay(self) -> None:
        with self._lock:
            self._broadcast({"type": "transcript", "events": list(self._events)})

    def send(self, text: str, model: str | None, selection: list[str]) -> None:
        self._started().send(text, model=model or self._options["model"], selection=selection)

    def resume(self) -> None:
        self._started().resume()

    def cancel(self) -> None:
        if conversation := self._conversation:
            conversation.cancel()

    def accept(self) -> None:
        self._started().accept()

    def reject(self) -> None:
        self._started().reject()

    def pictures(self) -> dict[str, str | None]:
        sides = self._started().pictures(_PICTURE_EDGE)
        return {side: b64encode(data).decode() if data else None for side, data in sides.items()}

    def clear(self) -> None:
        conversation, self._conversation = self._conversation, None
        if conversation:
            conversation.close()
        with self._lock:
            self._events = []
            self.replay()
        self._on_event({"type": "cleared"})

    def _started(self) -> ChatConversation:
        if not (service := self._service):
            raise RefusedError("There is no chat here: AI is turned off, or its plugin is not installed.")
        if self._conversation is None:
            self._conversation = service.conversation(self._session, self._hear, **self._choices)
        return self._conversation

    def _hear(self, event: JSON) -> None:
        if (conversation := self._conversation) is None:
            return
        if event["type"] == "done":
            event = event | {"proposed": conversation.proposal is not None, "resumable": conversation.can_resume}
        with self._lock:
            if event["type"] == "text" and self._events and self._events[-1]["type"] == "text":
                self._events[-1] = event | {"text": self._events[-1]["text"] + event["text"]}
            else:
                self._events.append(event)
            self._broadcast({"type": "chat", "event": event})
        self._on_event(event)
