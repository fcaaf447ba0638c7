"""The `script` service: runs JavaScript against `figma`, all or nothing."""

from __future__ import annotations

import json
from typing import Any

from opencore import FigmaAPI, ToolContext
from opencore.errors import InvalidValueError, ToolError
from opencore.prerequisites import will_repeat
from opencore_builtin.script.jsx.syntax import checked_source
from opencore_builtin.script.sandbox.async_functions import with_watched_promises
from opencore_builtin.script.sandbox.bridge import Bridge
from opencore_builtin.script.sandbox.failure import Failure
from opencore_builtin.script.sandbox.process import SANDBOX, Budget

UNBATCHED_START = 200
"""So many operations are always answered one by one, so that a short script never runs twice."""
_ALWAYS = 2**53
_LOG_LINES_IN_ERRORS = 20


class _LateFailureError(Exception):
    """An operation failed after the script had gone on without waiting for it."""

    def __init__(self, position: int) -> None:
        self.position = position


class Scripts:
    def run(self, figma: FigmaAPI, ctx: ToolContext, code: str, timeout: float | None = None) -> Any:
        """Run `code` as the body of an async function, and give what it returns as JSON."""
        limits, first_log = figma.document.limits, len(ctx.logs)
        code = checked_source("The script", code, limits)
        if not code.strip():
            raise InvalidValueError("The script is empty. Give JavaScript, such as: return figma.currentPage.name")
        seconds = min(timeout or limits.script_seconds, limits.script_seconds)
        if timeout and timeout > seconds:
            ctx.warnings.append(f"timeout can only lower the limit of {seconds:g} s, which limits.script_seconds sets.")
        budget = Budget(seconds, limits.script_memory_mb, ctx.cancelled)
        figma.document.budget.limit_time(seconds, "limits.script_seconds")
        try:
            return self._run_exactly(figma, ctx, code, budget)
        except ToolError as error:
            lines = [line[:300] for line in ctx.logs[first_log:][-_LOG_LINES_IN_ERRORS:]]
            console = ["Console:", *lines] if lines else []
            raise type(error)("\n".join([str(error), "Nothing was changed.", *console])) from None

    def evaluate(self, ctx: ToolContext, code: str) -> Any:
        code = checked_source("The script", code, ctx.registry.settings.limits)
        return _outcome(code, *ctx.service(SANDBOX).run_alone(_job(code), ctx))

    def _run_exactly(self, figma: FigmaAPI, ctx: ToolContext, code: str, budget: Budget) -> Any:
        """Writes are sent in batches. If one fails, start again and wait for it, so that it throws in its place."""
        document, batch_until = figma.document, _ALWAYS
        marks = len(ctx.logs), len(ctx.attachments)
        warnings, skipping = dict(document.warnings), figma.skip_invisible_instance_children
        while True:
            try:
                with document.savepoint():
                    return self._attempt(Bridge(figma, ctx), ctx, code, budget, batch_until)
            except _LateFailureError as failure:
                # A script that uses chance or the clock may fail elsewhere the second time.
                batch_until = failure.position if batch_until == _ALWAYS else 0
            del ctx.logs[marks[0] :], ctx.attachments[marks[1] :]
            document.warnings, figma.skip_invisible_instance_children = dict(warnings), skipping

    def _attempt(self, bridge: Bridge, ctx: ToolContext, code: str, budget: Budget, batch_until: int) -> Any:
        job = _job(code) | {"figma": bridge.root(), "batch": [UNBATCHED_START, batch_until]}
        with ctx.service(SANDBOX).start(job, budget) as worker:
            while True:
                kind, *content = worker.receive(budget)
                if kind == "ask":
                    worker.send(json.dumps(_answer(bridge, *content)))
                elif kind == "batch":
                    failed = bridge.run_all(content[1:])
                    _stop_for_download()
                    if failed is not None:
                        raise _LateFailureError(int(content[0]) + failed)
                elif kind == "log":
                    ctx.logs.append(content[0])
                else:
                    break
        return _outcome(code, kind, *content)


def _job(code: str) -> dict[str, Any]:
    return {"code": code, "watched": with_watched_promises(code) if "async" in code else None}


def _outcome(code: str, kind: str, *content: Any) -> Any:
    if kind == "returned":
        return content[0]
    failure, lines = Failure(*content), code.rstrip().split("\n")
    if not failure.line:
        raise ToolError(failure.explained(code))
    number = min(failure.line, len(lines))
    raise ToolError(f"Script line {number}: {failure.explained(code)}\n{number} | {lines[number - 1].strip()[:200]}")


def _answer(bridge: Bridge, operation: list[Any], arguments: Any) -> dict[str, Any]:
    answer = bridge.answer(operation, arguments)
    if operation[2] == "loadFontAsync" and will_repeat():
        return {"value": None}  # The next line may ask for another font, and one repeat should have them all.
    _stop_for_download()
    return answer


def _stop_for_download() -> None:
    if will_repeat():
        raise ToolError("The script needs a download, and will run again.")
