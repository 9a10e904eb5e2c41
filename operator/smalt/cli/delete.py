"""`smalt delete`"""

import sys

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge import inputs
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.deleting import (
    Deletion,
    dropping_data,
    to_delete,
)
from ansible_collections.smalt.openstack.plugins.module_utils.converge.planning import plan_delete
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt.cli.options import site_option
from smalt.cli.workstation import (
    KindAndName,
    connected,
    files_option,
    force_site_option,
    output_option,
    refusing,
    reporting,
    timeout_option,
)
from smalt.workstation.passes import WarmPasses
from smalt.workstation.plan_view import render_plan
from smalt.workstation.terminal import ProgressLines, warn


@click.command("delete")
@click.argument("targets", metavar="[KIND/NAME]...", type=KindAndName(), nargs=-1)
@files_option(required=False)
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
@click.option("--dry-run", is_flag=True, help="Only show what would go.")
@click.option(
    "--drop-data",
    is_flag=True,
    help="Also destroy the schemas, and a plane's MariaDB, Keystone's keys and Barbican's vault.",
)
@timeout_option
@output_option
@site_option
@force_site_option
@connected
def command(
    connection: Connection,
    targets: tuple[Ref, ...],
    files: tuple[str, ...],
    yes: bool,
    dry_run: bool,
    drop_data: bool,
    timeout: float,
    output: str,
) -> None:
    """Delete resources, and drive their teardown until they are gone.

    Shows what goes and what stays, and asks. The data stays, and the same manifest takes it back. Of a file it deletes
    only Smalt's own kinds, so Secrets and namespaces stay. Where an operator runs, it does the teardown and this
    command follows along. Ctrl-C is safe, and running again continues.

    \b
    Examples:
      smalt delete -f cloud.yaml
      smalt delete neutron/neutron -n openstack --yes
    """
    if bool(targets) == bool(files):
        raise click.UsageError("say what to delete, with either KIND/NAME or -f FILE")
    if dry_run and output == "json":
        raise click.UsageError("--dry-run has no JSON form")
    named = [target._replace(namespace=connection.namespace) for target in targets]
    with refusing(output, "deleted", "resources", "changes"):
        objects = inputs.load(connection, files) if files else []
        stored, as_json = to_delete(connection, named, objects, warn), output == "json"
    with WarmPasses(connection, (kind.kind for kind, _ in stored)) as passes:
        deletion = Deletion(connection, passes, ProgressLines(to_stderr=as_json), drop_data)
        with reporting(output, deletion.summary):
            if stored:
                plan = plan_delete(connection, passes, dropping_data(stored) if drop_data else stored)
                for warning in (
                    *plan.warnings,
                    *(f"the preview is incomplete: {one.message}" for one in plan.failures),
                ):
                    warn(warning)
                click.echo(render_plan(plan, diffs="none"), err=as_json)
                if dry_run:
                    return
                if not yes:
                    _confirm(files)
            deletion.run(stored, timeout)
    if not as_json:
        click.echo("Deleted." if stored else "Nothing to delete.")


def _confirm(files: tuple[str, ...]) -> None:
    if "-" in files or not sys.stdin.isatty():
        raise StepError("nothing was deleted, as there is no terminal to ask on; pass --yes")
    if not click.confirm("Delete all of this?", err=True):
        raise StepError("nothing was deleted")
