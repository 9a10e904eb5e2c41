"""Waiting for a secret store, and for the credentials that it delivers."""

from collections.abc import Sequence

from ..api.neighbours import BOOTSTRAP, example_for
from ..api.resources import resource
from ..engine.cluster import Cluster
from ..kube.conditions import has_condition
from ..kube.errors import NamespaceNotAllowed, Wait, failing_as
from ..kube.intervals import SECRET_POLLING
from .values import SECRET, values_of

_EXTERNAL_SECRET = resource("ExternalSecret")


def require_store(cluster: Cluster, kind: str, name: str, namespace: str | None, requeue: float) -> None:
    if kind == "ClusterSecretStore" and cluster.run.settings.watch_namespace:
        raise Wait(
            "ClusterSecretStoreUnsupported",
            f'ClusterSecretStore "{name}" cannot be read by a namespace-scoped operator;'
            f' set spec.secretStoreRef to a SecretStore in namespace "{cluster.run.namespace}"',
            requeue,
        )
    with failing_as("SecretStoreNotReady", only=NamespaceNotAllowed):
        store = cluster.get(resource(kind), name, namespace)
    if not has_condition(store):
        message = f'{kind} "{name}" is not ready; upstream secret backend unreachable'
        raise Wait("SecretStoreNotReady", message + _store_remedy(kind, name, exists=store is not None), requeue)


def _store_remedy(kind: str, name: str, exists: bool) -> str:
    example = example_for(kind, name)
    if not exists:
        creating = f"create it with {example}" if example else "create it"
        return f" (it does not exist; {creating}, or name another in spec.secretStoreRef)"
    return f" (if OpenBao is up and unsealed, {BOOTSTRAP} creates the store's role)" if example else ""


def require_secret(cluster: Cluster, name: str, keys: Sequence[str], noun: str, reason: str) -> dict[str, bytes]:
    """The Secret's values. Without them, the ExternalSecret of the same name tells whose turn it is."""
    # Every pass would fail alike on a namespace that is not allowed, so that error goes on the condition.
    with failing_as(reason, only=NamespaceNotAllowed):
        values = values_of(cluster.get(SECRET, name))
    missing = [key for key in keys if key not in values]
    if not missing:
        return values
    where = f"{cluster.run.namespace}/{name}"
    detail = f"Secret {where} lacks {', '.join(missing)}" if values else f"Secret {where}"
    subject = noun[:1].upper() + noun[1:]
    external = cluster.get(_EXTERNAL_SECRET, name)
    if external is None:
        message = f"{subject} ExternalSecret {where} not found yet" + (f" ({detail})" if values else "")
    elif not has_condition(external):
        message = f"Waiting for ESO to sync {noun} from OpenBao ({detail})"
    else:
        message = f"{subject} Secret exists but is missing expected keys ({detail})"
    raise Wait(reason, message, SECRET_POLLING)
