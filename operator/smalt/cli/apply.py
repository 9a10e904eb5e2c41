"""`smalt apply`"""

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge import inputs
from ansible_collections.smalt.openstack.plugins.module_utils.converge.blemishes import warnings_for
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.converge.converging import Convergence
from ansible_collections.smalt.openstack.plugins.module_utils.converge.family import PLANE
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inventory import Inventory
from ansible_collections.smalt.openstack.plugins.module_utils.converge.notices import notices_of
from smalt.cli.options import site_option
from smalt.cli.workstation import (
    connected,
    files_option,
    force_site_option,
    output_option,
    refusing,
    reporting,
    timeout_option,
)
from smalt.workstation.login import login_commands
from smalt.workstation.passes import WarmPasses
from smalt.workstation.terminal import ProgressLines, printable, warn


@click.command("apply")
@files_option(required=True)
@timeout_option
@output_option
@site_option
@force_site_option
@connected
def command(connection: Connection, files: tuple[str, ...], timeout: float, output: str) -> None:
    """Apply manifests, and reconcile them until they are Ready and rolled out.

    Installs Smalt's CRDs where they are absent, and refuses an invalid manifest before any write. Where an operator
    runs, it does the passes and this command follows along. Ctrl-C is safe, and running again continues.
    It fails as soon as only a person can help, with the cause. For a ControlPlane it ends with the commands
    that log in to it.

    \b
    Examples:
      smalt apply -f cloud.yaml
      smalt apply -f manifests/ -n openstack --timeout 1h
    """
    with refusing(output, "applied", "resources", "changes"):
        objects = inputs.load(connection, files)
        for warning in (*inputs.judge(connection, objects), *warnings_for(Inventory(connection), objects)):
            warn(warning)
    with WarmPasses(connection, (wanted.ref.kind for wanted in objects)) as passes:
        convergence = Convergence(connection, passes, ProgressLines(to_stderr=output == "json"))
        with reporting(output, convergence.summary):
            convergence.run(objects, timeout)
    for ref in convergence.driver.resources:
        for notice in notices_of(connection.read(ref) or {}):
            warn(f"{ref}: {notice}")
    if output == "text":
        resources = convergence.driver.resources
        suspended = [ref for ref, followed in resources.items() if followed.state == "suspended"]
        state = "Ready." if resources else "Applied. The files hold nothing that Smalt reconciles."
        if suspended:
            state = f"Applied. Suspended, and so not reconciled: {', '.join(map(str, suspended))}."
        click.echo(state if convergence.changed else f"{state} Nothing changed.")
        for wanted in objects:
            if wanted.is_reconciled and wanted.ref.kind == PLANE and wanted.ref not in suspended:
                click.echo(f"\nTo log in to {wanted.ref}:")
                for line in login_commands(connection, wanted.manifest):
                    click.echo(f"  {printable(line)}")
