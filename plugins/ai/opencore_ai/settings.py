"""The table `[plugin.chat]`. The choice of a model and a turn's allowance are in `[ai]`."""

from dataclasses import dataclass

from opencore import InvalidValueError


@dataclass(frozen=True)
class ChatSettings:
    silence_seconds: float = 180
    """How long a provider may send nothing before the turn fails."""
    claude_code_uses_key: bool = False
    """Give Claude Code `ANTHROPIC_API_KEY`, which it then pays with instead of its sign-in."""

    def __post_init__(self) -> None:
        if not self.silence_seconds > 0:
            raise InvalidValueError(f"plugin.chat.silence_seconds must be positive, not {self.silence_seconds:g}.")
