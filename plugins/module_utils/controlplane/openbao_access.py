"""The objects through which External Secrets logs in to OpenBao and fetches a plane's credentials."""

from collections.abc import Sequence
from typing import Any

from ..api.resources import Manifest, resource
from ..kube.digests import shortened
from .layout import TENANT_STORE, DBCredential

_DEFAULT_SERVER = "https://openbao.shared-services.svc:8200"
_DEFAULT_AUTH_MOUNT = "kubernetes/management"
_TENANT_ACCOUNT = "eso-tenant-auth"
_TENANT_CERTIFICATE = "eso-tenant-client-tls"
_LONGEST_COMMON_NAME = 64
ISSUER = {"name": "openbao-ca-issuer", "kind": "ClusterIssuer"}


def new_object(kind: str, namespace: str, name: str, **fields: Any) -> Manifest:
    known = resource(kind)
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": known.api_version, "kind": known.kind, "metadata": metadata, **fields}


def tenant_store_objects(namespace: str, connection: Manifest) -> list[Manifest]:
    """In the order of creation. `connection` has the `server` and `auth_mount` of the source store, if it has them."""
    vault = _vault_provider(connection, "eso-tenant", _TENANT_ACCOUNT, _TENANT_CERTIFICATE)
    return [
        new_object("ServiceAccount", namespace, _TENANT_ACCOUNT),
        _client_certificate(namespace, _TENANT_CERTIFICATE),
        new_object("SecretStore", namespace, TENANT_STORE, spec={"provider": {"vault": {**vault, "path": "kv-v2"}}}),
    ]


def auth_mount(connection: Manifest) -> str:
    return str(connection.get("auth_mount") or _DEFAULT_AUTH_MOUNT)


def db_credential_objects(credential: DBCredential, store: Manifest, connection: Manifest) -> list[Manifest]:
    """In the order of creation, which ends with the ExternalSecret."""
    namespace, name = credential.namespace, credential.secret
    if not credential.dynamic:
        external = kv_external_secret(namespace, name, store, credential.static_path, ("username", "password"))
        # External Secrets hands its labels on, and mariadb-operator notices a new password only in a Secret with this.
        external["metadata"]["labels"] = {"k8s.mariadb.com/watch": ""}
        return [external]
    provider = _vault_provider(connection, credential.role, credential.account, credential.certificate)
    generator = new_object(
        "VaultDynamicSecret",
        namespace,
        name,
        spec={"path": credential.engine_path, "method": "GET", "provider": provider},
    )
    source = {"generatorRef": {"apiVersion": generator["apiVersion"], "kind": generator["kind"], "name": name}}
    return [
        new_object("ServiceAccount", namespace, credential.account),
        _client_certificate(namespace, credential.certificate),
        generator,
        _external_secret(namespace, name, refreshInterval="24h0m0s", dataFrom=[{"sourceRef": source}]),
    ]


def db_login_issuers(credential: DBCredential) -> list[dict[str, str]]:
    """What keeps issuing database logins, in the order of deletion and as the delete module takes it."""
    names = {
        "VaultDynamicSecret": credential.secret,
        "Certificate": credential.certificate,
        "ServiceAccount": credential.account,
    }
    return [{"kind": kind, "name": name} for kind, name in names.items()]


def kv_external_secret(namespace: str, name: str, store: Manifest, path: str, keys: Sequence[str]) -> Manifest:
    """An ExternalSecret that fetches each key from the property of the same name."""
    data = [{"secretKey": key, "remoteRef": {"key": path, "property": key}} for key in keys]
    return _external_secret(namespace, name, refreshInterval="1h0m0s", secretStoreRef=store, data=data)


def _external_secret(namespace: str, name: str, **spec: Any) -> Manifest:
    target = {"name": name, "creationPolicy": "Owner"}
    return new_object("ExternalSecret", namespace, name, spec={**spec, "target": target})


def _client_certificate(namespace: str, name: str) -> Manifest:
    spec = {
        "secretName": name,
        "commonName": shortened(f"{name}.{namespace}.svc", _LONGEST_COMMON_NAME),
        "duration": "8760h",
        "renewBefore": "720h",
        "usages": ["client auth"],
        "issuerRef": dict(ISSUER),
    }
    return new_object("Certificate", namespace, name, spec=spec)


def _vault_provider(connection: Manifest, role: str, account: str, certificate: str) -> Manifest:
    login = {
        "mountPath": auth_mount(connection),
        "role": role,
        "serviceAccountRef": {"name": account},
    }
    return {
        "server": connection.get("server") or _DEFAULT_SERVER,
        "version": "v2",
        "auth": {"kubernetes": login},
        "tls": {"certSecretRef": {"name": certificate}, "keySecretRef": {"name": certificate}},
        "caProvider": {"type": "Secret", "name": certificate, "key": "ca.crt"},
    }
