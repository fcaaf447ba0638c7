"""What `opencore doctor` says of chat."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencore import Session

_PROVIDER_KEYS = (
    *("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"),
    *("DEEPSEEK_API_KEY", "OPENROUTER_API_KEY"),
)


def check_backend(session: Session) -> str:
    settings = session.registry.settings.ai
    session.registry.service("chat").check()
    return f"backend {settings.backend}" if settings.enabled else "turned off"


def check_keys(session: Session) -> dict[str, bool]:
    return {key: bool(os.environ.get(key)) for key in _PROVIDER_KEYS}
