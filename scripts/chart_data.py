"""What the chart needs to know of each controller: its RBAC rules and its webhooks."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, resource
from smalt.shim.controllers import CONTROLLERS, Controller
from smalt.webhooks.configuration import Service, webhook_configurations

_LOOK = ("get", "list")
_WATCH = (*_LOOK, "watch")
_WRITE = (*_WATCH, "create", "update", "patch", "delete")

# A kind, with `/subresource` if any, and its verbs.
_Need = tuple[str, tuple[str, ...]]


def controller_data() -> Manifest:
    data = {
        name: {
            "rules": _rules(_needs(controller)) + _escalation_rules(controller),
            # For an operator that serves one namespace, and so watches no cluster-scoped kind.
            "namespacedRules": _rules(need for need in _needs(controller) if _is_namespaced(need[0])),
            "admissionRules": _rules((kind, _LOOK) for kind in controller.admission_reads),
            "webhooks": _webhooks(controller),
        }
        for name, controller in CONTROLLERS.items()
    }
    # Shared lists would become YAML anchors.
    return dict(json.loads(json.dumps(data)))


def _needs(controller: Controller) -> Iterator[_Need]:
    for kind in controller.playbooks:
        yield kind, (*_WATCH, "patch")
        yield f"{kind}/status", ("patch",)
        # An owner reference that blocks deletion needs this where OwnerReferencesPermissionEnforcement is on.
        yield f"{kind}/finalizers", ("update",)
    yield from ((kind, _WRITE) for kind in controller.writes)
    yield from ((kind, _WATCH) for kind in (*controller.reads, "CustomResourceDefinition"))
    yield from ((kind, _LOOK) for kind in (*controller.polls, *controller.admission_reads))
    yield from controller.also_needs.items()
    # Only events say why a Job or a DaemonSet gets no pod.
    yield "Event", ("create", "list")
    # A pass gives way to a workstation that holds the resource's own Lease.
    yield "Lease", ("get",)


def _escalation_rules(controller: Controller) -> list[Manifest]:
    if not controller.binds:
        return []
    roles = resource("ClusterRole")
    return [
        {"apiGroups": [roles.group], "resources": [roles.plural], "resourceNames": controller.binds, "verbs": ["bind"]}
    ]


def _is_namespaced(kind: str) -> bool:
    return resource(kind.partition("/")[0]).namespaced


def _rules(needs: Iterable[_Need]) -> list[Manifest]:
    """One rule for each group and set of verbs."""
    verbs_of: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for subject, verbs in needs:
        kind, slash, subresource = subject.partition("/")
        verbs_of[resource(kind).group, resource(kind).plural + slash + subresource].update(verbs)
    grouped = defaultdict(list)
    for (group, plural), allowed in sorted(verbs_of.items()):
        grouped[group, tuple(sorted(allowed, key=_WRITE.index))].append(plural)
    return [{"apiGroups": [group], "resources": plurals, "verbs": verbs} for (group, verbs), plurals in grouped.items()]


def _webhooks(controller: Controller) -> Manifest:
    """By the kind of their configuration. The chart fills in the Service's namespace and name."""
    configurations = webhook_configurations([KINDS[kind] for kind in controller.admits], "", Service("", ""))
    return {configuration["kind"]: configuration["webhooks"] for configuration in configurations}
