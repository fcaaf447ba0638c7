"""Runs a turn, and tells how it ended."""

from __future__ import annotations

import asyncio
from typing import Any

from opencore import OpenCoreError
from opencore.settings import AISettings
from opencore_ai.errors import ChatError, LimitReached
from opencore_ai.turn import Backend, Turn

JSON = dict[str, Any]


async def attempt(backend: Backend, turn: Turn) -> JSON | None:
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
        return _limit_event("time", turn.settings) if deadline.expired() else error_event(error)
    return None


def _limit_event(limit: str, settings: AISettings) -> JSON:
    amount, setting = {
        "steps": (f"{settings.max_steps} step{'s' * (settings.max_steps != 1)}", "max_steps"),
        "tokens": (f"{settings.max_tokens:,} tokens", "max_tokens"),
        "time": (f"{settings.max_seconds:g} seconds", "max_seconds"),
    }[limit]
    return {"type": "limit", "limit": limit, "message": f"Paused at the limit of {amount} for a turn (ai.{setting})."}


def error_event(error: Exception) -> JSON:
    if isinstance(error, OpenCoreError):
        return {"type": "error", "kind": getattr(error, "kind", "internal"), "message": str(error)}
    return {"type": "error", "kind": "internal", "message": f"The turn failed: {type(error).__name__}: {error}"}
