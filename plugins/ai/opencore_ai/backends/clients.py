"""pydantic-ai's client for each provider. Only the one in use is imported."""

from __future__ import annotations

from typing import Any

from pydantic_ai.models import Model
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.settings import ModelSettings

from opencore_ai.backends.wire import Wire
from opencore_ai.providers import Route

_PASSING_FAULTS = [408, 429, 500, 502, 503, 504]


def make_model(route: Route, wire: Wire) -> Model:
    access: dict[str, Any] = {"api_key": route.key, "base_url": route.base_url or None, "http_client": wire.client}
    # Tools and instructions are the same at every step, so they are worth caching where that must be asked for.
    cached = ModelSettings(cache=True)
    # Otherwise a stream that is closed half-way would pass for a whole answer.
    profile = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=True)
    match route.provider.id:
        case "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            return AnthropicModel(route.model, provider=AnthropicProvider(**access), settings=cached)
        case "google":
            from google.genai.types import HttpRetryOptions
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider

            # The other clients retry by themselves, twice.
            retries = HttpRetryOptions(attempts=3, initial_delay=0.5, jitter=0.25, http_status_codes=_PASSING_FAULTS)
            return GoogleModel(route.model, provider=GoogleProvider(**access, retry_options=retries))
        case "openrouter":
            from pydantic_ai.models.openrouter import OpenRouterModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            router = OpenRouterProvider(**access, app_title="OpenCore")
            return OpenRouterModel(route.model, provider=router, profile=profile, settings=cached)
        case "deepseek":
            from pydantic_ai.models.deepseek import DeepSeekChatModel
            from pydantic_ai.providers.deepseek import DeepSeekProvider

            return DeepSeekChatModel(route.model, provider=DeepSeekProvider(**access), profile=profile)
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(**access)
    if route.provider.id == "openai":
        return OpenAIResponsesModel(route.model, provider=provider)
    return OpenAIChatModel(route.model, provider=provider, profile=profile)
