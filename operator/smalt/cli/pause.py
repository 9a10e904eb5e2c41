"""`smalt pause` and `smalt resume`"""

import click

from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.pausing import paused_together, set_paused
from ansible_collections.smalt.openstack.plugins.module_utils.engine.beginning import is_paused
from smalt.cli.workstation import KindAndName, connected

_targets = click.argument("targets", metavar="KIND/NAME...", type=KindAndName(), nargs=-1, required=True)


@click.command("pause")
@_targets
@connected
def pause(connection: Connection, targets: tuple[Ref, ...]) -> None:
    """Keep the operator away from a resource.

    The operator leaves it and its children alone, deletion included. `smalt apply`, `smalt delete` and the playbooks
    then do its passes.

    \b
    Example:
      smalt pause neutron/neutron -n openstack
    """
    _set_paused(connection, targets, True)


@click.command("resume")
@_targets
@connected
def resume(connection: Connection, targets: tuple[Ref, ...]) -> None:
    """Hand a paused resource back to the operator.

    \b
    Example:
      smalt resume neutron/neutron -n openstack
    """
    _set_paused(connection, targets, False)


def _set_paused(connection: Connection, targets: tuple[Ref, ...], paused: bool) -> None:
    for cr in paused_together(connection, targets):
        ref = Ref.of(cr)
        if is_paused(cr) == paused:
            click.echo(f"{ref} is {'already' if paused else 'not'} paused")
        else:
            set_paused(connection, ref, paused)
            click.echo(f"{ref} {'paused' if paused else 'resumed'}")
