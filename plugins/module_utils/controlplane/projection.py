"""The fields that the custom resources of all services share, and Keystone's computed ones."""

from ..api.controlplane.paths import block_at
from ..api.duration import DurationError, nanoseconds
from ..api.options import folded
from ..api.resources import Manifest, resource
from ..api.services import SERVICES
from ..engine.overlay import merged
from .layout import DBCredential, Layout, Service
from .sizing.services import service_sizing

_DAY = nanoseconds("24h")


def shared_spec(manifest: Manifest, plane: Layout, service: Service, sizing: Manifest) -> Manifest:
    """A null stands for an unset field."""
    spec, block, row = manifest["spec"], service.block, SERVICES[service.name]
    fields: Manifest = {
        "image": image_of(spec, service),
        "cache": service.cache,
        "secretStoreRef": plane.store,
        "gateway": block.get("gateway"),
        "targetClusterRef": block.get("targetClusterRef"),
    }
    if service.name != "keystone":
        fields["keystoneEndpoint"] = service.keystone_url
    if service.name != "horizon":
        fields |= _databases(service)
        fields["extraConfig"] = _extra_config(service, spec.get("globalExtraConfig", {}), block.get("extraConfig", {}))
    if row.has_release_field:
        fields["openStackRelease"] = spec["openStackRelease"]
    if row.registers:
        fields |= {
            "region": spec["region"],
            "keystonePublicEndpoint": plane.services["keystone"].public_url or None,
            "serviceUser": _service_user(service, spec),
        }
    if row.uses_bus:
        fields["messaging"] = _messaging(service, spec)
    return fields | service_sizing(sizing, manifest, service.name)


def image_of(spec: Manifest, service: Service) -> Manifest:
    default = {"repository": f"ghcr.io/c5c3/{service.name}", "tag": spec["openStackRelease"]}
    return with_pull_policy(service.block.get("image") or default, spec.get("imagePullPolicy"))


def service_child(service: Manifest, own_fields: Manifest, may_move: bool) -> Manifest:
    """The child of a service of the registered layout: its shared fields, with its own merged in."""
    return {
        "apiVersion": resource(service["kind"]).api_version,
        "kind": service["kind"],
        "metadata": {"name": service["child"], "namespace": service["namespace"]},
        "spec": merged(service["spec"] | ({} if may_move else service["kept"]), own_fields),
    }


def with_pull_policy(image: Manifest, default_policy: str | None) -> Manifest:
    """An image with its own pull policy, or else the default."""
    return {**image, "pullPolicy": image.get("pullPolicy") or default_policy}


def rotation_schedule(interval: str) -> str:
    """The cron schedule for a key rotation interval; empty if there is none for it."""
    try:
        days, rest = divmod(nanoseconds(interval), _DAY)
    except DurationError:
        return ""
    if rest or days < 1:
        return ""
    return "0 0 * * 0" if days == 7 else "0 0 * * *"


def _databases(service: Service) -> Manifest:
    # Only Keystone takes the schema that the database block names.
    declared = service.database.get("database", "") if service.name == "keystone" else None
    return {
        login.field: _database(service, login.schema if declared is None else declared, credential)
        for login, credential in zip(SERVICES[service.name].logins, service.db_credentials, strict=True)
    }


def _database(service: Service, schema: str, credential: DBCredential) -> Manifest:
    database = {**service.database, "database": schema}
    if service.managed_database:
        database["secretRef"] = {"name": credential.secret, "key": "password"}
        database["credentialsMode"] = "Dynamic" if credential.dynamic else "Static"
    return database


def _extra_config(service: Service, shared: Manifest, own: Manifest) -> Manifest | None:
    # Another operator may tell `[AGENT]` from `[agent]`.
    sections = folded(shared, own) if service.name == "neutron" else merged(shared, own)
    return {section: options for section, options in sections.items() if options} or None


def _service_user(service: Service, spec: Manifest) -> Manifest:
    domain = spec["korc"]["adminCredential"]["domainName"]
    return {
        "username": service.name,
        "projectName": f"service-{service.name}",
        "userDomainName": domain,
        "projectDomainName": domain,
        "secretRef": {"name": f"{service.child}-credentials", "key": "password"},
    }


def _messaging(service: Service, spec: Manifest) -> Manifest:
    messaging: Manifest = {"secretRef": {"name": f"{service.child}-messaging", "key": "transport_url"}}
    if "tls" in block_at(spec, "infrastructure.messaging"):
        messaging["tls"] = {"caBundleSecretRef": {"name": f"{service.child}-messaging-ca", "key": "ca.crt"}}
    return messaging
