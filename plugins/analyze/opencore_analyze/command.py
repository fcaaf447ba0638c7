"""`opencore lint`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore.errors import printable
from opencore_analyze.findings import Reported, quoted
from opencore_analyze.hooks import SEVERITIES, Severity

if TYPE_CHECKING:
    from opencore import Registry, Session
    from opencore_analyze.linter import Linter

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_COLORS = {"error": "red", "warning": "yellow", "info": "cyan"}
_ANNOTATIONS = {"error": "error", "warning": "warning", "info": "notice"}


@click.command()
@click.argument("files", metavar="FILE...", type=_FILE, nargs=-1, required=True)
@click.option("--page", metavar="NAME", help="Only this page. Default: all.")
@click.option("--node", "id", metavar="ID", help="Only this node.")
@click.option("--rule", "rules", multiple=True, metavar="RULE", help="Only this rule. Repeatable.")
@click.option("--ignore", "ignored", multiple=True, metavar="RULE", help="Not this rule. Repeatable.")
@click.option(
    "--severity",
    type=click.Choice(SEVERITIES, case_sensitive=False),
    default="info",
    help="The least to list. Default: info.",
)
@click.option(
    "--fail-on",
    type=click.Choice([*SEVERITIES, "never"], case_sensitive=False),
    help="The least that gives exit status 1. Default: error.",
)
@click.option("--grid", type=float, metavar="PX", help="The spacing grid. Default: 4.")
@click.option("--min-target", type=float, metavar="PX", help="The least side of a control. Default: 44.")
@click.option("--baseline", "baseline_file", type=_FILE, help="Leave out the findings that this file lists.")
@click.option("--update-baseline", is_flag=True, help="Accept today's findings, by writing them to the baseline.")
@click.option("--no-baseline", is_flag=True, help="List the accepted findings too.")
@click.option("--github", is_flag=True, help="Print annotations for GitHub Actions.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value for each file.")
@click.pass_obj
def lint(
    registry: Registry,
    /,
    files: tuple[Path, ...],
    rules: tuple[str, ...],
    ignored: tuple[str, ...],
    severity: Severity,
    fail_on: str | None,
    baseline_file: Path | None,
    update_baseline: bool,
    no_baseline: bool,
    github: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Check designs for clipped text, low contrast and other faults. Defaults come from [plugin.lint]."""
    from opencore import Workspace
    from opencore.settings import project_folder
    from opencore_analyze import baseline
    from opencore_analyze.linter import Linter
    from opencore_analyze.reports.lint import report

    if github and as_json:
        raise click.UsageError("Give --github or --json, not both.")
    if update_baseline and (no_baseline or rules or ignored or options["page"] or options["id"]):
        raise click.UsageError(
            "--update-baseline checks whole files by the project's rules. Leave out what narrows it."
        )
    with Workspace(project_folder(Path()), registry=registry, actor="cli", read_only=True) as workspace:
        linter = Linter(workspace.registry)
        left_out = {linter.rule(name).name for name in ignored}
        if not (chosen := [rule.name for rule in linter.chosen(rules) if rule.name not in left_out]):
            raise click.UsageError("--ignore and the settings leave no rule to check.")
        fail_on = fail_on or linter.settings.fail_on
        failing = () if fail_on == "never" else SEVERITIES[: SEVERITIES.index(fail_on) + 1]
        least = max([severity, *failing], key=SEVERITIES.index)  # What fails the run is always listed.
        baseline_file = None if no_baseline else baseline_file or linter.settings.baseline
        if update_baseline and baseline_file is None:
            raise click.UsageError("Name the baseline with --baseline FILE, or as `baseline` in [plugin.lint].")
        is_there = baseline_file is not None and (baseline_file.exists() or not update_baseline)
        accepted = baseline.read(baseline_file) if baseline_file and is_there else {}
        fails = False
        for file in files:
            found = _findings(workspace.open(file.absolute()), linter, options | {"rules": chosen})
            entries = [(baseline.entry(each, linter.is_merged(each)), each) for each in found]
            name = Path(os.path.relpath(file.resolve(), (baseline_file or file).resolve().parent)).as_posix()
            if update_baseline:
                accepted[name] = [entry for entry, each in entries if not each.failed]
            new = baseline.new_among(entries, accepted.get(name, []))
            result: dict[str, Any] = report(new, least) | ({"accepted": len(found) - len(new)} if baseline_file else {})
            fails = fails or any(result["counts"][each] for each in failing)
            if as_json:
                click.echo(json.dumps(result | {"file": str(file)} if len(files) > 1 else result))
                continue
            lines = [*(_annotations(result, file) if github else _lines(result)), _summary(result)]
            click.echo("\n".join([f"{printable(str(file))}:"] * (len(files) > 1) + lines))
    if update_baseline and baseline_file:
        baseline.write(baseline_file, accepted)
    if fails:
        click.get_current_context().exit(1)


def _findings(session: Session, linter: Linter, options: dict[str, Any]) -> list[Reported]:
    from opencore import Request
    from opencore_analyze.tools import findings_in

    arguments: dict[str, Any] = options | {"page": options["page"] or (None if options["id"] else "*")}
    session.registry.tool("lint").validate(arguments)
    session.registry.authorize(Request("lint", False, session.workspace.actor, arguments, session.path))
    with session.read() as figma:
        found = findings_in(figma, linter, **arguments)
        for warning in figma.document.warnings:
            click.echo(printable(f"Warning: {warning}"), err=True)
    return found


def _lines(report: dict[str, Any]) -> Iterator[str]:
    """Findings that read alike stand together."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for each in report["findings"]:
        key = (each["severity"], each["rule"], each["message"], each["fix"])
        alike.setdefault(key, []).append(f"{quoted(each['name'])} ({each['id']})")
    for (severity, rule, message, fix), nodes in alike.items():
        yield f"{click.style(severity, fg=_COLORS[severity], bold=True)} {rule}: {printable(message)}"
        yield from (f"    {printable(node)}" for node in nodes)
        yield f"    Fix: {printable(fix)}\n"


def _annotations(report: dict[str, Any], file: Path) -> Iterator[str]:
    """GitHub's workflow commands. They name a file by its path in the checkout."""
    path = Path(os.path.relpath(file.absolute(), os.environ.get("GITHUB_WORKSPACE", "."))).as_posix()
    for each in report["findings"]:
        properties = {"file": path, "title": f"{each['rule']}: {quoted(each['name'])} ({each['id']})"}
        listed = ",".join(
            f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
        )
        yield f"::{_ANNOTATIONS[each['severity']]} {listed}::{_escaped(each['message'])}%0AFix: {_escaped(each['fix'])}"


def _summary(report: dict[str, Any]) -> str:
    counts = [f"{n:,} {name}{'s' * (n > 1 and name != 'info')}" for name, n in report["counts"].items() if n]
    if accepted := report.get("accepted"):
        return f"{', '.join(counts) or 'No new findings'}, and {accepted:,} in the baseline."
    return f"{', '.join(counts) or 'No findings'}."


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")
