"""What to do when a provider refuses a request for its pictures."""

from __future__ import annotations

import re

from pydantic_ai.exceptions import ModelHTTPError

from opencore_ai.backends.trimming import without_images
from opencore_ai.errors import ChatError
from opencore_ai.turn import Turn

_PICTURES = re.compile(r"\bimages?(\b|_url)|\bvision\b|multi-?modal")
_UNSUPPORTED = re.compile(
    r"(not|n't|only) (currently )?support|unsupported|no endpoints|unknown variant|not a (multi|vision)|not enabled"
)
_THIS_PICTURE = re.compile(r"format|media.type|mime|size|dimension|large|exceed")
_REFUSED_CONTENT = (400, 413, 415, 422)
_REFUSED = "[The provider refused this picture. Take a smaller one if you need it.]"


def drop_refused_pictures(turn: Turn, error: ModelHTTPError | ChatError) -> bool:
    """Whether the request is worth repeating. Only a model that takes no picture at all is taken to be blind."""
    if isinstance(error, ModelHTTPError):
        said, is_about_content = str(error.body).lower(), error.status_code in _REFUSED_CONTENT
    else:
        said, is_about_content = str(error).lower(), error.kind == "provider"
    if not _PICTURES.search(said):
        return False
    if _UNSUPPORTED.search(said) and not _THIS_PICTURE.search(said):
        turn.memory["blind"] = (*turn.memory.get("blind", ()), turn.model)
        turn.report("notice", message=f"{turn.model} takes no pictures, so it goes on without them.")
        return True
    if not is_about_content:
        return False
    turn.memory["messages"] = without_images(turn.memory["messages"], _REFUSED)
    turn.report("notice", message=f"{turn.model} refused a picture, so the pictures so far are left out.")
    return True
