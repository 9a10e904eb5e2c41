"""Credentials with stray white space, as `echo` or an editor leaves it. They are named, and never trimmed."""

from collections.abc import Iterator, Sequence

from ..api.kinds import KINDS
from ..api.resources import Manifest
from ..credentials.forms import blemish
from ..credentials.values import values_of
from ..engine.ownership import controller_of
from ..engine.record import cluster_title
from ..engine.steps import PLAYBOOKS
from ..kube.client import describe
from ..kube.errors import StepError
from .connection import Ref
from .inputs import Wanted
from .inventory import Inventory
from .needs import SECRET, Need, needs_of


def title_of_need(need: Need) -> str:
    return describe(need.kind, need.namespace, need.name) + (need.cluster and f" on {cluster_title(need.cluster)}")


def in_files(objects: Sequence[Wanted], need: Need) -> Manifest | None:
    """Files go to the management cluster."""
    identity = need.kind.group, Ref(need.kind.kind, need.namespace, need.name)
    found = (one.manifest for one in objects if (one.resource.group, one.ref) == identity)
    return None if need.cluster else next(found, None)


def values_after(live: Manifest | None, supplied: Manifest | None) -> dict[str, bytes]:
    """An apply leaves the keys that others have set."""
    return values_of(live) | values_of(supplied)


def blemishes_of(inventory: Inventory, cr: Manifest, objects: Sequence[Wanted] = ()) -> list[str]:
    """In the Secrets that the resource uses, as they are once these objects are applied."""
    return list(dict.fromkeys(_named(inventory, cr, objects, _needs(cr))))


def blemishes_for(inventory: Inventory, objects: Sequence[Wanted]) -> dict[Ref, list[str]]:
    """For the resources in the files, and for each stored one that uses a Secret of the files."""
    found = {one.ref: blemishes_of(inventory, one.manifest, objects) for one in objects if one.is_reconciled}
    for namespace in sorted({one.ref.namespace for one in objects if one.resource == SECRET}):
        for cr in inventory.stored(PLAYBOOKS, namespace):
            if Ref.of(cr) not in found and not controller_of(cr):
                supplied = [need for need in _needs(cr) if in_files(objects, need)]
                found[Ref.of(cr)] = list(dict.fromkeys(_named(inventory, cr, objects, supplied)))
    return {ref: named for ref, named in found.items() if named}


def warnings_for(inventory: Inventory, objects: Sequence[Wanted]) -> list[str]:
    return [f"{ref}: {one}" for ref, named in blemishes_for(inventory, objects).items() for one in named]


def _needs(cr: Manifest) -> list[Need]:
    """The parts of a spec that a pass refuses need not fit together."""
    kind = KINDS[cr["kind"]]
    return [] if kind.validate_stored(kind.default(cr)).errors else needs_of(cr)


def _named(inventory: Inventory, cr: Manifest, objects: Sequence[Wanted], needs: Sequence[Need]) -> Iterator[str]:
    for need in needs:
        if need.kind != SECRET or not (client := inventory.client_for(need.cluster, Ref.of(cr))):
            continue
        try:
            live = client.get(SECRET, need.name, need.namespace)
        except StepError:
            live = None
            inventory.note_gap(
                f"could not read Secrets on {cluster_title(need.cluster)}, to look for stray white space"
            )
        values = values_after(live, in_files(objects, need))
        for key in need.keys:
            if found := blemish(values, key):
                yield f"{title_of_need(need)}: {found}; Smalt never alters a value"
