"""What a newer CobaltCore leaves behind: CRDs with more fields, and children with more settings."""

import copy
import json
from contextlib import contextmanager

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from ansible_collections.smalt.openstack.plugins.module_utils.kube.managed_fields import applied_fields


@contextmanager
def newer_field(driven, path, value):
    """The resource stores this field under its spec, and its CRD allows it."""
    api, name = driven.api, KINDS[driven.kind].resource.qualified_name
    ours = api.get("CustomResourceDefinition", "", name)["spec"]["versions"]
    newer = copy.deepcopy(ours)
    *parents, leaf = keys = ["spec", *path.split(".")]
    schema = newer[0]["schema"]["openAPIV3Schema"]
    for key in parents:
        schema = schema["properties"][key]
    schema["properties"][leaf] = {"x-kubernetes-preserve-unknown-fields": True}
    for key in reversed(keys):
        value = {key: value}

    def is_stored():
        stored = api.patch(driven.kind, driven.namespace, driven.name, value)
        return merged(stored, value) == stored

    api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": newer}})
    try:
        api.wait_for(is_stored, "the newer schema")
        yield
    finally:
        api.patch("CustomResourceDefinition", "", name, {"spec": {"versions": ours}})


def apply_as_cobaltcore(sandbox, live, more):
    """Its operator's apply of a child: what Smalt applies, with this merge patch for the spec."""
    kept = ("name", "namespace", "labels", "ownerReferences")
    metadata = {key: live["metadata"][key] for key in kept if key in live["metadata"]}
    spec = {key: value for key, value in live["spec"].items() if f"f:{key}" in applied_fields(live)["f:spec"]}
    body = {"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "spec": merged(spec, more)}
    sandbox.kubectl("apply", "--server-side", "--field-manager=cobaltcore-operator", "-f", "-", stdin=json.dumps(body))
