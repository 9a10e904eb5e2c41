"""`smalt validate`: what a cluster would say to these files, without a cluster."""

import json
from collections import Counter
from dataclasses import asdict

import click

from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.syntax import checked_site
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.validation import Remark, Report, validate
from smalt.cli.options import clear_errors, kustomize_option, site_option
from smalt.workstation.terminal import count, printable, styled


@click.command("validate")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@kustomize_option
@click.option(
    "--old",
    metavar="FILE",
    multiple=True,
    help="The stored objects, as from `kubectl get -o yaml`. Adds the rules for an update. May be repeated.",
)
@click.option("-n", "--namespace", default="", help="The namespace of objects that name none.")
@site_option
@click.option("-o", "--output", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(files: tuple[str, ...], built: tuple[str, ...], old: tuple[str, ...], namespace: str, **how: str) -> None:
    """Check manifests, and a site, without a cluster.

    Each FILE is a YAML or JSON file, a folder of them, or - for standard input. Exits with 1 if there is an error.

    \b
    Examples:
      smalt validate cloud.yaml
      smalt validate manifests/ --old stored.yaml -o json
    """
    if not (files or built):
        raise click.UsageError("say what to check, with FILE or -k FOLDER")
    if (files + old).count("-") > 1:
        raise click.UsageError("standard input can be read only once")
    with clear_errors():
        checked_site(how["site"])
    report = validate(built + files, old, namespace)
    if how["output"] == "json":
        click.echo(json.dumps({"valid": report.valid, **asdict(report)}, indent=2))
    else:
        for remark in report.findings:
            click.echo(_line(remark))
        click.echo(_summary(report))
    if not report.valid:
        raise SystemExit(1)


def _line(remark: Remark) -> str:
    place = f"{remark.file}:{remark.line}" if remark.line else remark.file
    severity = styled(remark.severity, remark.severity, bold=True)
    return f"{printable(place)}: {severity}: {printable(remark.text())}"


def _summary(report: Report) -> str:
    counts = Counter(remark.severity for remark in report.findings)
    summary = f"{count(len(report.objects), 'object')} checked: "
    summary += f"{count(counts['error'], 'error')}, {count(counts['warning'], 'warning')}"
    if counts["skipped"]:
        summary += f", {count(counts['skipped'], 'rule')} skipped for lack of a cluster"
    return summary
