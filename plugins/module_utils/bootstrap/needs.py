"""What the planes in a file will ask of OpenBao, read off the objects that their roles render."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..api.controlplane.defaulting import default
from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.sizing.layers import resolve
from ..api.neighbours import SHARED_STORE
from ..api.resources import Manifest
from ..controlplane.layout import DBCredential, Layout, Service, layout
from ..controlplane.openbao_access import db_credential_objects, new_object, tenant_store_objects
from ..controlplane.projection import shared_spec
from ..controlplane.source_store import connection_of, own_mount_advice, source_reference
from ..controlplane.tenant_stores import store_places
from ..converge import inputs
from ..kube.errors import StepError
from .clusters import Clusters
from .objects import live_twin, title
from .placed import placed_grants

SHARED_ROLE = "eso-cluster-store"
_SHARED_ACCOUNT = {"namespace": "external-secrets", "name": "external-secrets"}
# The policy over one namespace's paths, for a store that serves several namespaces with one login.
NAMESPACE_POLICY = "eso-namespace-"
# The policies of a target cluster's tenants.
_PLACED_POLICY = "eso-placed."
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
    targets: list[Manifest] = field(default_factory=list)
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
    _require_own_mounts(needs, shared)
    return needs


def _add(entries: list[Any], entry: Any) -> None:
    if entry not in entries:
        entries.append(entry)


def _store(clusters: Clusters, like: Manifest) -> Manifest | None:
    return _checked(clusters.in_files(like) or live_twin(clusters.connection.client, like), title(like))


def _checked(store: Manifest | None, subject: str) -> Manifest | None:
    vault = _vault(store)
    for path in ("path", "auth.kubernetes.mountPath"):
        if (mount := value_at(vault, path)) and not (isinstance(mount, str) and _MOUNT.fullmatch(mount.strip("/"))):
            raise StepError(f"spec.provider.vault.{path} of {subject} is not a mount's path; correct it")
    return store


def _require_version_2(store: Manifest, subject: str) -> None:
    if not _vault(store).get("path") or _vault(store).get("version", "v2") != "v2":
        raise StepError(f"{subject} must have a vault provider with a path and version v2; correct it")


def _require_own_mounts(needs: Needs, shared: Manifest | None) -> None:
    """An auth mount asks one API server."""
    at_home = [*needs.servers, *([_auth_mount(_tenant_vault(shared))] if shared else [])]
    users = dict.fromkeys(at_home, "the management cluster")
    for target in needs.targets:
        mount, cluster = target["mount"], f"the cluster {target['cluster']}"
        if users.setdefault(mount, cluster) != cluster:
            raise StepError(
                f"{title(target['store'], target['cluster'])} logs in at auth/{mount}, which checks the tokens of"
                f" {users[mount]}; give it a mountPath of its own, such as kubernetes/{target['cluster']}"
            )


def _vault(store: Manifest | None) -> Manifest:
    return block_at(store, "spec.provider.vault")


def _tenant_vault(store: Manifest | None) -> Manifest:
    return _vault(tenant_store_objects("", connection_of(store))[-1])


def _auth_mount(vault: Manifest) -> str:
    return str(value_at(vault, "auth.kubernetes.mountPath") or "").strip("/")


def _kv_mount(vault: Manifest) -> str:
    return str(vault["path"]).strip("/").removesuffix("/data")


def _add_auth_mount(needs: Needs, vault: Manifest, target: Manifest | None) -> str:
    """`target` is an entry of `targets`, without its mount and server. None is the management cluster."""
    mount = _auth_mount(vault)
    _add(needs.auth_mounts, {"path": mount})
    if target is None:
        needs.servers.setdefault(mount, str(vault["server"]))
    elif not any((known["mount"], known["cluster"]) == (mount, target["cluster"]) for known in needs.targets):
        needs.targets.append({**target, "mount": mount, "server": str(vault["server"])})
    return mount


def _add_role(roles: list[Manifest], role: Manifest) -> None:
    """Services and planes share a role, each with its namespace and policies."""
    known = next((one for one in roles if (one["auth_mount"], one["name"]) == (role["auth_mount"], role["name"])), None)
    if known is None:
        roles.append(role)
        return
    for key in {"policies", "account_namespaces"} & known.keys() & role.keys():
        known[key] = sorted({*known[key], *role[key]})


def _policy_suffix(mount: str) -> str:
    """A policy knows its callers by the accessor of one mount, so each mount has its own."""
    return "" if mount == _auth_mount(_tenant_vault(None)) else "." + mount.lower().replace("/", ".")


def _role(needs: Needs, vault: Manifest, target: Manifest | None, namespace: str) -> tuple[Manifest, Manifest]:
    """The role that a provider block logs in with, and the name and mount of its policy."""
    login, mount = vault["auth"]["kubernetes"], _add_auth_mount(needs, vault, target)
    policy = {"name": login["role"] + _policy_suffix(mount), "auth_mount": mount}
    role = {"auth_mount": mount, "name": login["role"], "account": login["serviceAccountRef"]["name"]}
    if target:
        # Paths name no cluster, so any other namespace there would get those of its namesake elsewhere.
        role |= {"account_namespaces": [namespace], "shares_namespaces": True}
    return {**role, "policies": [policy["name"]]}, policy


def _add_shared_role(needs: Needs, store: Manifest | None, policies: list[str], target: Manifest | None = None) -> bool:
    """A shared store that logs in another way is the site's own, and gets none."""
    login = block_at(_vault(store), "auth.kubernetes")
    account = block_at(login, "serviceAccountRef") or _SHARED_ACCOUNT
    if store and not (login.get("role") == SHARED_ROLE and account.get("namespace") and account.get("name")):
        return False
    role: Manifest = {"auth_mount": _add_auth_mount(needs, _tenant_vault(store), target), "name": SHARED_ROLE}
    role |= {"account": account["name"], "account_namespaces": [account["namespace"]], "shares": NAMESPACE_POLICY}
    _add_role(needs.store_roles, {**role, "policies": sorted(set(policies))})
    return True


class _Plane:
    def __init__(self, needs: Needs, clusters: Clusters, manifest: Manifest, shared: Manifest | None) -> None:
        self._needs, self._clusters, self._manifest, self._shared = needs, clusters, manifest, shared
        self._layout: Layout = layout(manifest)
        self._ref = {"namespace": self._layout.namespace, "name": self._layout.name}
        self._source = self._chosen_store() if self._layout.store_overridden else shared
        # For each namespace on a target cluster, the source store there and the entry for `targets`.
        self._placed: dict[str, tuple[Manifest, Manifest]] = {}

    def add(self) -> list[str]:
        """Returns the policies that the shared store needs for this plane."""
        needs, plane = self._needs, self._layout
        needs.planes.append(f"{plane.namespace}/{plane.name}")
        needs.services = [name for name, service in plane.services.items() if service.db_credentials]
        tenant = _tenant_vault(self._source)
        vault = _vault(self._source) if plane.store_overridden else tenant
        kv_mount = _kv_mount(vault)
        _add(needs.kv_mounts, {"path": kv_mount})
        for service in plane.services.values():
            # Horizon fetches nothing, but a tenant store must log in all the same.
            if service.cluster and (service.db_credentials or not plane.store_overridden):
                self._add_placed(service, kv_mount)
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
        if _identity(vault, kv_mount) != _identity(tenant, tenant["path"]):
            return self._add_namespace_policies(vault, kv_mount)
        role, policy = _role(needs, tenant, None, plane.namespace)
        _add_role(needs.store_roles, role)
        _add(needs.store_policies, {**policy, "mount": kv_mount})
        return []

    def _chosen_store(self) -> Manifest:
        like = self._source_in(self._layout.namespace)
        subject = f"{title(like)}, which ControlPlane {self._layout.namespace}/{self._layout.name} names,"
        store = _store(self._clusters, like)
        if store is None:
            raise StepError(f"{subject} does not exist; create it, or add it to the file")
        _require_version_2(store, subject)
        return store

    def _source_in(self, namespace: str) -> Manifest:
        kind, name = source_reference(self._manifest)
        return new_object(kind, namespace if kind == "SecretStore" else "", name)

    def _store_on_target(self, service: Service) -> Manifest | None:
        """None if the registration leads back to the management cluster."""
        like, cluster = self._source_in(service.namespace), service.cluster
        client, home = self._clusters.client(cluster, self._ref), self._clusters.connection.client
        if client.credentials.server == home.credentials.server:
            return None
        subject = title(like, cluster)
        store = _checked(live_twin(client, like, cluster), subject)
        if store is None:
            advice = f"create it there, with the mountPath kubernetes/{cluster}"
            advice = own_mount_advice(cluster) if like["metadata"]["name"] == SHARED_STORE else advice
            raise StepError(f"the cluster {cluster} has no {title(like)}; {advice}")
        if store["metadata"]["uid"] == value_at(live_twin(home, like), "metadata.uid"):
            return None
        if self._layout.store_overridden:
            _require_version_2(store, subject)
        logs_in = not self._layout.store_overridden or any(
            credential.dynamic for user, credential in self._credentials() if user == service
        )
        if logs_in and "auth_mount" not in connection_of(store):
            raise StepError(
                f"{subject} names no Kubernetes auth mount for the plane to copy;"
                f" set spec.provider.vault.auth.kubernetes.mountPath to kubernetes/{cluster}"
            )
        return store

    def _add_placed(self, service: Service, kv_mount: str) -> None:
        needs, plane = self._needs, self._layout
        if (store := self._store_on_target(service)) is None:
            return
        like = self._source_in(service.namespace)
        target = {"cluster": service.cluster, "plane": self._ref, "store": like}
        self._placed[service.namespace] = store, target
        tenant, parts = _tenant_vault(store), placed_grants(self._manifest, plane, service)
        vault = _vault(store) if plane.store_overridden else tenant
        if _kv_mount(vault) != kv_mount:
            raise StepError(f"{title(like, service.cluster)} must have the path {kv_mount}, as at home; correct it")
        policies: list[Manifest] = []
        if as_tenant := _identity(vault, kv_mount) == _identity(tenant, tenant["path"]):
            role, _ = _role(needs, tenant, target, service.namespace)
            caller = {"auth_mount": role["auth_mount"]}
            prefix, suffix = f"{_PLACED_POLICY}{plane.name}.", _policy_suffix(role["auth_mount"])
        else:
            caller, prefix, suffix = {"namespace": service.namespace}, f"{NAMESPACE_POLICY}{service.namespace}.", ""
        for part, grants in parts.items():
            policies.append({"name": prefix + part + suffix, "mount": kv_mount, "grants": grants, **caller})
            _add(needs.store_policies, policies[-1])
        names = [policy["name"] for policy in policies]
        if as_tenant:
            _add_role(needs.store_roles, {**role, "policies": names, "shares": _PLACED_POLICY})
        is_shared = source_reference(self._manifest) == ("ClusterSecretStore", SHARED_STORE)
        has_role = is_shared and _add_shared_role(needs, store, [] if as_tenant else names, target)
        if not (as_tenant or has_role):
            needs.warnings.append(
                f"{title(like, service.cluster)} has a login of your own; give it the policies {', '.join(names)}"
            )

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
        store, target = self._placed.get(service.namespace, (self._source, None))
        rendered = db_credential_objects(credential, self._layout.store, connection_of(store))
        generator = next(one["spec"] for one in rendered if one["kind"] == "VaultDynamicSecret")
        mount, _, name = generator["path"].rpartition("/creds/")
        role, policy = _role(needs, generator["provider"], target, service.namespace)
        _add(needs.database_mounts, {"path": mount})
        _add_role(needs.database_roles, role)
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
        places = store_places(self._manifest, self._layout)
        at_home = (place.namespace for place in places if not (place.cluster and place.namespace in self._placed))
        namespaces = sorted({*at_home, *admitted})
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
