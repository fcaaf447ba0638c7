"""The models that we suggest, by their OpenRouter ids. The first one with a key is the default."""

from typing import NamedTuple


class Entry(NamedTuple):
    name: str
    provider: str
    tag: str = ""
    vision: bool = True
    own_id: str = ""
    """The id at the maker's own API. Without one, only OpenRouter serves it."""


CATALOGUE = {
    "anthropic/claude-sonnet-4.6": Entry(
        "Claude Sonnet 4.6", "Anthropic", "Best for design", own_id="claude-sonnet-4-6"
    ),
    "anthropic/claude-opus-4.6": Entry("Claude Opus 4.6", "Anthropic", "Smartest", own_id="claude-opus-4-6"),
    "moonshotai/kimi-k2.5": Entry("Kimi K2.5", "Moonshot", "Vision + code"),
    "google/gemini-3.1-pro-preview": Entry("Gemini 3.1 Pro", "Google", "1M context", own_id="gemini-3.1-pro-preview"),
    "openai/gpt-5.6-sol": Entry("GPT-5.6 Sol", "OpenAI", own_id="gpt-5.6-sol"),
    "openai/gpt-5.3-codex": Entry("GPT-5.3 Codex", "OpenAI", own_id="gpt-5.3-codex"),
    "google/gemini-3-flash-preview": Entry("Gemini 3 Flash", "Google", "Fast", own_id="gemini-3-flash-preview"),
    "deepseek/deepseek-v4-pro": Entry("DeepSeek V4 Pro", "DeepSeek", vision=False, own_id="deepseek-v4-pro"),
    "deepseek/deepseek-v3.2": Entry("DeepSeek V3.2", "DeepSeek", "Cheap", vision=False),
    "qwen/qwen3-coder:free": Entry("Qwen3 Coder", "Qwen", "Free", vision=False),
}
