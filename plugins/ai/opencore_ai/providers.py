"""Providers, their keys, and the way from a model's id to one of them."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from opencore_ai.catalogue import CATALOGUE
from opencore_ai.errors import ChatError

WHERE_KEYS_GO = " in the terminal that you start OpenCore or your editor from, and start it again."
NO_MODEL = "A base URL needs the id of one of that server's models. Give --model, or set ai.model."
_SHORTEST_KEY = 8
"""Anything shorter is a placeholder for a local server, and hiding it would garble ordinary words."""


@dataclass(frozen=True)
class Provider:
    id: str
    name: str
    variables: tuple[str, ...]
    families: tuple[str, ...] = ()
    """How the ids of its own models begin."""
    borrows_openai_client: bool = False

    @property
    def variable(self) -> str:
        """The variable that holds the key, or else the one to set."""
        return next((each for each in self.variables if os.environ.get(each, "").strip()), self.variables[0])

    @property
    def key(self) -> str:
        return os.environ.get(self.variable, "").strip()


OPENROUTER = Provider("openrouter", "OpenRouter", ("OPENROUTER_API_KEY",), borrows_openai_client=True)
COMPATIBLE = Provider("compatible", "The server", ("OPENCORE_SERVER_API_KEY",), borrows_openai_client=True)
PROVIDERS = {
    each.id: each
    for each in (
        OPENROUTER,
        Provider("anthropic", "Anthropic", ("ANTHROPIC_API_KEY",), ("claude",)),
        Provider("openai", "OpenAI", ("OPENAI_API_KEY",), ("gpt-", "o1", "o3", "o4")),
        Provider("google", "Google", ("GOOGLE_API_KEY", "GEMINI_API_KEY"), ("gemini",)),
        Provider("deepseek", "DeepSeek", ("DEEPSEEK_API_KEY",), ("deepseek",), borrows_openai_client=True),
    )
}
KEY_VARIABLES = tuple(name for each in (*PROVIDERS.values(), COMPATIBLE) for name in each.variables)


@dataclass(frozen=True)
class Route:
    provider: Provider
    model: str
    """The id as the provider knows it."""
    base_url: str = ""

    @property
    def key(self) -> str:
        """Given none, a client would refuse to start, or take a key of its own choice from the environment."""
        return self.provider.key or "none"

    @property
    def label(self) -> str:
        """Names the other side in messages. A URL's credentials and query are left out."""
        host = urlsplit(self.base_url).netloc.rpartition("@")[2]
        return f"{self.provider.name} at {host}" if host else self.provider.name


def find_route(model: str, base_url: str = "") -> Route:
    """Where a request for `model` goes, or a `ChatError` that says which key to set."""
    prefix, _, rest = model.partition(":")
    if base_url:
        check_url(base_url)
        if not model:
            raise ChatError("unavailable", NO_MODEL)
    if prefix in PROVIDERS and rest:
        routes = [Route(PROVIDERS[prefix], rest, base_url)]
    elif base_url:
        routes = [Route(COMPATIBLE, model, base_url)]
    else:
        routes = _usual_routes(model)
    for route in routes:
        if not (route.provider.key.isascii() and route.provider.key.isprintable()):
            raise ChatError("auth", f"{route.provider.variable} holds characters that no key has. Copy the key again.")
        if route.provider.key or base_url:
            return route
    variables = " or ".join(route.provider.variable for route in routes)
    raise ChatError("no_key", f"No API key for {model}. Set {variables}{WHERE_KEYS_GO}")


def _usual_routes(model: str) -> list[Route]:
    maker, slash, name = model.partition("/")
    if slash:
        routed = Route(OPENROUTER, model)
        if maker not in PROVIDERS or maker == OPENROUTER.id:
            return [routed]
        if model in CATALOGUE:
            own_id = CATALOGUE[model].own_id
            return [Route(PROVIDERS[maker], own_id), routed] if own_id else [routed]
        # The id is OpenRouter's spelling, which its maker may not share.
        return [routed, Route(PROVIDERS[maker], name)]
    for provider in PROVIDERS.values():
        if model.startswith(provider.families):
            return [Route(provider, model)]
    raise ChatError(
        "unavailable",
        f'Cannot tell who serves "{model}". Write MAKER/MODEL for OpenRouter, or PROVIDER:MODEL with one of '
        f"{', '.join(PROVIDERS)}, or give a base URL. `opencore models` lists some.",
    )


def check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ChatError("unavailable", "The base URL must be an http or https URL, such as http://localhost:11434/v1.")


def without_keys(value: Any) -> Any:
    """A JSON value with every provider's key blanked out."""
    keys = {os.environ.get(name, "").strip() for name in KEY_VARIABLES}
    return _blank(value, sorted((key for key in keys if len(key) >= _SHORTEST_KEY), key=len, reverse=True))


def _blank(value: Any, keys: list[str]) -> Any:
    if isinstance(value, dict):
        return {name: _blank(item, keys) for name, item in value.items()}
    if isinstance(value, list):
        return [_blank(item, keys) for item in value]
    if isinstance(value, str):
        for key in keys:
            value = value.replace(key, "[key]")
        # Half of a surrogate pair is legal in a model's JSON, but cannot be written anywhere.
        return value.encode(errors="replace").decode()
    return value
