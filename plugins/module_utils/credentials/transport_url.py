"""The `rabbit://` URL of the message bus, derived into a Secret."""

import re
from dataclasses import dataclass, field

import jmespath

from ..api.ports import port_number
from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster
from ..engine.overlay import UNKNOWN_VALUE
from ..kube.errors import StepError, Wait
from ..kube.intervals import SECRET_POLLING
from .database_url import url_host
from .keyed_digests import keyed_digest
from .values import SECRET, user_info, values_of, write_secret

TRANSPORT_URL_KEY = "transport_url"
_DEFAULT_PORT = 5672
_RABBITMQ = resource("RabbitmqCluster")
_DEFAULT_USER_SECRET = jmespath.compile("status.defaultUser.secretReference")


@dataclass(frozen=True)
class Transport:
    url: bytes = field(repr=False)
    source: Manifest = field(repr=False)

    @property
    def ports(self) -> list[int]:
        """The port of each broker that the URL lists."""
        brokers = re.split(rb"[/?]", self.url.partition(b"://")[2].strip())[0].split(b",")
        named = (re.search(rb":(\d+)$", broker.rpartition(b"@")[2]) for broker in brokers)
        return list(dict.fromkeys((port and port_number(port[1].decode())) or _DEFAULT_PORT for port in named))


def resolve_transport(cluster: Cluster, messaging: Manifest, namespace: str) -> Transport:
    if "clusterRef" in messaging:
        return _from_rabbitmq(cluster, messaging["clusterRef"]["name"], namespace)
    name, key = messaging["secretRef"]["name"], messaging["secretRef"].get("key") or TRANSPORT_URL_KEY
    source = cluster.get(SECRET, name, namespace)
    if source is None:
        raise _waiting(f"Messaging Secret {namespace}/{name} not found")
    url = values_of(source).get(key)
    if not url:
        raise _waiting(f'Messaging Secret {namespace}/{name} carries no transport URL under key "{key}"')
    if not url.lower().startswith(b"rabbit://") and url != UNKNOWN_VALUE:
        raise StepError(f'the transport URL in Secret {namespace}/{name} (key "{key}") must start with rabbit://')
    return Transport(url, source)


def derive_transport_secret(cluster: Cluster, name: str, messaging: Manifest) -> tuple[str, list[int]]:
    """Returns the URL's digest and the brokers' ports."""
    transport = resolve_transport(cluster, messaging, cluster.run.namespace)
    write_secret(cluster, name, {TRANSPORT_URL_KEY: transport.url}, sources=[transport.source])
    return keyed_digest(cluster, transport.url), transport.ports


def _from_rabbitmq(cluster: Cluster, name: str, namespace: str) -> Transport:
    rabbitmq = cluster.get(_RABBITMQ, name, namespace)
    if rabbitmq is None:
        raise _waiting(f"RabbitmqCluster {namespace}/{name} not found")
    reference = _DEFAULT_USER_SECRET.search(rabbitmq) or {}
    if not reference.get("name"):
        raise _waiting(f"RabbitmqCluster {namespace}/{name} has published no default-user Secret yet")
    source_namespace = reference.get("namespace") or namespace
    subject = f"RabbitMQ default-user Secret {source_namespace}/{reference['name']}"
    source = cluster.get(SECRET, reference["name"], source_namespace)
    if source is None:
        raise _waiting(f"{subject} not found")
    values = values_of(source)
    for key in ("username", "password", "host", "port"):
        if not values.get(key):
            raise _waiting(f'{subject} missing key "{key}"')
    if values["port"] == UNKNOWN_VALUE:
        return Transport(UNKNOWN_VALUE, source)
    port = port_number(values["port"].decode(errors="replace"))
    if port is None:
        raise StepError(f"{subject} has a port that is not a number")
    # oslo.messaging splits the URL into brokers at every comma.
    user = user_info(values["username"], values["password"], also_escape=",")
    host = url_host(values["host"].decode(errors="replace"))
    return Transport(f"rabbit://{user}@{host}:{port}/".encode(), source)


def _waiting(message: str) -> Wait:
    return Wait("WaitingForMessagingCredentials", message, SECRET_POLLING)
