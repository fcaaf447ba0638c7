"""A conversation: turns that run in the background on a draft, and the review of what they propose."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event, RLock, Thread, current_thread
from typing import Any, Literal

from opencore import Attachment, Draft, InvalidValueError, OpenCoreError, Session
from opencore.settings import AISettings
from opencore_ai import attachments, prompts, review
from opencore_ai.endings import attempt, error_event
from opencore_ai.keeping import Keeper, State
from opencore_ai.providers import without_keys
from opencore_ai.tools.sealing import sealed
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
        keep: bool = False,
    ) -> None:
        self.draft: Draft | None = None
        self._state = State()
        self._session, self._settings, self._toolbox = session, settings, toolbox
        self._choose_backend, self._on_event = choose_backend, on_event
        self._model = settings.model
        self._turn: Turn | None = None
        self._thread: Thread | None = None
        self._interrupt: Callable[[], Any] | None = None
        self._cancelled = False
        self._idle = Event()
        self._idle.set()
        self._lock = RLock()
        self._keeper = Keeper(session, session.path) if keep and session.path else None
        if self._keeper:
            self._state, draft = self._keeper.restore()
            self.draft = draft and sealed(draft)

    @property
    def proposal(self) -> JSON | None:
        return self._state.proposal

    @property
    def can_resume(self) -> bool:
        return self._state.can_resume

    @property
    def running(self) -> bool:
        return self._turn is not None

    @property
    def events(self) -> list[JSON]:
        return list(self._state.events)

    def wait(self, timeout: float | None = None) -> bool:
        return self._idle.wait(timeout)

    def send(
        self,
        text: str,
        *,
        model: str | None = None,
        selection: Iterable[str] | None = None,
        page: str | None = None,
        pictures: Iterable[bytes] = (),
    ) -> None:
        with self._lock:
            self._require_idle()
            if not (text := without_keys(text).strip()):
                raise InvalidValueError("The message is empty. Say what to design or change.")
            attached = attachments.prepared(self._session.registry, pictures)
            draft = self._current_draft()
            _look_at(draft, page, selection)
            steps = self._session.history()
            with draft.read() as figma:
                prompt = prompts.with_context(
                    text, figma, self._state.news, prompts.edits_since(self._state.heard_of, steps)
                )
            self._model, self._state.heard_of = model or self._model, steps[-1].id if steps else "start"
            self._start(draft, prompt, text, attached)

    def check_pictures(self, pictures: Iterable[bytes]) -> None:
        attachments.prepared(self._session.registry, pictures)

    def resume(self, *, model: str | None = None) -> None:
        with self._lock:
            self._require_idle()
            if not self._state.can_resume:
                raise OpenCoreError("There is no unfinished turn to go on with. Send a message.")
            self._model = model or self._model
            self._start(self._current_draft(), self._state.unheard, None, self._state.unseen)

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

    def accept(self, only: Iterable[str] | None = None) -> JSON | None:
        with self._lock:
            draft, proposal = self._pending()
            part = None if only is None else review.chosen(proposal, only := list(only))
            description = shortened("; ".join(part), _DESCRIPTION_LENGTH) if part else proposal["description"]
            result = draft.accept(description, actor=proposal["actor"], only=only)
            step = result.step.to_json() if result.step else None
            for warning in result.warnings:
                self._emit({"type": "notice", "message": warning})
            self._decided({"type": "accepted", "step": step}, prompts.ACCEPTED, part)
            return step

    def reject(self, only: Iterable[str] | None = None) -> None:
        with self._lock:
            draft, proposal = self._pending()
            part = None if only is None else review.chosen(proposal, only := list(only))
            if only is None:
                self._state.can_resume = False
            else:
                draft.discard(only)
            self._decided({"type": "rejected"}, prompts.REJECTED, part)

    def _decided(self, event: JSON, news: str, part: list[str] | None) -> None:
        """`part` has the lines of the changes that the decision is about, unless it is about all."""
        draft, proposal = self._pending()
        rest = review.summarize(draft) if part is not None else None
        self._state.news = news if part is None else f"{self._state.news} {prompts.partly(event['type'], part)}".strip()
        if rest is None:
            self._drop_draft()
        self._state.proposal = rest and without_keys(proposal | rest)
        self._emit(event | ({} if part is None else {"part": part}))
        if self._state.proposal:
            self._emit(self._state.proposal)
        self._store()

    def choose(self, key: str, side: Literal["ours", "theirs"]) -> None:
        with self._lock:
            self._pending()[0].choose(key, side)
            self._store()

    def follow(self) -> None:
        if self._keeper:
            self._keeper.follow()

    def pictures(self, max_edge: int = 1600) -> dict[str, bytes | None]:
        with self._lock:
            draft, _ = self._pending()
        return review.pictures(draft, max_edge)

    def close(self, *, forget: bool = False) -> None:
        self.cancel()
        with self._lock:
            keeper, self._keeper, self._on_event = self._keeper, None, None
            if keeper:
                keeper.follow()
                (keeper.forget if forget else keeper.close)()
            if self._turn is None:
                self._drop_draft()

    def _store(self) -> None:
        if self._keeper is None:
            return
        try:
            if self.draft is None or self._state.proposal is None:
                self._keeper.forget()
            else:
                self._keeper.save(self._state, self.draft)
        except (OpenCoreError, OSError) as error:
            self._emit({"type": "notice", "message": f"This proposal will not outlast a restart. {error}"})

    def _require_idle(self) -> None:
        if self._turn is not None:
            raise OpenCoreError("The model is still working. Wait for it, or cancel.")

    def _pending(self) -> tuple[Draft, JSON]:
        self._require_idle()
        if self.draft is None or self._state.proposal is None:
            raise OpenCoreError("There is no proposal to review.")
        return self.draft, self._state.proposal

    def _drop_draft(self) -> None:
        if self.draft:
            self.draft.workspace.close()
        self.draft, self._state.proposal, self._state.requests = None, None, []

    def _current_draft(self) -> Draft:
        """With the document's latest edits."""
        if self.draft is None:
            return sealed(self._session.draft())
        self.draft.catch_up()
        return self.draft

    def _emit(self, event: JSON) -> None:
        event = without_keys(event)
        with self._lock:
            events = self._state.events
            if event["type"] == "text" and events and events[-1]["type"] == "text":
                events[-1] = event | {"text": events[-1]["text"] + event["text"]}
            else:
                events.append(event)
            try:
                if self._on_event:
                    self._on_event(event)
            except Exception:  # A faulty listener must not leave the turn running for ever.
                logging.getLogger(__name__).exception("The listener failed on a %s event", event["type"])

    def _start(self, draft: Draft, prompt: str | None, request: str | None, pictures: list[Attachment]) -> None:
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
            memory=dict(self._state.memory),
            settings=self._settings,
            draft=draft,
            toolbox=self._toolbox,
            listener=self._emit,
            earlier_tokens=self._state.tokens,
            pictures=pictures,
        )
        self.draft, self._turn, self._cancelled = draft, turn, False
        self._idle.clear()
        shown = {"pictures": [attachments.thumbnail(draft.registry, each) for each in pictures]} if pictures else {}
        opening: list[JSON] = [{"type": "user", "text": request, **shown}] if request else []
        opening += [{"type": "notice", "message": notice}] if notice else []
        opening += [{"type": "start", "backend": id, "model": model}]
        work = self._work(backend, turn, request, opening)
        self._thread = Thread(target=asyncio.run, args=(work,), name="chat turn", daemon=True)
        self._thread.start()

    async def _work(self, backend: Backend, turn: Turn, request: str | None, opening: list[JSON]) -> None:
        earlier_steps = _steps_in_effect(turn.draft)
        for event in opening:
            self._emit(event)
        task = asyncio.create_task(attempt(backend, turn))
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
                self._emit(error_event(error))
            self._state.tokens += turn.tokens
            self._turn = self._interrupt = None
            changed = turn.changed and reason != "cancelled" and self._state.proposal is not None
            self._emit({"type": "done", "reason": reason, "changed": changed})
            if self._turn is None:  # Unless the listener has begun another.
                self._store()
                self._idle.set()

    def _take_back(self, turn: Turn, earlier_steps: list[int]) -> str:
        if self._state.proposal is None:
            self._drop_draft()
        else:
            while (steps := _steps_in_effect(turn.draft)) != earlier_steps[: len(steps)]:
                turn.draft.undo(actor=turn.actor)
            for number in earlier_steps[len(steps) :]:  # The turn had undone these.
                turn.draft.redo(actor=turn.actor, step=number)
        return "cancelled"

    def _keep(self, turn: Turn, request: str | None, ending: JSON | None) -> str:
        state = self._state
        # A backend that failed before it remembered anything has yet to be told.
        state.unheard = turn.prompt if ending and turn.memory == state.memory else None
        state.unseen = turn.pictures if state.unheard else []
        state.memory, state.can_resume = turn.memory, ending is not None
        if request:
            state.last_request = " ".join(request.split())
        if turn.prompt and not state.unheard:
            state.news = ""
        if ending:
            self._emit(ending)
        if changes := review.summarize(turn.draft):
            if state.proposal is None or turn.changed:
                state.requests = list(dict.fromkeys([*state.requests, state.last_request]))
            description = shortened("; ".join(state.requests), _DESCRIPTION_LENGTH)
            actor = turn.actor if turn.changed or state.proposal is None else state.proposal["actor"]
            state.proposal = without_keys({"type": "proposal", "description": description, "actor": actor, **changes})
            self._emit(state.proposal or {})
        else:
            self._drop_draft()
        return str(ending["type"]) if ending else "finished"


def _steps_in_effect(draft: Draft) -> list[int]:
    return [step.number for step in draft.history() if not step.undone]


def _look_at(draft: Draft, page_id: str | None, selection: Iterable[str] | None) -> None:
    """Give the draft the page and the selection that the user has, also where nothing may be changed."""
    with draft.read() as figma:
        page = (page_id and figma.get_node_by_id(page_id)) or figma.current_page
        found = page.selection if selection is None else map(figma.get_node_by_id, selection)
        nodes = [node for node in found if node and node.page not in (None, node)]
        page = (nodes[0].page if nodes else None) or page
        ids = [node.id for node in nodes if node.page == page]
    with draft.read_records() as document:
        document.view = document.view | {"page": page.id, "selection": {page.id: ids}}
