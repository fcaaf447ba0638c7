"""The tools. Every call of any tool imports this module, so each of these imports its work when it runs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from opencore import FigmaAPI, InvalidValueError, Param, ToolContext, define_tool
from opencore.paging import paged
from opencore_analyze.hooks import Severity
from opencore_analyze.settings import LintSettings

if TYPE_CHECKING:
    from opencore.document import Record
    from opencore_analyze.findings import Reported
    from opencore_analyze.linter import Linter
    from opencore_analyze.survey import Placed

_tool = partial(define_tool, category="analyze", mutates=False)

Page = Annotated[str | None, Param("* for all")]
Positive = Annotated[int, Param(minimum=1)]
Count = Annotated[int, Param(minimum=0)]
Amount = Annotated[float, Param(minimum=0)]
Grid = Annotated[float, Param(minimum=1)]


def _roots(figma: FigmaAPI, id: str | None, page: str | None = None) -> list[Record]:
    """One node, or one page, or every page. The default is the current page."""
    if id and page:
        raise InvalidValueError("Give a node or a page, not both.")
    node = figma.node(id) if id else figma.root if page == "*" else figma.page(page) if page else figma.current_page
    return [each.record for each in node.children] if node.kind == "DOCUMENT" else [node.record]


def _layers(figma: FigmaAPI, id: str | None, page: str | None) -> list[Placed]:
    from opencore_analyze.survey import Survey

    return list(Survey(figma.document).walk(_roots(figma, id, page)))


def findings_in(
    figma: FigmaAPI,
    linter: Linter,
    id: str | None,
    page: str | None,
    rules: list[str] | None,
    grid: float | None,
    min_target: float | None,
) -> list[Reported]:
    inspection = linter.inspection(figma, grid, min_target)
    return linter.once_per_cause(linter.check(inspection, _roots(figma, id, page), linter.chosen(rules)))


@_tool(toolsets=["core"])
def lint(
    figma: FigmaAPI,
    ctx: ToolContext,
    id: str | None = None,
    page: Page = None,
    severity: Annotated[Severity, Param("The least to list")] = "info",
    rules: list[str] | None = None,
    grid: Grid | None = None,
    min_target: Amount | None = None,
    limit: Positive = 40,
    offset: Count = 0,
) -> dict[str, Any]:
    """Check a node or page for clipped text, overflow, low contrast, small targets, off-grid spacing, unbound values \
and missing fonts. Each finding has a fix."""
    from opencore_analyze.linter import Linter
    from opencore_analyze.reports.lint import report

    whole = report(findings_in(figma, Linter(ctx.registry), id, page, rules, grid, min_target), severity)
    return whole | paged("findings", whole["findings"], limit, offset)


@_tool()
def describe(
    figma: FigmaAPI,
    ctx: ToolContext,
    id: str | None = None,
    ids: list[str] | None = None,
    depth: Count = 1,
    grid: Grid | None = None,
) -> dict[str, Any]:
    """Nodes in words: role, look, layout and lint issues. Default: the selection, or the page."""
    from opencore_analyze.linter import Linter
    from opencore_analyze.reports.describe import report

    named = [*([id] if id else ()), *(ids or ())] or [node.id for node in figma.current_page.selection]
    records = [record for each in named for record in _roots(figma, each)] or _roots(figma, None)
    linter = Linter(ctx.registry)
    return report(linter, linter.inspection(figma, grid), list(dict.fromkeys(records)), depth)


@_tool(listed=False)
def analyze_colors(
    figma: FigmaAPI,
    limit: Positive = 30,
    show_similar: bool = False,
    threshold: Annotated[Amount, Param("Distance in 0-255 RGB")] = 15,
    id: str | None = None,
    page: Page = None,
) -> dict[str, Any]:
    """Count the colours in use, and group near-duplicates."""
    from opencore_analyze.reports.inventory import color_report

    return color_report(figma.document, _layers(figma, id, page), limit, threshold if show_similar else None)


@_tool(listed=False)
def analyze_typography(
    figma: FigmaAPI,
    limit: Positive = 30,
    group_by: Literal["family", "size", "weight"] | None = None,
    id: str | None = None,
    page: Page = None,
) -> dict[str, Any]:
    """Count the fonts, sizes and weights in use."""
    from opencore_analyze.reports.inventory import type_report

    return type_report(_layers(figma, id, page), limit, group_by)


@_tool(listed=False)
def analyze_spacing(
    figma: FigmaAPI, ctx: ToolContext, grid: Grid | None = None, id: str | None = None, page: Page = None
) -> dict[str, Any]:
    """Count gaps and paddings, and list those off the grid."""
    from opencore_analyze.reports.inventory import spacing_report

    return spacing_report(_layers(figma, id, page), grid or ctx.registry.settings_of(LintSettings).grid)


@_tool(listed=False)
def analyze_clusters(
    figma: FigmaAPI,
    min_count: Annotated[int, Param(minimum=2)] = 2,
    min_size: Amount = 30,
    limit: Positive = 20,
    id: str | None = None,
    page: Page = None,
) -> dict[str, Any]:
    """Find repeated frames and groups that could be components."""
    from opencore_analyze.reports.clusters import report

    return report(_layers(figma, id, page), min_count, min_size, limit)


@_tool(listed=False)
def analyze_overlaps(
    figma: FigmaAPI,
    scope: Literal["all", "same-parent", "cross-parent", "top-level", "inside-parent"] = "all",
    min_area: Amount = 1,
    min_ratio: Annotated[float, Param(minimum=0, maximum=1)] = 0,
    include_hidden: bool = False,
    include_absolute: bool = False,
    page: Page = None,
    type: str | None = None,
    limit: Positive = 100,
    offset: Count = 0,
    id: str | None = None,
) -> dict[str, Any]:
    """Find layers whose true shapes overlap, or leave their frame."""
    from opencore_analyze.reports.overlaps import report, search

    roots = _roots(figma, id, page)
    searches = [search(figma.document, root, scope, type, include_hidden, include_absolute) for root in roots]
    summary, found = report(searches, min_area, min_ratio)
    return {"summary": summary} | paged("overlaps", found, limit, offset, lambda each: each.to_json())


@define_tool(category="analyze", mutates=True, listed=False)
def find_and_replace(
    figma: FigmaAPI,
    kind: Literal["color", "font", "text", "raw_values"],
    find: Annotated[str | None, Param('A colour, a font as "Inter" or "Inter/Bold", or words')] = None,
    replacement: Annotated[str | None, Param("The same. For a colour, also a variable")] = None,
    id: str | None = None,
    page: Annotated[str | None, Param("* for the whole document, with its styles and variables")] = None,
    match_case: bool = True,
    whole_word: bool = False,
) -> dict[str, Any]:
    """Replace a colour, a font or text across a node, a page or the document, in styled ranges and overrides too. \
The kind raw_values binds colours, spacing, radii and font sizes to the variables that they equal."""
    from opencore_analyze.replacing import binding, colors, sweep, text

    if kind != "text" and (whole_word or not match_case):
        raise InvalidValueError("match_case and whole_word are only for the kind text.")
    chosen: sweep.Replacement
    if kind == "raw_values":
        if find is not None or replacement is not None:
            raise InvalidValueError("raw_values takes no find or replacement. To bind one colour, use the kind color.")
        chosen = binding.Binding(figma)
    elif not find or replacement is None:
        raise InvalidValueError(f"The kind {kind} needs both find and replacement.")
    elif kind == "text":
        chosen = text.TextReplacement(figma, find, replacement, match_case, whole_word)
    else:
        chosen = (colors.ColorReplacement if kind == "color" else text.FontReplacement)(figma, find, replacement)
    return sweep.sweep(chosen, _roots(figma, id, page), with_assets=page == "*")
