"""The `chat` service. Events, lists and a host's messages are plain JSON, and docs/chat.md describes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol

from opencore.services import ServiceName

if TYPE_CHECKING:
    from opencore.runtime.draft import Draft
    from opencore.runtime.session import Session

_JSON = dict[str, Any]


class ChatConversation(Protocol):
    """Turns that run in the background on a draft. Any thread may call it."""

    @property
    def draft(self) -> Draft | None: ...

    @property
    def proposal(self) -> _JSON | None: ...

    @property
    def running(self) -> bool: ...

    @property
    def can_resume(self) -> bool: ...

    @property
    def events(self) -> list[_JSON]: ...

    def send(
        self,
        text: str,
        *,
        model: str | None = None,
        selection: Iterable[str] | None = None,
        page: str | None = None,
        pictures: Iterable[bytes] = (),
    ) -> None:
        """Start a turn, and return at once."""

    def resume(self, *, model: str | None = None) -> None:
        """Go on after a limit or an error."""

    def cancel(self) -> None:
        """Stop, and drop what this turn changed."""

    def wait(self, timeout: float | None = None) -> bool:
        """Block until no turn is running. False on a timeout."""

    def accept(self, only: Iterable[str] | None = None) -> _JSON | None:
        """Apply the proposal, or the changes with these ids, as one step. Returns the step."""

    def reject(self, only: Iterable[str] | None = None) -> None: ...

    def choose(self, key: str, side: Literal["ours", "theirs"]) -> None:
        """Resolve one conflict of `draft.preview()`."""

    def follow(self) -> None:
        """Say that the file has changed, so that a kept proposal knows it again after a rename."""

    def pictures(self, max_edge: int = 1600) -> dict[str, bytes | None]:
        """PNGs of the changed frames, `before` and `after`."""

    def close(self, *, forget: bool = False) -> None: ...


class ModelHost(Protocol):
    """Our end of the channel to a program that makes model requests for us."""

    def receive(self, message: Mapping[str, Any]) -> None: ...

    def close(self) -> None: ...


class ChatService(Protocol):
    @property
    def enabled(self) -> bool: ...

    def backends(self) -> list[_JSON]: ...

    def models(
        self, backend: str | None = None, *, model: str | None = None, base_url: str | None = None
    ) -> list[_JSON]:
        """What a picker offers for these choices, over the settings."""

    def check(self, *, backend: str | None = None, model: str | None = None, base_url: str | None = None) -> None:
        """Raise if these choices are wrong whatever keys are set."""

    def conversation(
        self,
        session: Session,
        on_event: Callable[[_JSON], None] | None = None,
        *,
        backend: str | None = None,
        model: str | None = None,
        base_url: str | None = None,
        toolsets: Iterable[str] = (),
        max_steps: int | None = None,
        keep: bool = False,
    ) -> ChatConversation: ...

    def attach_host(self, post: Callable[[_JSON], None]) -> ModelHost: ...


CHAT: ServiceName[ChatService] = ServiceName("chat")
