"""How OpenBao asks the API server whether a service account's token is good."""

import base64
import hashlib
import ipaddress
import re
import ssl
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..api.controlplane.paths import block_at, value_at
from ..api.resources import Manifest
from ..controlplane.openbao_access import new_object
from ..credentials.values import SECRET, values_of
from ..kube.client import MERGE_PATCH, Client
from ..kube.errors import StepError
from .changes import Change
from .clusters import Clusters
from .login import http_url
from .mounts import accessors
from .objects import creation, live_twin, title
from .server import Refused, Server

IN_CLUSTER = "https://kubernetes.default.svc"
# On the reviewer's Secret, since OpenBao does not show which token it holds.
_GIVEN_TO = "smalt/given-to-mount"
_TOKEN_SECONDS = 30
_OPTION = "--kubernetes-address (smalt_kubernetes_address)"
_CA_OPTION = "--kubernetes-ca (smalt_kubernetes_ca)"
_CONTEXT_OPTION = "--target-context (smalt_target_context)"
_FOR_CLUSTER = re.compile(r"([a-z0-9][a-z0-9.-]*)=(.+)")
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----(.*?)-----END CERTIFICATE-----", re.DOTALL)


@dataclass(frozen=True)
class Choices:
    """By cluster, where the management cluster is the empty name."""

    addresses: Mapping[str, str]
    ca_files: Mapping[str, str]
    contexts: Mapping[str, str]

    @classmethod
    def of(
        cls, targets: Sequence[Manifest], addresses: Sequence[str], ca_files: Sequence[str], contexts: Sequence[str]
    ) -> "Choices":
        """From `[CLUSTER=]VALUE`."""
        names = {target["cluster"] for target in targets}
        given = ((_OPTION, addresses), (_CA_OPTION, ca_files), (_CONTEXT_OPTION, contexts))
        choices = cls(*(_by_cluster(option, values, names) for option, values in given))
        if not all(map(http_url, choices.addresses.values())):
            raise StepError("the Kubernetes address is not a URL such as https://api.example.com:6443")
        if "" in choices.contexts:
            raise StepError(f"{_CONTEXT_OPTION} takes CLUSTER=CONTEXT")
        return choices


def _by_cluster(option: str, given: Sequence[str], clusters: Collection[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in filter(None, given):
        parts = _FOR_CLUSTER.fullmatch(text)
        cluster, value = parts.groups() if parts else ("", text)
        if cluster and cluster not in clusters:
            raise StepError(f"{option} names the cluster {cluster}, from which no service logs in")
        if found.setdefault(cluster, value) != value:
            raise StepError(f"{option} gives two values for one cluster; write CLUSTER= before a target cluster's")
    return found


def review_changes(
    server: Server,
    clusters: Clusters,
    servers: Mapping[str, str],
    targets: Sequence[Manifest],
    choices: Choices,
    reviewer: Manifest,
) -> Iterator[Change]:
    """`servers` has, for each of the management cluster's auth mounts, the address at which it reaches OpenBao."""
    known = accessors(server)
    at_home = [{"mount": mount, "server": openbao, "cluster": ""} for mount, openbao in servers.items()]
    for entry in (*at_home, *targets):
        mount, cluster = entry["mount"], entry["cluster"]
        client, path = clusters.connection.client, f"auth/{mount}/config"
        if cluster:
            client = clusters.client(cluster, entry["plane"])
        stored = server.read(path)
        host = choices.addresses.get(cluster, "").rstrip("/") or _api_server_seen_from(entry["server"], client, cluster)
        if host == IN_CLUSTER:
            yield _by_own_pod(server, path, stored)
            continue
        authority = _authority(client, choices.ca_files.get(cluster, ""), cluster)
        settings = {"kubernetes_host": host, "kubernetes_ca_cert": authority}
        if cluster:
            client = _administrator(clusters, entry, choices.contexts.get(cluster, ""), reviewer["namespace"])
        yield _by_reviewer(server, client, cluster, mount, known.get(mount), stored, settings, reviewer)


def _administrator(clusters: Clusters, target: Manifest, context: str, namespace: str) -> Client:
    """Who creates the reviewer on a target cluster: the named context's user, or else the registration's."""
    cluster, registration = target["cluster"], clusters.registration(target["cluster"], target["plane"])
    if not context:
        if registration.namespaces and namespace not in registration.namespaces:
            raise StepError(
                f"the registration of the cluster {cluster} leaves out the namespace {namespace}, where OpenBao's"
                f" token reviewer goes; {_remedy(cluster)}"
            )
        return registration.client()
    client = Client.from_kubeconfig(clusters.connection.kubeconfig, context)
    # One cluster can have several addresses, but only it has this very object.
    seen = [live_twin(one, target["store"], cluster) for one in (client, registration.client())]
    if len({value_at(store, "metadata.uid") for store in seen}) > 1:
        raise StepError(
            f"the context {context} does not lead to the cluster that is registered as {cluster}; name another"
        )
    return client


def _remedy(cluster: str) -> str:
    if not cluster:
        return "use a kubeconfig that may"
    return f"name an administrator's context for that cluster with {_CONTEXT_OPTION}, as {cluster}=CONTEXT"


def _api_server_seen_from(openbao: str, client: Client, cluster: str) -> str:
    """On a target, a Service's name may only lead on to an OpenBao elsewhere, whose pod has another cluster's token."""
    host, credentials = _host(openbao), client.credentials
    if not cluster and (host.endswith(".svc") or ".svc." in host):
        return IN_CLUSTER
    own = credentials.server
    if credentials.in_cluster or (_is_loopback(_host(own)) and not _is_loopback(host)):
        hint = f"as {cluster}=URL" if cluster else f"which is {IN_CLUSTER} if it runs in this cluster"
        raise StepError(
            f"OpenBao at {openbao} cannot reach the API server at {own}; say where it can with {_OPTION}, {hint}"
        )
    if credentials.tls_server_name not in (None, "", _host(own)):
        raise StepError(
            f"OpenBao cannot know the API server at {own} by the name {credentials.tls_server_name}; give an address"
            f" that its certificate has with {_OPTION}" + (cluster and f", as {cluster}=URL")
        )
    return own


def _host(address: str) -> str:
    url = http_url(address)
    return str(url.host).strip("[]") if url else ""


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _by_own_pod(server: Server, path: str, stored: Manifest | None) -> Change:
    """With nothing but the host, OpenBao uses its pod's token and CA, and follows their renewal."""
    wanted = {"kubernetes_host": IN_CLUSTER}
    before = stored and {"kubernetes_host": stored["kubernetes_host"].rstrip("/").removesuffix(":443")}

    def write() -> None:
        try:
            server.write(path, wanted)
        except Refused as error:
            if "serviceaccount/ca.crt" not in str(error):
                raise
            raise StepError(f"OpenBao runs in no pod; say where it reaches the API server with {_OPTION}") from None

    return Change(f"token review {path}", before, wanted, write, {path: ["update"]})


def _by_reviewer(
    server: Server,
    client: Client,
    cluster: str,
    mount: str,
    accessor: str | None,
    stored: Manifest | None,
    settings: Manifest,
    reviewer: Manifest,
) -> Change:
    path, objects = f"auth/{mount}/config", _reviewer_objects(mount, **reviewer)
    try:
        live = [live_twin(client, wanted, cluster) for wanted in objects]
    except StepError as error:
        raise StepError(f"{error}; {_remedy(cluster)}") from None
    secret = objects[-1]

    def shown(config: Manifest, token: str) -> Manifest:
        authority = _fingerprints(config["kubernetes_ca_cert"])
        return {"kubernetes_host": config["kubernetes_host"], "kubernetes_ca_cert": authority, "token": token}

    def write() -> None:
        token = _token(client, secret, cluster)
        server.write(path, {**settings, "token_reviewer_jwt": token, "disable_local_ca_jwt": True})
        marks = {"annotations": {_GIVEN_TO: accessors(server)[mount]}}
        where = secret["metadata"]["namespace"], secret["metadata"]["name"]
        client.call("PATCH", SECRET, *where, body={"metadata": marks}, content_type=MERGE_PATCH)

    ours = f"that of {title(secret, cluster)}"
    missing = [wanted for wanted, found in zip(objects, live, strict=True) if not found]
    given = accessor is not None and block_at(live[-1], "metadata.annotations").get(_GIVEN_TO) == accessor
    return Change(
        f"token review {path}",
        stored and shown(stored, ours if given and stored.get("token_reviewer_jwt_set", True) else "another, or none"),
        shown(settings, ours),
        write,
        {path: ["update"]},
        prerequisites=[creation(client, wanted, cluster, _remedy(cluster)) for wanted in missing],
    )


def _reviewer_objects(mount: str, namespace: str, name: str, cluster_role: str) -> list[Manifest]:
    """A token in a Secret does not expire. A requested one would, and every login would stop with it."""
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": cluster_role}
    subjects = [{"kind": "ServiceAccount", "namespace": namespace, "name": name}]
    binding = new_object("ClusterRoleBinding", "", name, roleRef=role, subjects=subjects)
    del binding["metadata"]["namespace"]
    slug = re.sub("[^a-z0-9]+", "-", mount.lower()).strip("-")
    secret = new_object("Secret", namespace, f"{name}-{slug}", type="kubernetes.io/service-account-token")
    secret["metadata"]["annotations"] = {"kubernetes.io/service-account.name": name}
    return [new_object("ServiceAccount", namespace, name), binding, secret]


def _token(client: Client, secret: Manifest, cluster: str) -> str:
    deadline = time.monotonic() + _TOKEN_SECONDS
    while not (token := values_of(live_twin(client, secret, cluster)).get("token")):
        if time.monotonic() > deadline:
            subject = title(secret, cluster)
            raise StepError(f"the cluster put no token in {subject}; check its controller manager, and run again")
        time.sleep(0.1)
    return token.decode()


def _authority(client: Client, ca_file: str, cluster: str) -> str:
    trusted = client.credentials.tls
    if ca_file:
        trusted = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            trusted.load_verify_locations(Path(ca_file))
        except OSError:
            raise StepError(f"{ca_file} is not a readable PEM file; name the API server's CA certificate") from None
    if certificates := trusted.get_ca_certs(binary_form=True):
        return "".join(map(ssl.DER_cert_to_PEM_cert, certificates))
    source = ca_file or (f"the registration of the cluster {cluster}" if cluster else "the kubeconfig")
    raise StepError(
        f"{source} has no CA certificate by which OpenBao could know the API server;"
        f" name one with {_CA_OPTION}" + (cluster and f", as {cluster}=FILE")
    )


def _fingerprints(pem: str) -> list[str]:
    return sorted(f"sha256:{hashlib.sha256(base64.b64decode(body)).hexdigest()}" for body in _PEM.findall(pem))
