"""Delivering a ControlPlane's message bus into the namespace and cluster of a service."""

from ...api.resources import Manifest, resource
from ...credentials.transport_url import TRANSPORT_URL_KEY, resolve_transport
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.overlay import UNKNOWN_VALUE
from ...engine.run import Pass
from ...kube.errors import Wait
from ...kube.intervals import SECRET_POLLING

_CA_KEY = "ca.crt"


def deliver_bus(run: Pass, cluster: Cluster, namespace: str, name: str, messaging: Manifest) -> None:
    """Nothing is written until the URL and the CA are both at hand."""
    if not messaging:
        raise Wait("WaitingForMessagingCredentials", "spec.infrastructure.messaging is not set", SECRET_POLLING)
    url, url_sources = _transport_url(run, messaging)
    secrets = [(name, {TRANSPORT_URL_KEY: url}, url_sources)]
    if "tls" in messaging:
        bundle, source = _ca_bundle(run, messaging["tls"]["caBundleSecretRef"])
        secrets.append((f"{name}-ca", {_CA_KEY: bundle}, [source]))
    for secret, values, sources in secrets:
        write_secret(cluster, secret, values, namespace=namespace, keep_other_keys=True, sources=sources)


def _transport_url(run: Pass, messaging: Manifest) -> tuple[bytes, list[Manifest]]:
    try:
        transport = resolve_transport(run.management, messaging, run.namespace)
    except Wait:
        if _broker_is_planned(run, messaging):
            return UNKNOWN_VALUE, []
        raise
    return transport.url, [transport.source]


def _broker_is_planned(run: Pass, messaging: Manifest) -> bool:
    if not run.check_mode or "clusterRef" not in messaging:
        return False
    broker = run.management.get(resource("RabbitmqCluster"), messaging["clusterRef"]["name"])
    return broker is not None and run.management.is_planned(broker)


def _ca_bundle(run: Pass, reference: Manifest) -> tuple[bytes, Manifest]:
    name, key = reference["name"], reference.get("key") or _CA_KEY
    source = run.management.get(SECRET, name)
    bundle = values_of(source).get(key)
    if source is None or not bundle:
        problem = f'carries no data under key "{key}"' if source else "not found"
        message = f"Messaging CA bundle Secret {run.namespace}/{name} {problem}"
        raise Wait("WaitingForMessagingCABundle", message, SECRET_POLLING)
    return bundle, source
