"""`smalt plan`"""

from dataclasses import asdict

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge import inputs
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.converge.planning import plan_apply
from smalt.cli.options import site_option
from smalt.cli.workstation import connected, files_option, output_option, refusing
from smalt.workstation.passes import WarmPasses
from smalt.workstation.plan_view import render_plan
from smalt.workstation.terminal import echo_json, warn

_WOULD_CHANGE = 3


@click.command("plan")
@files_option(required=True)
@click.option(
    "--diffs",
    type=click.Choice(["none", "changed", "all"]),
    default="changed",
    show_default=True,
    help="Whose diffs to show. `all` adds the text of Jobs and of created and deleted objects.",
)
@click.option("--exit-code", is_flag=True, help=f"Exit with {_WOULD_CHANGE} if anything would change.")
@output_option
@site_option
@connected
def command(connection: Connection, files: tuple[str, ...], diffs: str, exit_code: bool, output: str) -> None:
    """Show what applying manifests would do, and store nothing.

    Runs the real roles in check mode, pass after pass. Lists each object that would change, and then which pods
    restart, which Jobs run and what is destroyed. It needs only permission to read.

    \b
    Examples:
      smalt plan -f cloud.yaml
      smalt plan -f manifests/ --exit-code -o json
    """
    with refusing(output, "changes", "consequences", "stages", "resources", "warnings", complete=False):
        objects = inputs.load(connection, files)
        warnings = inputs.judge(connection, objects)
        with WarmPasses(connection, (wanted.ref.kind for wanted in objects)) as passes:
            plan = plan_apply(connection, passes, objects)
    plan.warnings[:0] = warnings
    if output == "json":
        echo_json({**asdict(plan), "error": plan.error})
    else:
        for warning in plan.warnings:
            warn(warning)
        click.echo(render_plan(plan, diffs))
    plan.raise_for_failures()
    if exit_code and plan.changed:
        raise SystemExit(_WOULD_CHANGE)
