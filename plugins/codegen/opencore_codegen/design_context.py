"""`get_design_context`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

from opencore import Attachment, FigmaAPI, Param, ToolContext, define_tool
from opencore.replies import FittingText
from opencore_codegen.parameters import FileKey, Frameworks, Languages, NodeId, check_file, chosen_layers, is_family

if TYPE_CHECKING:
    from opencore_codegen.hooks import CodeTarget

_SCREENSHOT_EDGE = 1024
_ALIASES = {"nuxt": "vue", "next": "react"}


@define_tool(category="figma", writes_files=True, toolsets=["codegen", "figma-skills"], document_parameter="fileKey")
def get_design_context(
    figma: FigmaAPI,
    ctx: ToolContext,
    file_key: FileKey = None,
    node_id: NodeId = None,
    offset: Annotated[int, Param("Children to skip", minimum=0)] = 0,
    part: str = "",
    folder: Annotated[str, Param(name="dirForAssetWrites")] = "design-assets",
    exclude_screenshot: Annotated[bool, Param(name="excludeScreenshot")] = False,
    disable_code_connect: Annotated[bool | None, Param(name="disableCodeConnect")] = None,
    frameworks: Frameworks = None,
    # Prompts that were written for Figma's server send these. The reply is always code, whatever they say.
    force_code: Annotated[bool | None, Param(name="forceCode")] = None,
    languages: Languages = None,
    skills: Annotated[str | None, Param(name="skillNames")] = None,
) -> str:
    """A node as React or Vue with Tailwind, with a screenshot, to implement it. Icons and images go to files."""
    from opencore_codegen import notes
    from opencore_codegen.generation import Generation
    from opencore_codegen.paging import Pages
    from opencore_codegen.reading.assets import Assets

    check_file(ctx, file_key)
    nodes, target = chosen_layers(figma, node_id, "nodeId"), chosen_target(ctx, frameworks)
    generation = Generation(figma, ctx, target, Assets(ctx, folder), None, connect=not disable_code_connect)
    is_subject = len(nodes) == 1 and is_family(nodes[0].record) and target.components != "inline"
    program = generation.program(nodes, [nodes[0].record] * is_subject)
    subject = next(
        (program.components[name] for name, id in program.ids.items() if is_subject and id == nodes[0].id), None
    )

    def advice(id: str, offset: int, part: str) -> str:
        arguments = [f"nodeId {id}", *[f'part "{part}"'] * bool(part), *[f"offset {offset}"] * bool(offset)]
        return f"call get_design_context with {' and '.join(arguments)}" if id else "export_code writes them all"

    pages = Pages(program, advice, subject, offset, part)
    generation.write_assets(program, pages.components)
    ctx.attachments.append(
        Attachment("\n\n".join(notes.paragraphs(generation, target)).encode(), "text/plain", "notes.txt")
    )
    if not exclude_screenshot:
        picture = figma.export(nodes, "PNG", max_edge=_SCREENSHOT_EDGE)
        ctx.attachments.append(Attachment(picture.data, picture.mime_type, "screenshot.png"))
    return FittingText(pages.whole(), pages.within)


def chosen_target(ctx: ToolContext, frameworks: str | None) -> CodeTarget:
    """The first that is named, or React. HTML is beside most frameworks, so it counts only alone."""
    from opencore_codegen.generation import targets

    known = targets(ctx)
    words = [each.strip() for each in (frameworks or "").lower().split(",")]
    stems = [word if word in known else re.split(r"[^a-z]|js$", word)[0] for word in words]
    named = [known[name] for stem in stems if (name := _ALIASES.get(stem, stem)) in known]
    return next((each for each in named if each.name != "html" or len(words) == 1), known["react"])
