"""A Gateway controller that accepts every route."""

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import StandIn, dig, stamped, state


class HttpRoute(StandIn):
    kind = "HTTPRoute"
    ready_condition = "Accepted"
    ready_reason = "Accepted"
    failure_reason = "NotAllowedByListeners"

    def has_reported(self, obj: Manifest) -> bool:
        return bool(dig(obj, "status.parents"))

    def report(self, obj: Manifest, conditions: list[Manifest], fields: Manifest | None = None) -> None:
        old = [entry for parent in dig(obj, "status.parents", []) for entry in parent["conditions"]]
        conditions = stamped(obj, old, [*conditions, state("ResolvedRefs", True, "ResolvedRefs")])
        parents = [
            {"parentRef": parent, "controllerName": "sandbox.smalt/gateway", "conditions": conditions}
            for parent in dig(obj, "spec.parentRefs", [])
        ]
        self.write_status(obj, {"parents": parents})
