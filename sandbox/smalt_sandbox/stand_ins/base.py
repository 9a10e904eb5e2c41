"""What every stand-in does with an object: obey the rules, hold a finalizer, report conditions."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import MERGE_PATCH, Api, condition, manifest, path_of, secret_data
from ..kubeconfig import encode
from .engine import Engine
from .rules import Rule


class NotReady(Exception):
    """The object cannot be ready yet. It is handled again when something that was read changes.

    An empty reason means the stand-in's usual one.
    """

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def dig(value: Any, path: str, default: Any = None) -> Any:
    """`dig(obj, "spec.target.name")`, with a default for whatever is missing on the way."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return default if value is None else value


def name_of(obj: Manifest) -> str:
    return str(obj["metadata"]["name"])


def namespace_of(obj: Manifest) -> str:
    return str(obj["metadata"].get("namespace", ""))


def is_true(obj: Manifest | None, condition_type: str = "Ready") -> bool:
    return condition(obj, condition_type).get("status") == "True"


def owned_by(obj: Manifest) -> Manifest:
    """Metadata for a child of the object."""
    reference = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "name": name_of(obj), "controller": True}
    return {"ownerReferences": [{**reference, "uid": obj["metadata"]["uid"]}]}


def state(condition_type: str, holds: bool, reason: str, message: str = "") -> Manifest:
    return {"type": condition_type, "status": str(holds), "reason": reason, "message": message}


def stamped(obj: Manifest, old: list[Manifest], new: list[Manifest]) -> list[Manifest]:
    """Add the generation and the transition time, which moves only when the status flips."""
    since = {(entry["type"], entry["status"]): entry.get("lastTransitionTime") for entry in old}
    generation = obj["metadata"]["generation"]
    return [
        {
            **entry,
            "observedGeneration": generation,
            "lastTransitionTime": since.get((entry["type"], entry["status"])) or now(),
        }
        for entry in new
    ]


class StandIn:
    """Plays the operator of one kind. On its own, it reports every object ready."""

    kind = ""
    finalizer = ""
    ready_condition = "Ready"
    ready_reason = "Ready"
    failure_reason = "Failed"
    # Where the real operator reports observedGeneration.
    conditions_have_generation = True
    status_has_generation = False

    def __init__(self, engine: Engine, kind: str = "") -> None:
        self.engine = engine
        self.api = engine.api
        self.kind = kind or self.kind

    def converge(self, obj: Manifest) -> Manifest:
        """Do the work and return the status fields beside the conditions, or raise NotReady."""
        return {}

    def finalize(self, obj: Manifest) -> None:
        """Clean up before the finalizer goes, or raise NotReady to keep it."""

    def cares_for(self, metadata: Manifest) -> bool:
        return True

    def needs_finalizer(self, obj: Manifest) -> bool:
        return bool(self.finalizer)

    def identities(self, obj: Manifest) -> list[tuple[str, str]]:
        return [(self.kind, name_of(obj))]

    def has_reported(self, obj: Manifest) -> bool:
        return bool(dig(obj, "status.conditions"))

    def handle(self, obj: Manifest) -> None:
        rule = self.engine.rule_for(obj, self.identities(obj))
        if rule and rule.mode == "stop":
            return
        try:
            if obj["metadata"].get("deletionTimestamp"):
                self._handle_deletion(obj, rule)
            else:
                self._handle_live(obj, rule)
        except NotReady as wait:
            self.report_not_ready(obj, wait.reason or self.failure_reason, wait.message)

    def _handle_live(self, obj: Manifest, rule: Rule | None) -> None:
        finalizers = obj["metadata"].get("finalizers", [])
        if self.needs_finalizer(obj) and self.finalizer not in finalizers:
            self.write(obj, {"metadata": {"finalizers": [*finalizers, self.finalizer]}})
        if not rule:
            self.run(obj)
        elif rule.mode == "fail":
            self.report_failure(obj, rule)
        elif not self.has_reported(obj):
            self.report_not_ready(obj, "Pending", "The stand-in is holding")

    def _handle_deletion(self, obj: Manifest, rule: Rule | None) -> None:
        finalizers = obj["metadata"].get("finalizers", [])
        if self.finalizer in finalizers and not rule:
            self.finalize(obj)
            self.write(obj, {"metadata": {"finalizers": [entry for entry in finalizers if entry != self.finalizer]}})

    def run(self, obj: Manifest) -> None:
        fields = self.converge(obj)
        self.report(obj, [state(self.ready_condition, True, self.ready_reason)], fields)

    def report_failure(self, obj: Manifest, rule: Rule) -> None:
        self.report_not_ready(obj, rule.reason or self.failure_reason, rule.message)

    def report_not_ready(self, obj: Manifest, reason: str, message: str) -> None:
        self.report(obj, [state(self.ready_condition, False, reason, message)])

    def report(self, obj: Manifest, conditions: list[Manifest], fields: Manifest | None = None) -> None:
        conditions = stamped(obj, dig(obj, "status.conditions", []), conditions)
        if not self.conditions_have_generation:
            for entry in conditions:
                del entry["observedGeneration"]
        generation = {"observedGeneration": obj["metadata"]["generation"]} if self.status_has_generation else {}
        self.write_status(obj, {"conditions": conditions, **generation, **(fields or {})})

    def write_status(self, obj: Manifest, status: Manifest) -> None:
        if any(obj.get("status", {}).get(field) != value for field, value in status.items()):
            self.write(obj, {"status": status}, "/status")

    def write(self, obj: Manifest, patch: Manifest, subresource: str = "") -> None:
        """Patch the object as it was read, and bring `obj` up to date."""
        metadata = {**patch.get("metadata", {}), "resourceVersion": obj["metadata"]["resourceVersion"]}
        body = {**patch, "metadata": metadata}
        obj.update(self.api.request("PATCH", path_of(obj) + subresource, body, content_type=MERGE_PATCH))

    def read(self, kind: str, namespace: str, name: str) -> Manifest | None:
        """Get an object, and run again when it changes."""
        self.engine.depend_on((kind, namespace, name))
        return self.api.get(kind, namespace, name) if name else None

    def read_all(self, kind: str, namespace: str) -> list[Manifest]:
        self.engine.depend_on((kind, namespace, ""))
        return self.api.list(kind, namespace)

    def read_secret(self, namespace: str, name: str) -> dict[str, str]:
        return secret_data(self.read("Secret", namespace, name) or {})

    def create_secret(self, owner: Manifest, name: str, data: Mapping[str, str], cluster: Api | None = None) -> None:
        """Create a Secret beside its owner, or on another cluster. One that exists is left as a test made it."""
        namespace = namespace_of(owner)
        self.engine.depend_on(("Secret", namespace, name))
        if not (cluster or self.api).get("Secret", namespace, name):
            encoded = {key: encode(value) for key, value in data.items()}
            metadata = {} if cluster else owned_by(owner)
            (cluster or self.api).create(manifest("Secret", namespace, name, metadata=metadata, data=encoded))
