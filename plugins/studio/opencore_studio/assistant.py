"""The studio's one conversation with the `chat` service, which every page shares."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from threading import RLock
from typing import Literal

from pydantic import Base64Bytes

from opencore import Draft, RefusedError, Session
from opencore.protocols import CHAT, ChatConversation, ChatService
from opencore_studio.view import JSON, Post

_PICTURE_EDGE = 1600


class Assistant:
    def __init__(self, session: Session, broadcast: Post, on_event: Callable[[JSON], None], options: JSON) -> None:
        self._session, self._broadcast, self._on_event = session, broadcast, on_event
        self._options = options
        self._conversation: ChatConversation | None = None
        self._picked: str | None = None
        """The model in the picker, once the user has chosen one."""
        self._unsent: JSON = {}
        self._revision = ""
        self._events: list[JSON] = []
        self._lock = RLock()
        """Orders events against replays. Events arrive under the conversation's lock, so never call it under this."""
        self._open()

    @property
    def requests(self) -> dict[str, Callable[..., JSON | None]]:
        names = ("send", "resume", "accept", "reject", "choose", "clear", "pick_model", "unsent", "keep_unsent")
        return {name: getattr(self, name) for name in names}

    @property
    def _service(self) -> ChatService | None:
        registry = self._session.registry
        service = registry.service(CHAT) if self._options["chat"] and CHAT in registry.services else None
        return service if service and service.enabled else None

    @property
    def _shown(self) -> ChatConversation | None:
        """While AI is off, a conversation waits unseen."""
        return self._conversation if self._options["chat"] else None

    @property
    def running(self) -> bool:
        return conversation.running if (conversation := self._conversation) else False

    @property
    def draft(self) -> Draft | None:
        return conversation.draft if (conversation := self._shown) else None

    @property
    def proposal(self) -> JSON | None:
        return conversation.proposal if (conversation := self._shown) else None

    def configure(self, options: JSON) -> None:
        old, self._options = self._options, self._options | options
        if old["backend"] != self._options["backend"]:
            self.close()
            self._picked = None
        elif not self._options["chat"]:
            self.cancel()
        self._open()
        self.replay()

    def _open(self) -> None:
        """Take up the proposal that an earlier studio left, if there is one."""
        if self._conversation is None and (service := self._service):
            conversation = service.conversation(self._session, self._hear, keep=True, **self._choices)
            with self._lock:
                self._conversation = conversation
                self._events = conversation.events
                self._events += [{"type": "restored", **_standing(conversation)}] if conversation.proposal else []

    def follow(self) -> None:
        if (conversation := self._conversation) and conversation.proposal:
            if (revision := self._session.revision()) != self._revision:
                conversation.follow()
            self._revision = revision

    def models(self) -> list[JSON] | None:
        """What the picker offers, with its choice as the default. None where there is no chat."""
        if not (service := self._service):
            return None
        listed = service.models(**self._choices)
        if not (picked := self._picked):
            return listed
        if all(each["id"] != picked for each in listed):
            listed += [each for each in service.models(**self._choices | {"model": picked}) if each["id"] == picked]
        return [each | {"default": each["id"] == picked} for each in listed]

    @property
    def _choices(self) -> JSON:
        return {name: self._options[name] for name in ("backend", "model", "base_url")}

    def replay(self) -> None:
        with self._lock:
            self._broadcast({"type": "transcript", "events": list(self._events) if self._shown else []})

    def pick_model(self, model: str) -> None:
        self._picked = model

    def unsent(self) -> JSON:
        """The message that is being written, for a page that has been reloaded."""
        return self._unsent

    def keep_unsent(self, **part: str | list[dict[str, str]]) -> None:
        self._unsent = self._unsent | part

    def send(
        self,
        text: str,
        model: str | None,
        selection: list[str],
        page: str | None = None,
        pictures: tuple[Base64Bytes, ...] = (),
    ) -> None:
        self._started().send(text, model=self._model(model), selection=selection, page=page, pictures=pictures)
        self._unsent = {}

    def resume(self, model: str | None = None) -> None:
        self._started().resume(model=self._model(model))

    def _model(self, shown: str | None) -> str | None:
        model: str | None = shown or self._picked or self._options["model"]
        return model

    def cancel(self) -> None:
        if conversation := self._conversation:
            conversation.cancel()

    def accept(self, only: list[str] | None = None) -> None:
        self._started().accept(only)

    def reject(self, only: list[str] | None = None) -> None:
        self._started().reject(only)

    def choose(self, key: str, side: Literal["ours", "theirs"]) -> None:
        self._started().choose(key, side)

    def pictures(self) -> dict[str, str | None]:
        """Nothing where the proposal has just been decided, or is being refined."""
        conversation = self._started()
        sides = conversation.pictures(_PICTURE_EDGE) if conversation.proposal and not conversation.running else {}
        return {side: b64encode(data).decode() if data else None for side, data in sides.items()}

    def clear(self) -> None:
        self.close(forget=True)
        self._open()
        self.replay()
        self._on_event({"type": "cleared"})

    def close(self, *, forget: bool = False) -> None:
        conversation, self._conversation = self._conversation, None
        if conversation:
            conversation.close(forget=forget)
        with self._lock:
            self._events = []

    def _started(self) -> ChatConversation:
        if not (conversation := self._shown):
            raise RefusedError("There is no chat here: AI is turned off, or its plugin is not installed.")
        return conversation

    def _hear(self, event: JSON) -> None:
        if (conversation := self._conversation) is None:
            return
        if event["type"] == "done":
            event = event | _standing(conversation)
        with self._lock:
            if event["type"] == "text" and self._events and self._events[-1]["type"] == "text":
                self._events[-1] = event | {"text": self._events[-1]["text"] + event["text"]}
            else:
                self._events.append(event)
            self._broadcast({"type": "chat", "event": event})
        self._on_event(event)


def _standing(conversation: ChatConversation) -> JSON:
    return {"proposed": conversation.proposal is not None, "resumable": conversation.can_resume}
