"""The default backend: our loop, on a provider's API, with the user's own key."""

from __future__ import annotations

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING, Any

from opencore.settings import AISettings
from opencore_ai.backends.listing import listed_model
from opencore_ai.backends.silence import SilenceWatch
from opencore_ai.catalogue import CATALOGUE
from opencore_ai.errors import ChatError
from opencore_ai.providers import Route, find_route
from opencore_ai.turn import Turn

if TYPE_CHECKING:
    from pydantic_ai.models import Model

    from opencore_ai.backends.wire import Wire


class BuiltIn:
    name = "Your own key"

    def __init__(self, settings: AISettings) -> None:
        self._settings = settings

    def unavailable(self) -> str:
        return ""

    def models(self) -> list[dict[str, Any]]:
        chosen, base_url = self._settings.model if self._settings.backend == "builtin" else "", self._settings.base_url
        reasons = {id: _obstacle(id, base_url) for id in [*CATALOGUE, *filter(None, [chosen])]}
        default = chosen or next((id for id, reason in reasons.items() if not reason), next(iter(CATALOGUE)))
        own = []
        if chosen and (base_url or chosen not in CATALOGUE):
            own = [listed_model(chosen, chosen, "Settings", vision=_sees(chosen), reason=reasons[chosen], default=True)]
        if base_url:  # Someone's own server does not have the catalogue's models.
            return own
        return own + [
            listed_model(id, e.name, e.provider, tag=e.tag, vision=e.vision, reason=reasons[id], default=id == default)
            for id, e in CATALOGUE.items()
        ]

    async def run(self, turn: Turn) -> None:
        route, watch = find_route(turn.model, turn.base_url), SilenceWatch(turn)
        # The imports take seconds, and Cancel must not wait for them.
        model, wire = await asyncio.to_thread(_connect, route, watch)
        from opencore_ai.backends.failures import explained
        from opencore_ai.backends.loop import run_loop

        with explained(route, wire):
            async with wire.client, model:
                await run_loop(turn, model, watch, vision=_sees(turn.model))


def _connect(route: Route, watch: SilenceWatch) -> tuple[Model, Wire]:
    from opencore_ai.backends.clients import make_model
    from opencore_ai.backends.wire import Wire

    import_module("opencore_ai.backends.loop")
    wire = Wire(route, watch.heard)
    return make_model(route, wire), wire


def _obstacle(model: str, base_url: str) -> str:
    try:
        find_route(model, base_url)
    except ChatError as error:
        return str(error)
    return ""


def _sees(model: str) -> bool:
    """An unknown model is taken to see, until it refuses a picture."""
    return CATALOGUE[model].vision if model in CATALOGUE else True
