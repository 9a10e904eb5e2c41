"""The admin credential's access rules. K-ORC wants a Service object for each, and Keystone a method and a path."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...credentials.korc.objects import imported, korc_kind
from ...engine.applying import ensure
from ...engine.cluster import Cluster
from ...engine.ownership import owns
from .registration import role_slug

_SERVICE = korc_kind("Service")
_LABELS = {"smalt/for-access-rules": "true"}
_METHODS = ("DELETE", "GET", "HEAD", "PATCH", "POST", "PUT")
# K-ORC's status holds no more rules, and Keystone takes no longer path.
_MOST_RULES, _LONGEST_PATH = 64, 225
# A credential without rules may do anything. So while none of them resolves, it gets one that grants nothing of use.
_PLACEHOLDER = {"service": "identity", "method": "GET", "path": "/v3/auth/tokens"}


@dataclass(frozen=True)
class Rules:
    # As K-ORC takes them: those that it can mint now.
    usable: list[Manifest]
    # What K-ORC has not yet answered, and why a rule cannot be minted. Both are empty if all are usable.
    pending: str = ""
    obstacle: str = ""


def resolve_rules(cluster: Cluster, access: Access, declared: Sequence[Manifest]) -> Rules:
    """A rule's `service` is a K-ORC Service of that name if there is one, and else a type in the catalog."""
    services = {name: _service(cluster, access, name) for name in dict.fromkeys(rule["service"] for rule in declared)}
    obstacles = [_obstacle(rule, services[rule["service"]]) for rule in declared]
    usable = [rule for rule, obstacle in zip(declared, obstacles, strict=True) if not obstacle]
    if (count := len(_expanded(declared))) > _MOST_RULES:
        usable = []
        excess = f"with one for each method they are {count}, and the limit is {_MOST_RULES}"
        obstacles = [f"The access rules are not in force: {excess}"]
    if declared and not usable:
        usable, services["identity"] = [_PLACEHOLDER], _service(cluster, access, "identity")
    names = {name: service["metadata"]["name"] for name, service in services.items()}
    for stale in cluster.list(_SERVICE, _LABELS):
        if stale["metadata"]["name"] not in names.values() and owns(cluster, stale):
            cluster.delete(stale)
    return Rules(
        [{"serviceRef": names[service], "method": method, "path": path} for service, method, path in _expanded(usable)],
        next((status.progress(service) for service in services.values() if not _is_answered(service)), ""),
        next(filter(None, obstacles), ""),
    )


def _expanded(rules: Sequence[Manifest]) -> list[tuple[str, str, str]]:
    """Service, method and path. Keystone refuses a rule that stands twice."""
    single = (
        (rule["service"], method, rule.get("path") or "/**")
        for rule in rules
        for method in ([rule["method"]] if rule.get("method") else _METHODS)
    )
    return list(dict.fromkeys(single))


def _service(cluster: Cluster, access: Access, name: str) -> Manifest:
    own_name = f"{access.plane}-access-{role_slug(name)}"
    return cluster.get(_SERVICE, name) or ensure(
        cluster, imported(access, "Service", own_name, {"type": name}, _LABELS), adopt=False
    )


def _is_answered(service: Manifest) -> bool:
    return bool(status.is_available(service) or status.matches_nothing(service) or status.terminal_error(service))


def _obstacle(rule: Manifest, service: Manifest) -> str:
    subject = f'The access rule for service "{rule["service"]}" is not in force'
    if rule.get("method") and rule["method"] not in _METHODS:
        return f"{subject}: Keystone has no rules for the method {rule['method']}"
    if len(rule.get("path", "")) > _LONGEST_PATH:
        return f"{subject}: its path is longer than Keystone's limit of {_LONGEST_PATH} characters"
    if status.matches_several(service):
        return f"{subject}: several services have that type; import one as a K-ORC Service, and name that"
    if status.matches_nothing(service):
        return f"{subject}: the catalog has no service of that type"
    return "" if status.is_available(service) else f"{subject}: {status.progress(service)}"
