"""Finding out whether a row is already in Keystone. A managed object would adopt it without asking."""

from collections.abc import Callable

from ...api.resources import Manifest
from ...engine.applying import ensure
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from ...kube.errors import StepError, Wait
from . import status
from .access import KORC_POLLING, Access
from .asking import Keystone, Unanswered
from .objects import imported, korc_kind
from .rows import namesakes
from .survey import survey


def is_taken(
    cluster: Cluster,
    access: Access,
    kind: str,
    name: str,
    matching: Manifest,
    labels: dict[str, str] | None,
    adopt: bool,
    veto: Callable[[], None] | None = None,
) -> bool:
    """Whether the managed object `name` would take over somebody's row. Waits until that is certain.

    `veto` may raise a wait when the name is free. The probe then stays, since making it anew would wake the next pass.
    """
    probe_name = f"{name}-probe"
    if adopt or cluster.get(korc_kind(kind), name, access.namespace):
        leftover = cluster.get(korc_kind(kind), probe_name, access.namespace)
        if leftover and owns(cluster, leftover):
            cluster.delete(leftover)
        return False
    probe = ensure(cluster, imported(access, kind, probe_name, matching, labels), adopt=False)
    question = f'Checking whether {kind} "{matching["name"]}" already exists in Keystone'
    if status.matches_nothing(probe) or cluster.is_planned(probe):
        # K-ORC says the same when its request has failed.
        try:
            if namesakes(Keystone(cluster, access), kind, matching):
                return True
        except Unanswered as failure:
            if not cluster.run.check_mode:
                raise Wait("ProbingForCollision", f"{question}: {failure}", KORC_POLLING) from None
        if veto:
            veto()
        cluster.delete(probe)
        return False
    if status.is_current(probe):
        return True
    found = survey(cluster, access, [probe])
    if found.retry_error:
        raise StepError(found.retry_error, "TransportErrorRetryFailed")
    message = found.failure or f"{question}: {found.pending}"
    raise Wait(found.failure_reason or "ProbingForCollision", message, KORC_POLLING)
