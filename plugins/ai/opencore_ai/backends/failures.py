"""Says what a provider's failure means, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic_ai import exceptions as errors

from opencore_ai.backends.wire import Wire
from opencore_ai.errors import ChatError
from opencore_ai.providers import COMPATIBLE, Route, without_keys
from opencore_ai.turn import shortened


@contextmanager
def explained(route: Route, wire: Wire) -> Iterator[None]:
    try:
        yield
    except (errors.AgentRunError, ValueError) as error:  # Google's client fails to parse what is no stream.
        if wire.wrong_type:
            raise _no_stream(wire.wrong_type, route) from None
        if isinstance(error, errors.AgentRunError):
            raise _explain(error, route) from None
        raise


def _no_stream(type: str, route: Route) -> ChatError:
    advice = "Check that the base URL is that of the API, which often ends in /v1."
    if type.endswith("json"):
        advice = "Check the base URL, and that the server and any proxy support streaming."
    return ChatError("provider", f"{route.label} replied with {shortened(type, 60)}, not the expected stream. {advice}")


def _explain(error: errors.AgentRunError, route: Route) -> ChatError:
    who, variable, status = route.label, route.provider.variable, getattr(error, "status_code", None)
    said = shortened(" ".join(without_keys(_words(getattr(error, "body", None)) or error.message).split()), 300)
    if status == 403:  # The key is known. The reason may be the region, the model or a moderation rule.
        return ChatError("auth", f"{who} denied the request (HTTP 403): {said}")
    if status == 401 or isinstance(error, errors.ModelAuthenticationError):
        # Providers quote part of the key in this answer, so their words are left out.
        if not route.provider.key:
            return ChatError("no_key", f"{who} needs an API key. Set {variable}.")
        return ChatError("auth", f"{who} refused the key in {variable}. Check that it is whole, and still valid.")
    if status == 402 or isinstance(error, errors.ModelQuotaExceededError):
        return ChatError("rate_limit", f"{who} says that the account is out of credit or quota: {said}")
    if status == 429 or isinstance(error, errors.ModelRateLimitError):
        seconds = getattr(error, "retry_after", None)
        wait = f"{seconds:.0f} seconds" if seconds and seconds >= 2 else "a little"
        return ChatError("rate_limit", f"{who} is rate-limiting requests. Wait {wait}, or choose another model.")
    if isinstance(error, errors.ModelContextWindowExceededError):
        return ChatError("provider", f"The conversation is too long for {route.model}. Start a new one.")
    if route.provider is COMPATIBLE and status is None and isinstance(error, errors.ModelRequestRejectedError):
        advice = f"If the server is a proxy for OpenAI that may have your key, write openai:{route.model}."
        return ChatError("provider", f"{route.model} cannot be used over Chat Completions: {said} {advice}")
    if status == 404:
        return ChatError("provider", f'{who} does not know "{route.model}". Check the id and any base URL: {said}')
    if isinstance(error, errors.ModelConnectionError) or (status is None and "ended without" in error.message):
        return ChatError(
            "connection",
            f"{who} could not be reached, or the connection dropped before the answer ended. "
            "Check the network and any base URL, then try again.",
        )
    return ChatError("provider", f"{who} failed{f' (HTTP {status})' if status else ''}: {said}")


def _words(body: Any) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    return body if isinstance(body, str) else ""
