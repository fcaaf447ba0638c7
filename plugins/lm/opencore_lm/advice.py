"""Fits an error's advice to the tools that an editor's agent has."""

from __future__ import annotations

import re
from collections.abc import Collection

from opencore import Toolbox

_SENTENCE = re.compile(r'(?:"[^"\n]*"|[^\n])+?(?:[.?](?=\s|$)|$)', re.MULTILINE)
_QUOTE_OR_NAME = re.compile(r'"[^"\n]*"|`[^`\n]*`|(?<![\w./\\-])[a-z]+(?:_[a-z\d]+)+(?![\w/\\(-]|\.\w)')
"""What is quoted, or part of a path or of code, is the user's and stays."""


def for_agent(message: str, missing: Collection[str], search: Toolbox | None) -> str:
    """Spell each `missing` tool as a call of `call_tool`. Advice that the agent cannot follow at all is left out."""
    reachable = search.offered if search else {}

    def respelled(name: re.Match[str]) -> str:
        return f'call_tool("{name[0]}")' if name[0] in missing and name[0] in reachable else name[0]

    def fitted(sentence: re.Match[str]) -> str:
        is_useless = any(name in missing and name not in reachable for name in _QUOTE_OR_NAME.findall(sentence[0]))
        is_cause = sentence.start() == 0
        return "" if is_useless and not is_cause else _QUOTE_OR_NAME.sub(respelled, sentence[0])

    return _SENTENCE.sub(fitted, message)
