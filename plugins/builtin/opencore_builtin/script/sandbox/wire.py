"""What a script's process sends, one message a line. `js/wire.js` is the other end.

An operation is an action, an object's number, a member and arguments. A `create` has the new node's number for
arguments. A message is a JSON array, except for a batch. That has the word `batch`, the position of its first
operation, and then the four parts of each, all between tabs. So arguments come as JSON text, which can be a key.
What JSON cannot say is tagged: `{"$": tag, "v": value}`.
"""

from __future__ import annotations

import json
from typing import Any

import orjson


def parse(text: str) -> Any:
    # Half a surrogate pair must get as far as the check that names it, and orjson would stop it here.
    return json.loads(text) if "\\ud" in text else orjson.loads(text)


def may_have_tags(text: str) -> bool:
    return '"$"' in text
