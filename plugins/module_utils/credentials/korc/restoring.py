"""Bringing back rows that were deleted in Keystone. K-ORC never looks again at an object that is Available."""

from collections.abc import Sequence

from ...api.resources import Manifest
from ...kube.digests import digest
from . import status
from .asking import Keystone
from .objects import KINDS
from .rows import namesakes, row_of, rows_behind_endpoints
from .unlatching import reopen

_NAMED_KINDS = ("Project", "Service", "User")
_SEEN_SECONDS = 60


def restore(keystone: Keystone, objects: Sequence[Manifest], may_adopt: Sequence[str]) -> str:
    """Takes available objects, and names the first whose row has gone. Empty if Keystone has them all.

    One kind at a time, so that a row is made again only after those that it refers to.
    """
    cluster = keystone.cluster
    if any(map(cluster.is_planned, objects)):
        return ""
    listed = rows_behind_endpoints(keystone, objects)
    doubted = [korc for korc in objects if (korc["kind"], status.row_id(korc)) not in listed]
    for kind in reversed(KINDS):
        gone = [korc for korc in doubted if korc["kind"] == kind and row_of(keystone, korc) is None]
        for korc in gone:
            if status.is_import(korc):
                reopen(cluster, korc, id=None)
            elif kind in _NAMED_KINDS and kind not in may_adopt and (taken := usurpation(keystone, korc)):
                return taken
            else:
                reopen(cluster, korc)
        if gone:
            return f"{_loss(gone[0])}; waiting for K-ORC to {'find' if status.is_import(gone[0]) else 'make'} it again"
    return ""


def restore_unless_just_seen(keystone: Keystone, objects: Sequence[Manifest], may_adopt: Sequence[str]) -> str:
    """A run of wake-ups, as in an install, asks about the same rows once. Every other pass asks."""
    run = keystone.cluster.run
    rows, now = digest(" ".join(map(status.row_id, objects)))[:16], round(run.clock.now().timestamp())
    seen = run.state.memo.pop(slot := f"rows of {run.step.name}", None)
    if not (keystone.cluster.is_mirrored and seen and seen[0] == rows and 0 <= now - seen[1] < _SEEN_SECONDS):
        if loss := restore(keystone, objects, may_adopt):
            return loss
        seen = [rows, now]
    if keystone.cluster.mirrored:
        run.state.memo[slot] = seen
    return ""


def usurpation(keystone: Keystone, korc: Manifest) -> str:
    """Says so if the managed object's name is now another row's, which K-ORC would adopt as soon as it looks."""
    ids = [row["id"] for row in namesakes(keystone, korc["kind"], korc["spec"]["resource"])]
    if not ids or status.row_id(korc) in ids or row_of(keystone, korc) is not None:
        return ""
    return f"{_loss(korc)}, and another {korc['kind'].lower()} now has its name; remove or adopt that one"


def _loss(korc: Manifest) -> str:
    return f"The row of {status.title(korc)} was deleted in Keystone"
