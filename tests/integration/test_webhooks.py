"""What the webhooks store and answer, beyond the table of rules."""

import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from smalt.webhooks import Service, WebhookServer, WebhookServerError, webhook_configurations
from smalt_sandbox import ApiError, manifest
from smalt_sandbox.api import resource
from tests.support.driving import example
from tests.support.specs import manifests, seeded
from tests.support.webhooks import serving_webhooks

NEUTRON_KINDS = [KINDS["Neutron"], KINDS["NeutronMetadataAgent"]]


@pytest.fixture(scope="module")
def switch_on(sandbox, tmp_path_factory):
    with serving_webhooks(sandbox, NEUTRON_KINDS, tmp_path_factory.mktemp("certificates")) as switch:
        yield switch


def neutron(namespace, **spec):
    return example("neutron.yaml", namespace, {"spec": spec})


def refusal(sandbox, obj):
    response = sandbox.api.send("POST", resource(obj["kind"]).path(obj["metadata"]["namespace"]), obj)
    assert response.status == 422
    return response.json()


def test_the_api_server_and_smalt_default_alike_and_lose_nothing(sandbox, namespace, switch_on):
    switch_on(namespace)

    @seeded(60)
    @given(st.data())
    def check(data):
        given = data.draw(manifests(namespace))
        stored = sandbox.api.create(given, dry_run=True)
        assert stored["spec"] == KINDS[given["kind"]].default(given)["spec"]

    check()


def test_one_status_lists_every_field_error(sandbox, namespace, switch_on):
    switch_on(namespace)
    missing = {"priorityClassName": "absent"}
    spec = {"deployment": missing, "workers": {"deployment": missing}, "jobs": missing}

    status = refusal(sandbox, neutron(namespace, region="\n", extraConfig={"nova": {"password": "s3cret"}}, **spec))

    assert (status["reason"], status["details"]["kind"]) == ("Invalid", "Neutron")
    assert {cause["field"]: cause["reason"] for cause in status["details"]["causes"]} == {
        "spec.region": "FieldValueInvalid",
        "spec.deployment.priorityClassName": "FieldValueNotFound",
        "spec.workers.deployment.priorityClassName": "FieldValueNotFound",
        "spec.jobs.priorityClassName": "FieldValueNotFound",
        "spec.extraConfig[nova][password]": "FieldValueForbidden",
    }
    assert "s3cret" not in str(status)


def test_a_failed_lookup_refuses_and_says_why(sandbox, namespace, tmp_path):
    powerless = sandbox.users.kubeconfig("powerless-webhook", rules=[])
    with serving_webhooks(sandbox, NEUTRON_KINDS, tmp_path, powerless) as switch_on:
        switch_on(namespace)
        status = refusal(sandbox, neutron(namespace, jobs={"priorityClassName": "system-cluster-critical"}))
    assert "failed to look up PriorityClass: " in status["message"]
    assert "forbidden" in status["message"]


@pytest.mark.parametrize("kind", ["Neutron", "NeutronMetadataAgent"])
def test_a_deletion_finishes_although_the_stored_spec_is_refused_today(sandbox, namespace, switch_on, kind):
    spec = neutron(namespace)["spec"]
    if kind != "Neutron":
        spec = {"openStackRelease": "2026.1", "image": spec["image"], "chassisRef": {"name": "a"}}
    spec["extraConfig"] = {"quotas": {"": "a"}}
    sandbox.api.create(manifest(kind, namespace, "old", metadata={"finalizers": ["example.com/hold"]}, spec=spec))
    switch_on(namespace)

    with pytest.raises(ApiError, match="key must not be empty"):
        sandbox.api.patch(kind, namespace, "old", {"metadata": {"labels": {"a": "b"}}})
    sandbox.api.delete(kind, namespace, "old")
    with pytest.raises(ApiError, match="key must not be empty"):
        sandbox.api.patch(kind, namespace, "old", {"spec": {"openStackRelease": "2026.2"}})
    sandbox.api.patch(kind, namespace, "old", {"metadata": {"finalizers": None}})

    assert sandbox.api.get(kind, namespace, "old") is None


def test_the_configurations_for_a_service(sandbox):
    mutating, validating = (
        sandbox.api.create(configuration, dry_run=True)
        for configuration in webhook_configurations(KINDS.values(), "smalt", Service("system", "webhook"))
    )
    assert (mutating["metadata"]["name"], validating["metadata"]["name"]) == ("smalt-mutating", "smalt-validating")
    hooks = {hook["name"]: hook for hook in mutating["webhooks"] + validating["webhooks"]}
    paths = {name: hook["clientConfig"]["service"]["path"] for name, hook in hooks.items()}
    assert paths["mneutron.kb.io"] == "/mutate-neutron-openstack-c5c3-io-v1alpha1-neutron"
    assert paths["vneutronmetadataagent.kb.io"] == "/validate-neutron-openstack-c5c3-io-v1alpha1-neutronmetadataagent"
    assert paths["vcontrolplane.kb.io"] == "/validate-c5c3-io-v1alpha1-controlplane"
    assert "vcredentialrotation.kb.io" not in hooks
    assert {(hook["failurePolicy"], *hook["rules"][0]["operations"]) for hook in hooks.values()} == {
        ("Fail", "CREATE", "UPDATE")
    }


def test_a_server_that_cannot_start_says_why(sandbox, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server = WebhookServer(NEUTRON_KINDS, None, host="127.0.0.1", port=taken.getsockname()[1], cert_dir=tmp_path)
        with pytest.raises(WebhookServerError, match=r"tls\.crt does not exist"):
            server.start()
        sandbox.authority.issue("webhook", hosts=["127.0.0.1"]).write(tmp_path, "tls")
        with pytest.raises(WebhookServerError, match="already in use"):
            server.start()
        assert not server.is_serving
    with server:
        assert server.is_serving
    assert not server.is_serving
