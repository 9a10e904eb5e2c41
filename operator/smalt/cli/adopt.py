"""`smalt adopt`"""

import sys
from itertools import groupby

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.adopting import adopt, adoptions
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt.cli.workstation import KindAndName, connected


def _spared(_context: click.Context, _option: click.Parameter, written: tuple[str, ...]) -> list[Ref]:
    parts = [one.partition("/") for one in written]
    if not all(kind and name for kind, _, name in parts):
        raise click.BadParameter("write it as KIND/NAME, such as secret/cloud-nova-messaging")
    return [Ref(kind.lower(), "", name) for kind, _, name in parts]


@click.command("adopt")
@click.argument("targets", metavar="KIND/NAME...", type=KindAndName(), nargs=-1, required=True)
@click.option("--except", "spared", metavar="KIND/NAME", multiple=True, callback=_spared, help="Leave this one alone.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
@click.option("--dry-run", is_flag=True, help="Only show what would be adopted.")
@connected
def command(connection: Connection, targets: tuple[Ref, ...], spared: list[Ref], yes: bool, dry_run: bool) -> None:
    """Give a resource back the children that have no ownership labels.

    For a backup that Smalt 0.1 or CobaltCore was running for, whose restore has dropped the owner references. Shows
    each object that has a child's name and no owner, and asks. Only labels change, and no pod restarts.

    \b
    Example:
      smalt adopt controlplane/cloud -n openstack --dry-run
    """
    owners = []
    for ref in (target._replace(namespace=connection.namespace) for target in targets):
        if (live := connection.read(ref)) is None:
            raise StepError(f"{ref} does not exist")
        owners.append(live)
    strays = {(one.child["kind"].lower(), one.child["metadata"]["name"]) for one in adoptions(connection, owners)}
    if unknown := [f"{ref.kind}/{ref.name}" for ref in spared if (ref.kind, ref.name) not in strays]:
        raise StepError(f"--except names what would not be adopted anyway: {', '.join(unknown)}")
    chosen = adoptions(connection, owners, spared)
    for owner, group in groupby(chosen, lambda one: Ref.of(one.owner)):
        click.echo(f"{owner} takes over, and may then change or delete:")
        for one in group:
            click.echo(f"  {Ref.of(one.child)}")
    if not chosen:
        click.echo("Nothing to adopt.")
    elif not dry_run:
        if not (yes or sys.stdin.isatty()):
            raise StepError("nothing was adopted, as there is no terminal to ask on; pass --yes")
        if not (yes or click.confirm("Adopt all of this?", err=True)):
            raise StepError("nothing was adopted")
        adopt(connection, chosen)
        click.echo("Adopted.")
