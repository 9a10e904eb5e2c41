"""What the planes in a file will ask of OpenBao, read off the objects that their roles render."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..api.controlplane.defaulting import default
from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.sizing.layers import resolve
from ..api.resources import Manifest
from ..controlplane.layout import DBCredential, Layout, Service, layout
from ..controlplane.openbao_access import db_credential_objects, new_object, tenant_store_objects
from ..controlplane.projection import shared_spec
from ..controlplane.tenant_stores import store_places
from ..kube.errors import StepError
from ..workstation import inputs
from .clusters import Clusters
from .objects import live_twin, title

SHARED_STORE = "openbao-cluster-store"
SHARED_ROLE = "eso-cluster-store"
_SHARED_ACCOUNT = {"namespace": "external-secrets", "name": "external-secrets"}
# The policy over one namespace's paths, for a store that serves several namespaces with one login.
NAMESPACE_POLICY = "eso-namespace-"
_MOUNT = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*", re.ASCII)


@dataclass
class Needs:
    """Plain data without secrets. The module `bootstrap_needs` documents the entries."""

    planes: list[str] = field(default_factory=list)
    services: list[str] = field(default_factory=list)
    kv_mounts: list[Manifest] = field(default_factory=list)
    database_mounts: list[Manifest] = field(default_factory=list)
    auth_mounts: list[Manifest] = field(default_factory=list)
    servers: dict[str, str] = field(default_factory=dict)
    store_policies: list[Manifest] = field(default_factory=list)
    store_roles: list[Manifest] = field(default_factory=list)
    database_policies: list[Manifest] = field(default_factory=list)
    database_roles: list[Manifest] = field(default_factory=list)
    databases: list[Manifest] = field(default_factory=list)
    admin_passwords: list[Manifest] = field(default_factory=list)
    static_logins: list[Manifest] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def needs_of(clusters: Clusters) -> Needs:
    planes = [one.manifest for one in clusters.objects if one.is_smalts and one.ref.kind == "ControlPlane"]
    if not planes:
        raise StepError("the files hold no ControlPlane; name the file that you will give to `smalt apply`")
    needs = Needs(warnings=inputs.judge(clusters.connection, clusters.objects))
    shared = _store(clusters, new_object("ClusterSecretStore", "", SHARED_STORE))
    chosen = [_Plane(needs, clusters, default(manifest), shared).add() for manifest in planes]
    if shared:
        _add_shared_role(needs, shared, [policy for policies in chosen for policy in policies])
    elif not all(layout(manifest).store_overridden for manifest in planes):
        _add_shared_role(needs, None, [])
        assumed = _tenant_vault(None)
        needs.warnings.append(
            f"ClusterSecretStore {SHARED_STORE} is neither in the files nor in the cluster, so this prepares for one"
            f" that logs in at {assumed['server']}, on auth/{_auth_mount(assumed)}"
        )
    return needs


def _add(entries: list[Any], entry: Any) -> None:
    if entry not in entries:
        entries.append(entry)


def _store(clusters: Clusters, like: Manifest) -> Manifest | None:
    store = clusters.in_files(like) or live_twin(clusters.connection.client, like)
    vault = _vault(store)
    for path in ("path", "auth.kubernetes.mountPath"):
        if (mount := value_at(vault, path)) and not (isinstance(mount, str) and _MOUNT.fullmatch(mount.strip("/"))):
            raise StepError(f"spec.provider.vault.{path} of {title(like)} is not a mount's path; correct it")
    return store


def _vault(store: Manifest | None) -> Manifest:
    return block_at(store, "spec.provider.vault")


def _connection(store: Manifest | None) -> Manifest:
    """What the role controlplane_eso_tenant_store reads."""
    vault = _vault(store)
    return {"server": vault.get("server"), "auth_mount": value_at(vault, "auth.kubernetes.mountPath")}


def _tenant_vault(store: Manifest | None) -> Manifest:
    return _vault(tenant_store_objects("", _connection(store))[-1])


def _auth_mount(vault: Manifest) -> str:
    return str(value_at(vault, "auth.kubernetes.mountPath") or "").strip("/")


def _add_auth_mount(needs: Needs, vault: Manifest) -> str:
    mount = _auth_mount(vault)
    _add(needs.auth_mounts, {"path": mount})
    needs.servers.setdefault(mount, str(vault["server"]))
    return mount


def _role(needs: Needs, vault: Manifest) -> tuple[Manifest, Manifest]:
    """The role that a provider block logs in with, and the name and mount of its policy."""
    login, mount = vault["auth"]["kubernetes"], _add_auth_mount(needs, vault)
    # A policy knows its callers by the accessor of one mount, so each mount has its own.
    suffix = "" if mount == _auth_mount(_tenant_vault(None)) else "." + mount.lower().replace("/", ".")
    policy = {"name": login["role"] + suffix, "auth_mount": mount}
    account = login["serviceAccountRef"]["name"]
    return {"auth_mount": mount, "name": login["role"], "account": account, "policies": [policy["name"]]}, policy


def _add_shared_role(needs: Needs, store: Manifest | None, policies: list[str]) -> None:
    """A shared store that logs in another way is the site's own."""
    login = block_at(_vault(store), "auth.kubernetes")
    account = block_at(login, "serviceAccountRef") or _SHARED_ACCOUNT
    if store is None or (login.get("role") == SHARED_ROLE and account.get("namespace") and account.get("name")):
        role = {"auth_mount": _add_auth_mount(needs, _tenant_vault(store)), "name": SHARED_ROLE}
        role |= {"account": account["name"], "account_namespace": account["namespace"], "shares": NAMESPACE_POLICY}
        needs.store_roles.append({**role, "policies": sorted(set(policies))})


class _Plane:
    def __init__(self, needs: Needs, clusters: Clusters, manifest: Manifest, shared: Manifest | None) -> None:
        self._needs, self._clusters, self._manifest, self._shared = needs, clusters, manifest, shared
        self._layout: Layout = layout(manifest)
        self._ref = {"namespace": self._layout.namespace, "name": self._layout.name}
        self._source = self._chosen_store() if self._layout.store_overridden else shared

    def add(self) -> list[str]:
        """Returns the policies that the shared store needs for this plane."""
        needs, plane = self._needs, self._layout
        needs.planes.append(f"{plane.namespace}/{plane.name}")
        needs.services = [name for name, service in plane.services.items() if service.db_credentials]
        tenant = _tenant_vault(self._source)
        vault = _vault(self._source) if plane.store_overridden else tenant
        kv_mount = str(vault["path"]).strip("/").removesuffix("/data")
        _add(needs.kv_mounts, {"path": kv_mount})
        if plane.admin_password.projected:
            admin = plane.admin_password
            delivered = {"cluster": admin.cluster, "namespace": admin.namespace, "name": admin.name}
            entry = {"kv_mount": kv_mount, "path": admin.path, "plane": self._ref, "delivered_as": delivered}
            needs.admin_passwords.append(entry)
        for service, credential in self._credentials():
            if credential.dynamic:
                self._add_dynamic(service, credential)
            else:
                # The service's operator names the user after its own resource.
                fields = {"username": credential.secret.removesuffix("-db-credentials")}
                needs.static_logins.append({"kv_mount": kv_mount, "path": credential.static_path, "fields": fields})
        for cluster in sorted({service.cluster for service in plane.services.values()} - {""}):
            _add(
                needs.warnings,
                f"the cluster {cluster} logs in at auth/{_auth_mount(tenant)} too, so its tokens must pass this"
                " cluster's token review; see docs/bootstrap.md",
            )
        if _identity(vault, kv_mount) != _identity(tenant, tenant["path"]):
            return self._add_namespace_policies(vault, kv_mount)
        role, policy = _role(needs, tenant)
        _add(needs.store_roles, role)
        _add(needs.store_policies, {**policy, "mount": kv_mount})
        return []

    def _chosen_store(self) -> Manifest:
        kind, name = self._layout.store["kind"], self._layout.store["name"]
        like = new_object(kind, self._layout.namespace if kind == "SecretStore" else "", name)
        subject = f"{title(like)}, which ControlPlane {self._layout.namespace}/{self._layout.name} names,"
        store = _store(self._clusters, like)
        if store is None:
            raise StepError(f"{subject} does not exist; create it, or add it to the file")
        if not _vault(store).get("path") or _vault(store).get("version", "v2") != "v2":
            raise StepError(f"{subject} must have a vault provider with a path and version v2; correct it")
        return store

    def _credentials(self) -> Iterator[tuple[Service, DBCredential]]:
        """Keystone's is fetched even when Keystone is not declared."""
        for service in self._layout.services.values():
            if (
                service.managed_database
                and not self._layout.external
                and (service.declared or service.name == "keystone")
            ):
                yield from ((service, credential) for credential in service.db_credentials)

    def _add_dynamic(self, service: Service, credential: DBCredential) -> None:
        needs = self._needs
        rendered = db_credential_objects(credential, self._layout.store, _connection(self._source))
        generator = next(one["spec"] for one in rendered if one["kind"] == "VaultDynamicSecret")
        mount, _, name = generator["path"].rpartition("/creds/")
        role, policy = _role(needs, generator["provider"])
        _add(needs.database_mounts, {"path": mount})
        _add(needs.database_roles, role)
        _add(
            needs.database_policies, {**policy, "mount": mount, "login": name.removesuffix(f"-{credential.namespace}")}
        )
        self._database(service)["logins"].append(
            {"mount": mount, "name": name, "schemas": self._schemas(service, credential)}
        )

    def _database(self, service: Service) -> Manifest:
        managed = any(own.managed for own in self._layout.namespaces if own.namespace == service.namespace)
        wanted: Manifest = {"plane": self._ref, "cluster": service.cluster, "namespace": service.namespace}
        wanted |= {"managed_namespace": managed, "name": service.database["clusterRef"]["name"]}
        for known in self._needs.databases:
            if known["namespace"] == service.namespace:
                if {**known, "logins": []} != {**wanted, "logins": []}:
                    raise StepError(f"two planes or clusters use the namespace {service.namespace}; give each its own")
                return known
        self._needs.databases.append({**wanted, "logins": []})
        return self._needs.databases[-1]

    def _schemas(self, service: Service, credential: DBCredential) -> list[str]:
        spec = shared_spec(self._manifest, self._layout, service, resolve(self._manifest))
        key = next(key for key in spec if value_at(spec, f"{key}.secretRef.name") == credential.secret)
        schema = spec[key]["database"]
        # Nova keeps the instances that found no host in a second schema, under the cell's login.
        return [schema, f"{schema}_cell0"] if (service.name, key) == ("nova", "database") else [schema]

    def _add_namespace_policies(self, vault: Manifest, kv_mount: str) -> list[str]:
        admitted = value_at(self._manifest, "spec.korc.serviceRegistrations.allowedNamespaces") or []
        namespaces = sorted({*(place.namespace for place in store_places(self._manifest, self._layout)), *admitted})
        names = [NAMESPACE_POLICY + namespace for namespace in namespaces]
        for name, namespace in zip(names, namespaces, strict=True):
            _add(self._needs.store_policies, {"name": name, "namespace": namespace, "mount": kv_mount})
        if self._source == self._shared and value_at(vault, "auth.kubernetes.role") == SHARED_ROLE:
            return names
        store = f"{self._layout.store['kind']} {self._layout.store['name']}"
        self._needs.warnings.append(f"{store} has a login of your own; give it the policies {', '.join(names)}")
        return []


def _identity(vault: Manifest, kv_mount: str) -> tuple[object, ...]:
    """A store is a tenant's if it has a tenant's role, and the account of whichever namespace uses it."""
    login = block_at(vault, "auth.kubernetes")
    account = block_at(login, "serviceAccountRef")
    return kv_mount, _auth_mount(vault), login.get("role"), account.get("name"), account.get("namespace")
