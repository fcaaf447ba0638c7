"""What `opencore doctor` says of chat."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from opencore.protocols.chat import CHAT
from opencore_ai.providers import KEY_VARIABLES

if TYPE_CHECKING:
    from opencore import Session


def check_backend(session: Session) -> str:
    settings = session.registry.settings.ai
    session.registry.service(CHAT).check()
    return f"backend {settings.backend}" if settings.enabled else "turned off"


def check_keys(session: Session) -> dict[str, bool]:
    return {key: bool(os.environ.get(key, "").strip()) for key in KEY_VARIABLES}
