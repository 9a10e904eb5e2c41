"""The key-value paths that a service uses from a target cluster. Its namespace's other paths are the twin's at home."""

from ..api.resources import Manifest
from ..controlplane.layout import Layout, Service
from ..controlplane.services.registrations import registration_names

_READ = ["read"]
_PUSH = ["create", "read", "update"]


def placed_grants(manifest: Manifest, plane: Layout, service: Service) -> dict[str, list[Manifest]]:
    """By the service, and by each further account of it, so that a plane which grows only adds policies."""
    own = f"<mount>/data/openstack/{service.name}/<namespace>/{plane.name}"
    logins = [f"{own}/{credential.static_path.rpartition('/')[2]}" for credential in service.db_credentials]
    parts = {service.name: [_grant(_READ, *logins)]} if logins else {}
    if service.name == "keystone":
        keys = [f"openstack/keystone/<namespace>/+/{kind}-keys" for kind in ("fernet", "credential")]
        parts[service.name] += [
            _grant([*_PUSH, "delete"], *_pushed(*keys)),
            _grant(_PUSH, *_pushed(f"bootstrap/<namespace>/{service.child}/admin")),
        ]
    for registration in registration_names(manifest["spec"], plane.name, plane.namespace, only=service.name):
        name = registration.partition("/")[2]
        account = f"<mount>/data/openstack/keystone/<namespace>/{name}/service-accounts/credentials"
        parts.setdefault(name.removeprefix(f"{plane.name}-"), []).append(_grant(_READ, account))
    return parts


def _grant(capabilities: list[str], *paths: str) -> Manifest:
    return {"paths": list(paths), "capabilities": capabilities}


def _pushed(*paths: str) -> list[str]:
    return [f"<mount>/{part}/{path}" for path in paths for part in ("data", "metadata")]
