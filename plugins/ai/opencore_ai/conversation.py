"""A conversation: turns that run in the background on a draft, and the review of what they propose."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event, RLock, Thread, current_thread
from typing import Any

from opencore import Draft, InvalidValueError, OpenCoreError, RefusedError, Session
from opencore.settings import AISettings
from opencore_ai import prompts, review
from opencore_ai.errors import ChatError, LimitReached
from opencore_ai.providers import without_keys
from opencore_ai.tools.sealing import sealed_draft
from opencore_ai.tools.toolbox import Toolbox
from opencore_ai.turn import Backend, Turn, shortened

JSON = dict[str, Any]
Listener = Callable[[JSON], None]

_CANCEL_SECONDS = 2
"""How long `cancel` waits for the turn to wind down, which takes longer only if a tool ignores it."""
_DESCRIPTION_LENGTH = 200


class Conversation:
    def __init__(
        self,
        session: Session,
        settings: AISettings,
        toolbox: Toolbox,
        choose_backend: Callable[[], tuple[str, Backend, str]],
        on_event: Listener | None,
    ) -> None:
        self.draft: Draft | None = None
        self.proposal: JSON | None = None
        self.can_resume = False
        self._session, self._settings, self._toolbox = session, settings, toolbox
        self._choose_backend, self._on_event = choose_backend, on_event
        self._model = settings.model
        self._events: list[JSON] = []
        self._memory: JSON = {}
        self._requests: list[str] = []
        """What the user has asked of the pending proposal."""
        self._last_request = self._news = ""
        self._unheard: str | None = None
        self._tokens = 0
        self._turn: Turn | None = None
        self._thread: Thread | None = None
        self._interrupt: Callable[[], Any] | None = None
        self._cancelled = False
        self._idle = Event()
        self._idle.set()
        self._lock = RLock()

    @property
    def running(self) -> bool:
        return self._turn is not None

    @property
    def events(self) -> list[JSON]:
        return list(self._events)

    def wait(self, timeout: float | None = None) -> bool:
        return self._idle.wait(timeout)

    def send(self, text: str, *, model: str | None = None, selection: Iterable[str] | None = None) -> None:
        with self._lock:
            self._require_idle()
            if not (text := without_keys(text).strip()):
                raise InvalidValueError("The message is empty. Say what to design or change.")
            draft = self.draft or sealed_draft(self._session)
            self._select(draft, selection)
            with draft.read() as figma:
                prompt = prompts.with_context(text, figma, self._news)
            self._model = model or self._model
            self._start(draft, prompt, text)

    def resume(self) -> None:
        with self._lock:
            self._require_idle()
            if not self.can_resume:
                raise OpenCoreError("There is no unfinished turn to go on with. Send a message.")
            self._start(self.draft or sealed_draft(self._session), self._unheard, None)

    def cancel(self) -> None:
        with self._lock:
            if self._turn is None:
                return
            self._cancelled = True
            self._turn.stopped.set()
            if self._interrupt:
                with suppress(RuntimeError):  # Its loop has just closed.
                    self._interrupt()
        if current_thread() is not self._thread:
            self.wait(_CANCEL_SECONDS)

    def accept(self) -> JSON | None:
        with self._lock:
            draft, proposal = self._pending()
            result = draft.accept(proposal["description"], actor=proposal["actor"])
            step = result.step.to_json() if result.step else None
            self._drop_draft()
            self._news = prompts.ACCEPTED
            for warning in result.warnings:
                self._emit({"type": "notice", "message": warning})
            self._emit({"type": "accepted", "step": step})
            return step

    def reject(self) -> None:
        with self._lock:
            self._pending()
            self._drop_draft()
            self._news, self.can_resume = prompts.REJECTED, False
            self._emit({"type": "rejected"})

    def pictures(self, max_edge: int = 1600) -> dict[str, bytes | None]:
        with self._lock:
            draft, _ = self._pending()
        return review.pictures(draft, max_edge)

    def close(self) -> None:
        self.cancel()
        with self._lock:
            if self._turn is None:
                self._drop_draft()
            self._on_event = None

    def _require_idle(self) -> None:
        if self._turn is not None:
            raise OpenCoreError("The model is still working. Wait for it, or cancel.")

    def _pending(self) -> tuple[Draft, JSON]:
        self._require_idle()
        if self.draft is None or self.proposal is None:
            raise OpenCoreError("There is no proposal to review.")
        return self.draft, self.proposal

    def _drop_draft(self) -> None:
        if self.draft:
            self.draft.workspace.close()
        self.draft, self.proposal, self._requests = None, None, []

    def _select(self, draft: Draft, selection: Iterable[str] | None) -> None:
        """Give the draft the selection that the user has now."""
        if selection is None:
            with self._session.read() as figma:
                selection = [node.id for node in figma.current_page.selection]
        with suppress(RefusedError), draft.transaction() as figma:  # Only reads may be allowed.
            nodes = [node for node in map(figma.get_node_by_id, selection) if node and node.page not in (None, node)]
            page = (nodes[0].page if nodes else None) or figma.current_page
            figma.current_page = page
            page.selection = [node for node in nodes if node.page == page]

    def _emit(self, event: JSON) -> None:
        event = without_keys(event)
        with self._lock:
            if event["type"] == "text" and self._events and self._events[-1]["type"] == "text":
                self._events[-1] = event | {"text": self._events[-1]["text"] + event["text"]}
            else:
                self._events.append(event)
            try:
                if self._on_event:
                    self._on_event(event)
            except Exception:  # A faulty listener must not leave the turn running for ever.
                logging.getLogger(__name__).exception("The listener failed on a %s event", event["type"])

    def _start(self, draft: Draft, prompt: str | None, request: str | None) -> None:
        id, backend, notice = self._choose_backend()
        listed = {each["id"]: each["default"] for each in backend.models()}
        # Someone's own server does not have the suggested models.
        default = "" if id == "builtin" and self._settings.base_url else next(filter(listed.get, listed), "")
        model = default if notice and self._model not in listed else self._model or default
        turn = Turn(
            prompt,
            prompts.instructions(self._session.registry),
            model,
            actor=model or backend.name,
            memory=dict(self._memory),
            settings=self._settings,
            draft=draft,
            toolbox=self._toolbox,
            listener=self._emit,
            earlier_tokens=self._tokens,
        )
        self.draft, self._turn, self._cancelled = draft, turn, False
        self._idle.clear()
        opening: list[JSON] = [{"type": "user", "text": request}] if request else []
        opening += [{"type": "notice", "message": notice}] if notice else []
        opening += [{"type": "start", "backend": id, "model": model}]
        work = self._work(backend, turn, request, opening)
        self._thread = Thread(target=asyncio.run, args=(work,), name="chat turn", daemon=True)
        self._thread.start()

    async def _work(self, backend: Backend, turn: Turn, request: str | None, opening: list[JSON]) -> None:
        earlier_steps = _steps_in_effect(turn.draft)
        for event in opening:
            self._emit(event)
        task = asyncio.create_task(_attempt(backend, turn))
        with self._lock:
            self._interrupt = lambda: task.get_loop().call_soon_threadsafe(task.cancel)
            if self._cancelled:
                task.cancel()
        await asyncio.wait([task])
        turn.stopped.set()
        with self._lock:
            reason = "error"
            try:
                if self._cancelled or task.cancelled():
                    reason = self._take_back(turn, earlier_steps)
                else:
                    reason = self._keep(turn, request, task.result())
            except Exception as error:
                self._emit(_error_event(error))
            self._tokens += turn.tokens
            self._turn = self._interrupt = None
            self._emit({"type": "done", "reason": reason})
            if self._turn is None:  # Unless the listener has begun another.
                self._idle.set()

    def _take_back(self, turn: Turn, earlier_steps: list[int]) -> str:
        if self.proposal is None:
            self._drop_draft()
        else:
            while (steps := _steps_in_effect(turn.draft)) != earlier_steps[: len(steps)]:
                turn.draft.undo(actor=turn.actor)
            for number in earlier_steps[len(steps) :]:  # The turn had undone these.
                turn.draft.redo(actor=turn.actor, step=number)
        return "cancelled"

    def _keep(self, turn: Turn, request: str | None, ending: JSON | None) -> str:
        # A backend that failed before it remembered anything has yet to be told.
        self._unheard = turn.prompt if ending and turn.memory == self._memory else None
        self._memory, self.can_resume = turn.memory, ending is not None
        if request:
            self._last_request = " ".join(request.split())
        if turn.prompt and not self._unheard:
            self._news = ""
        if ending:
            self._emit(ending)
        if changes := review.summarize(turn.draft):
            if self.proposal is None or turn.changed:
                self._requests = list(dict.fromkeys([*self._requests, self._last_request]))
            description = shortened("; ".join(self._requests), _DESCRIPTION_LENGTH)
            actor = turn.actor if turn.changed or self.proposal is None else self.proposal["actor"]
            self.proposal = without_keys({"type": "proposal", "description": description, "actor": actor, **changes})
            self._emit(self.proposal or {})
        else:
            self._drop_draft()
        return str(ending["type"]) if ending else "finished"


def _steps_in_effect(draft: Draft) -> list[int]:
    return [step.number for step in draft.history() if not step.undone]


async def _attempt(backend: Backend, turn: Turn) -> JSON | None:
    """Run the turn, and return the event that says why it ended early, if it did."""
    deadline = asyncio.timeout(turn.settings.max_seconds)
    try:
        async with deadline:
            if reason := backend.unavailable():
                raise ChatError("unavailable", reason)
            await backend.run(turn)
    except LimitReached as reached:
        return _limit_event(reached.limit, turn.settings)
    except Exception as error:
        return _limit_event("time", turn.settings) if deadline.expired() else _error_event(error)
    return None


def _limit_event(limit: str, settings: AISettings) -> JSON:
    amount, setting = {
        "steps": (f"{settings.max_steps} step{'s' * (settings.max_steps != 1)}", "max_steps"),
        "tokens": (f"{settings.max_tokens:,} tokens", "max_tokens"),
        "time": (f"{settings.max_seconds:g} seconds", "max_seconds"),
    }[limit]
    return {"type": "limit", "limit": limit, "message": f"Paused at the limit of {amount} for a turn (ai.{setting})."}


def _error_event(error: Exception) -> JSON:
    if isinstance(error, OpenCoreError):
        return {"type": "error", "kind": getattr(error, "kind", "internal"), "message": str(error)}
    return {"type": "error", "kind": "internal", "message": f"The turn failed: {type(error).__name__}: {error}"}
