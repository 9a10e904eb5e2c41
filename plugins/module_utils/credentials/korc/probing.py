"""Finding out whether a row is already in Keystone. A managed object would adopt it without asking."""

from ...api.resources import Manifest
from ...engine.applying import ensure
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from ...kube.errors import StepError, Wait
from . import status
from .access import KORC_POLLING, Access
from .objects import imported, korc_kind
from .survey import survey

PROBING = "ProbingForCollision"


def question(kind: str, matching: Manifest) -> str:
    return f'Checking whether {kind} "{matching["name"]}" already exists in Keystone'


def probe(cluster: Cluster, access: Access, kind: str, name: str, matching: Manifest, labels: dict[str, str]) -> None:
    """Waits until K-ORC has searched for the row of the managed object `name`, and so could also create it.

    Only Keystone can say what is there: K-ORC finds nothing when its request fails, and never looks again at a match.
    """
    stored = ensure(cluster, imported(access, kind, f"{name}-probe", matching, labels), adopt=False)
    if cluster.is_planned(stored):
        cluster.delete(stored)
    elif not (status.matches_nothing(stored) or status.is_current(stored)):
        found = survey(cluster, access, [stored])
        if found.retry_error:
            raise StepError(found.retry_error, "TransportErrorRetryFailed")
        message = found.failure or f"{question(kind, matching)}: {found.pending}"
        raise Wait(found.failure_reason or PROBING, message, KORC_POLLING)


def drop_probe(cluster: Cluster, access: Access, kind: str, name: str) -> None:
    """Only once its answer is no longer needed, or a pass that is cut would have to ask again."""
    leftover = cluster.get(korc_kind(kind), f"{name}-probe", access.namespace)
    if leftover and owns(cluster, leftover):
        cluster.delete(leftover, is_harmless=True)
