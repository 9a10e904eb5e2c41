"""`smalt rotate`"""

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.family import PLANE, ROTATION
from ansible_collections.smalt.openstack.plugins.module_utils.converge.rotating import Rotation
from smalt.cli.options import site_option
from smalt.cli.workstation import KindAndName, connected, force_site_option, output_option, reporting, timeout_option
from smalt.workstation.passes import WarmPasses
from smalt.workstation.terminal import ProgressLines, printable

_CREDENTIALS = {PLANE: "admin application credential", "KeystoneService": "password"}


@click.command("rotate")
@click.argument("targets", metavar="KIND/NAME...", type=KindAndName(), nargs=-1, required=True)
@click.option(
    "--grace-days",
    type=click.IntRange(0, 2**31 - 1),
    metavar="DAYS",
    help="How long the old admin credential stays valid. 0 revokes it, and all earlier ones, as soon as the new one is"
    " delivered. By default as the plane's schedule says, or else 0.",
)
@site_option
@force_site_option
@timeout_option
@output_option
@connected
def command(
    connection: Connection, targets: tuple[Ref, ...], grace_days: int | None, timeout: float, output: str
) -> None:
    """Replace a plane's admin credential, or an account's password, now.

    Ends when the new one is delivered and a login with it has worked. Where an operator runs, it does the work and
    this command follows along. Ctrl-C is safe: the operator or the next `smalt apply` finishes what has begun.

    \b
    Examples:
      smalt rotate controlplane/cloud -n openstack
      smalt rotate controlplane/cloud -n openstack --grace-days 0
      smalt rotate keystoneservice/designate -n dns
    """
    if others := [target.kind for target in targets if target.kind not in _CREDENTIALS]:
        raise click.UsageError(f"a {others[0]} has no credential to rotate; name a controlplane or a keystoneservice")
    if grace_days and any(target.kind != PLANE for target in targets):
        raise click.UsageError("--grace-days is for a controlplane: Keystone keeps one password for a user")
    owners = [target._replace(namespace=connection.namespace) for target in targets]
    with WarmPasses(connection, [ROTATION]) as passes:
        rotation = Rotation(connection, passes, ProgressLines(to_stderr=output == "json"))
        with reporting(output, rotation.summary):
            rotation.run(owners, grace_days, timeout)
    for owner, superseded in rotation.rotated.items() if output == "text" else ():
        click.echo(f"{owner} has a new {_CREDENTIALS[owner.kind]}.{'' if superseded else ' No earlier one is valid.'}")
        for one in superseded:
            click.echo(printable(f"  {one['id']} is revoked by the first pass after {one['validUntil']}."))
