"""Keeping the operator away from resources, and handing them back."""

import time
from collections.abc import Iterable

from ..api.resources import Manifest, resource
from ..engine.beginning import PAUSE_ANNOTATION, is_left_alone
from ..kube.client import MERGE_PATCH
from ..kube.errors import StepError
from .connection import Connection, Ref
from .family import projected_by

# Not the manager of files, whose annotations the next `smalt apply` would remove.
_FIELD_MANAGER = "smalt-pause"
_POLL_SECONDS = 0.5


def paused_together(connection: Connection, targets: Iterable[Ref]) -> list[Manifest]:
    """A plane's Neutron and registrations have passes of their own, so they are annotated with it."""
    found = []
    for target in targets:
        ref = target._replace(namespace=connection.namespace)
        if (cr := connection.read(ref)) is None:
            raise StepError(f"{ref} does not exist")
        found += [cr, *projected_by(connection, cr)]
    return found


def set_paused(connection: Connection, ref: Ref, paused: bool) -> None:
    patch = {"metadata": {"annotations": {PAUSE_ANNOTATION: "true" if paused else None}}}
    query = {"fieldManager": _FIELD_MANAGER}
    connection.client.call(
        "PATCH", resource(ref.kind), ref.namespace, ref.name, body=patch, content_type=MERGE_PATCH, query=query
    )


def await_confirmation(connection: Connection, refs: Iterable[Ref], timeout: float) -> None:
    """A pass that the operator began before the pause may still be writing."""
    deadline = time.monotonic() + timeout
    for ref in refs:
        while (cr := connection.read(ref)) and not is_left_alone(cr):
            if not (operator := connection.operator_of(ref)) or not operator.holder:
                break
            if time.monotonic() > deadline:
                raise StepError(
                    f"{ref} is annotated, but the operator {operator.holder} has not confirmed the pause in"
                    f" {timeout:g}s; CobaltCore's operators never do"
                )
            time.sleep(_POLL_SECONDS)
