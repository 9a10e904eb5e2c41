"""`smalt pause` and `smalt resume`"""

import click

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.family import projected_by
from ansible_collections.smalt.openstack.plugins.module_utils.engine.beginning import PAUSE_ANNOTATION, is_paused
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import MERGE_PATCH
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt.cli.workstation import KindAndName, connected

# Not the manager of files, whose annotations the next `smalt apply` would remove.
_FIELD_MANAGER = "smalt-pause"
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
    """A plane's Neutron and registrations have passes of their own, so they are annotated with it."""
    found = []
    for target in targets:
        ref = target._replace(namespace=connection.namespace)
        if (cr := connection.read(ref)) is None:
            raise StepError(f"{ref} does not exist")
        found += [cr, *projected_by(connection, cr)]
    patch = {"metadata": {"annotations": {PAUSE_ANNOTATION: "true" if paused else None}}}
    for cr in found:
        kind, namespace, name = ref = Ref.of(cr)
        if is_paused(cr) == paused:
            click.echo(f"{ref} is {'already' if paused else 'not'} paused")
            continue
        query = {"fieldManager": _FIELD_MANAGER}
        connection.client.call(
            "PATCH", resource(kind), namespace, name, body=patch, content_type=MERGE_PATCH, query=query
        )
        click.echo(f"{ref} {'paused' if paused else 'resumed'}")
