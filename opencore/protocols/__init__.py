"""Each service's name and protocol. `ctx.service(SCRIPT)` has the protocol's type, so mypy checks its callers."""

from opencore.figma.protocols import CSS, SVG, CssInspector, Plugins, SvgImporter
from opencore.outline.operations import PATHS, PathOperations
from opencore.protocols.chat import CHAT, ChatConversation, ChatService, ModelHost
from opencore.protocols.icons import ICONS, IconSets
from opencore.protocols.lint import LINT, Linter
from opencore.protocols.packages import PACKAGES, DownloadError, DownloadPendingError, Package, Packages
from opencore.protocols.revisions import REVISIONS, Revisions
from opencore.protocols.script import GRADIENTS, SCRIPT, SKILL, CssGradients, ScriptRunner, Skill
from opencore.services import IMAGES, TEXT, ImageCodecs, TextEngine

__all__ = [
    "CHAT",
    "CSS",
    "GRADIENTS",
    "ICONS",
    "IMAGES",
    "LINT",
    "PACKAGES",
    "PATHS",
    "REVISIONS",
    "SCRIPT",
    "SKILL",
    "SVG",
    "TEXT",
    "ChatConversation",
    "ChatService",
    "CssGradients",
    "CssInspector",
    "DownloadError",
    "DownloadPendingError",
    "IconSets",
    "ImageCodecs",
    "Linter",
    "ModelHost",
    "Package",
    "Packages",
    "PathOperations",
    "Plugins",
    "Revisions",
    "ScriptRunner",
    "Skill",
    "SvgImporter",
    "TextEngine",
]
