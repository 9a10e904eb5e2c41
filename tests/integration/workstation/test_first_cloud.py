"""The shipped examples supply what a plane needs beside the operators."""

from contextlib import ExitStack

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt_sandbox import manifest
from smalt_sandbox.examples import EXAMPLES

PREREQUISITES = [EXAMPLES / name for name in ("openbao-issuer.yaml", "openbao-store.yaml", "ovn-central.yaml")]


@pytest.fixture
def prerequisites(sandbox):
    """The examples' namespaces. Afterwards the shared cluster has none of their objects."""
    objects = read_manifests(*PREREQUISITES)
    with ExitStack() as stack:
        for name in {one["metadata"].get("namespace") for one in objects} - {None}:
            stack.enter_context(sandbox.namespace(name))
        # It comes with External Secrets.
        sandbox.api.create(manifest("ServiceAccount", "external-secrets", "external-secrets"))
        for one in objects:
            if "namespace" not in one["metadata"]:
                stack.callback(sandbox.api.delete, one["kind"], "", one["metadata"]["name"])
        yield [argument for file in PREREQUISITES for argument in ("-f", str(file))]


def test_the_examples_supply_all_that_preflight_asks_for(smalt, api, prerequisites):
    assert smalt.json("apply", *prerequisites)["changed"]
    api.wait_for_condition("ClusterIssuer", "", "openbao-ca-issuer")
    api.wait_for_condition("ClusterSecretStore", "", "openbao-cluster-store")
    api.wait_for_condition("OVNCentral", "openstack", "ovn")
    assert not smalt.json("apply", *prerequisites)["changed"]
    api.put_secret("openstack", "horizon-secret-key", {"secret-key": "yours"})
    api.put_secret("openstack", "glance-s3", {"access-key-id": "yours", "secret-access-key": "yours"})
    checks = smalt.json("preflight", "-f", str(EXAMPLES / "controlplane-full.yaml"), exit_code=1)["checks"]
    # It is the site's own, as the example says.
    assert [one["subject"] for one in checks if one["state"] == "missing"] == ["Gateway openstack/public"]
