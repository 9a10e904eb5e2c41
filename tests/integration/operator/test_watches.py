"""What the operator's watches are sent."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials
from smalt.shim.watches import ClusterWatches, Watcher
from smalt_sandbox import manifest

KINDS = ("Secret", "ConfigMap")


@pytest.mark.parametrize(
    ("scoped", "empty"), [(True, False), (False, False), (True, True)], ids=["one namespace", "all", "an empty one"]
)
def test_no_body_of_a_secret_or_a_config_map_arrives(sandbox, api, namespace, scoped, empty):
    """The benchmark measures the memory that this saves."""
    seen, mark = {}, sandbox.audit.mark()

    def note(_cluster, kind, _type, found):
        if found["metadata"]["namespace"] == namespace:
            seen[kind.kind, found["metadata"]["name"]] = found

    def create(name):
        for kind in KINDS:
            api.create(manifest(kind, namespace, name, data={"release": "aGVsbQ=="}))

    def arrived(name):
        api.wait_for(lambda: all((kind, name) in seen for kind in KINDS), f"the {name} objects")

    watcher = Watcher([resource(kind) for kind in KINDS], 60, note, lambda *_: None)
    watches = ClusterWatches(watcher, "", lambda: load_credentials(str(sandbox.kubeconfig)), [namespace] * scoped)
    if not empty:
        create("listed")
    watches.thread.start()
    try:
        if empty:
            api.wait_for(lambda: len(sandbox.audit.requests(mark, verb="watch", namespace=namespace)) > 1, "watches")
        else:
            arrived("listed")
        create("watched")
        arrived("watched")
    finally:
        watches.thread.stop()
    assert not any("data" in found for found in seen.values())
