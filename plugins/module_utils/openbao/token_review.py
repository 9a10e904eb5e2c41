"""How OpenBao asks the API server whether a service account's token is good."""

import base64
import hashlib
import ipaddress
import re
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..api.controlplane.paths import block_at
from ..api.resources import Manifest
from ..controlplane.openbao_access import new_object
from ..kube.client import MERGE_PATCH, Client
from ..kube.errors import StepError
from ..secrets.values import SECRET, values_of
from ..workstation.connection import Connection
from .changes import Change
from .login import http_url
from .objects import creation, live_twin, title
from .server import Refused, Server

IN_CLUSTER = "https://kubernetes.default.svc"
# On the reviewer's Secret, since OpenBao does not show which token it holds.
_GIVEN_TO = "smalt/given-to-mount"
_TOKEN_SECONDS = 30
_OPTION = "--kubernetes-address (smalt_kubernetes_address)"
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----(.*?)-----END CERTIFICATE-----", re.DOTALL)


def review_changes(
    server: Server, connection: Connection, servers: Mapping[str, str], address: str, ca_file: str, reviewer: Manifest
) -> Iterator[Change]:
    """`servers` has, for each auth mount, the address at which the cluster reaches OpenBao."""
    if address and not http_url(address):
        raise StepError("the Kubernetes address is not a URL such as https://api.example.com:6443")
    methods = server.read("sys/auth") or {}
    for mount, openbao in servers.items():
        path = f"auth/{mount}/config"
        stored = server.read(path)
        host = address.rstrip("/") or _api_server_seen_from(openbao, connection.client)
        if host == IN_CLUSTER:
            yield _by_own_pod(server, path, stored)
        else:
            accessor = methods.get(f"{mount}/", {}).get("accessor")
            settings = {"kubernetes_host": host, "kubernetes_ca_cert": _authority(connection.client, ca_file)}
            yield _by_reviewer(server, connection.client, mount, accessor, stored, settings, reviewer)


def _api_server_seen_from(openbao: str, client: Client) -> str:
    host = _host(openbao)
    if host.endswith(".svc") or ".svc." in host:
        return IN_CLUSTER
    own = client.credentials.server
    if client.credentials.in_cluster or (_is_loopback(_host(own)) and not _is_loopback(host)):
        raise StepError(
            f"OpenBao at {openbao} cannot reach the API server at {own}; say where it can with {_OPTION},"
            f" which is {IN_CLUSTER} if it runs in this cluster"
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
    mount: str,
    accessor: str | None,
    stored: Manifest | None,
    settings: Manifest,
    reviewer: Manifest,
) -> Change:
    path, objects = f"auth/{mount}/config", _reviewer_objects(mount, **reviewer)
    live = [live_twin(client, wanted) for wanted in objects]
    secret = objects[-1]

    def shown(config: Manifest, token: str) -> Manifest:
        authority = _fingerprints(config["kubernetes_ca_cert"])
        return {"kubernetes_host": config["kubernetes_host"], "kubernetes_ca_cert": authority, "token": token}

    def write() -> None:
        server.write(path, {**settings, "token_reviewer_jwt": _token(client, secret), "disable_local_ca_jwt": True})
        marks = {"annotations": {_GIVEN_TO: (server.read("sys/auth") or {})[f"{mount}/"]["accessor"]}}
        where = secret["metadata"]["namespace"], secret["metadata"]["name"]
        client.call("PATCH", SECRET, *where, body={"metadata": marks}, content_type=MERGE_PATCH)

    ours = f"that of {title(secret)}"
    given = accessor is not None and block_at(live[-1], "metadata.annotations").get(_GIVEN_TO) == accessor
    return Change(
        f"token review {path}",
        stored and shown(stored, ours if given and stored.get("token_reviewer_jwt_set", True) else "another, or none"),
        shown(settings, ours),
        write,
        {path: ["update"]},
        prerequisites=[creation(client, wanted) for wanted, found in zip(objects, live, strict=True) if not found],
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


def _token(client: Client, secret: Manifest) -> str:
    deadline = time.monotonic() + _TOKEN_SECONDS
    while not (token := values_of(live_twin(client, secret)).get("token")):
        if time.monotonic() > deadline:
            raise StepError(f"the cluster put no token in {title(secret)}; check its controller manager, and run again")
        time.sleep(0.1)
    return token.decode()


def _authority(client: Client, ca_file: str) -> str:
    trusted = client.credentials.tls
    if ca_file:
        trusted = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            trusted.load_verify_locations(Path(ca_file))
        except OSError:
            raise StepError(f"{ca_file} is not a readable PEM file; name the API server's CA certificate") from None
    if certificates := trusted.get_ca_certs(binary_form=True):
        return "".join(map(ssl.DER_cert_to_PEM_cert, certificates))
    raise StepError(
        f"{ca_file or 'the kubeconfig'} has no CA certificate by which OpenBao could know the API server;"
        " name one with --kubernetes-ca (smalt_kubernetes_ca)"
    )


def _fingerprints(pem: str) -> list[str]:
    return sorted(f"sha256:{hashlib.sha256(base64.b64decode(body)).hexdigest()}" for body in _PEM.findall(pem))
