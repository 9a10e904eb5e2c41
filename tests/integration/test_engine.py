"""The engine keeps the step contract in a playbook that guards nothing."""

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.engine.steps import PLAYBOOKS, steps_of
from smalt_sandbox import manifest
from tests.support.driving import example

EXAMPLES = {
    "Neutron": "neutron.yaml",
    "NeutronMetadataAgent": "neutron-metadata-agent.yaml",
    "ControlPlane": "controlplane-full.yaml",
    "KeystoneService": "keystone-service.yaml",
    "CredentialRotation": "credential-rotation.yaml",
}


@pytest.fixture
def own_playbook(tmp_path):
    """Takes tasks, and the names of roles."""

    def write(kind, *entries, validate=False):
        tasks = [
            {"ansible.builtin.import_role": {"name": f"smalt.openstack.{entry}", "rolespec_validate": validate}}
            if isinstance(entry, str)
            else entry
            for entry in entries
        ]
        tasks = [
            {"smalt.openstack.begin": {"kind": kind}, "register": "smalt_cr"},
            *tasks,
            {"smalt.openstack.finish": {}},
        ]
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.yml"
        path.write_text(yaml.safe_dump([{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]))
        return path

    return write


@pytest.mark.parametrize("kind", PLAYBOOKS)
def test_no_role_acts_or_fails_after_a_wait(drive, namespace, own_playbook, kind):
    driven = drive(example(EXAMPLES[kind], namespace))
    wait = {"smalt.openstack.wait": {"until": None, "type": "SiteReady", "reason": "Held", "msg": "By the site"}}
    layout = [{"smalt.openstack.plane_layout": {}, "register": "smalt_plane"}] if kind == "ControlPlane" else []
    roles = filter(None, (step.role for step in steps_of(kind)))
    record = driven.run(playbook=own_playbook(kind, wait, *layout, *roles, validate=True))
    assert (record.outcome, record.msg, record.changes) == ("waiting", "Held: By the site", []), driven.output
    assert {each["type"] for each in record.conditions} - {"Ready"} == {"SiteReady", "Reconciling"}


def test_a_note_of_progress_lets_the_step_go_on_and_lasts_one_pass(drive, namespace, own_playbook):
    rotation = drive(example("credential-rotation.yaml", namespace))
    ready = {
        "smalt.openstack.condition": {"type": "Ready", "reason": "Fine"},
        "vars": {"smalt_step": "CredentialRotation"},
    }

    def after(*states):
        notes = ({"smalt.openstack.progress": {"state": state, "reason": "Site", "msg": state}} for state in states)
        record = rotation.run(playbook=own_playbook("CredentialRotation", *notes, ready))
        return record.outcome, {each["type"]: each["message"] for each in rotation.status["conditions"]}

    assert after("reconciling") == ("waiting", {"Ready": "", "Reconciling": "reconciling"})
    assert after("reconciling", "stalled") == ("waiting", {"Ready": "", "Stalled": "stalled"})
    assert after() == ("done", {"Ready": ""})


def test_a_role_alone_reports_on_its_own_condition(api, namespace, new_neutron, own_playbook):
    neutron = new_neutron()
    api.delete("Secret", namespace, "neutron-db")
    record = neutron.run(playbook=own_playbook("Neutron", "neutron_secrets", "neutron_db_connection"))
    assert neutron.condition("SecretsReady")[:2] == ("False", "WaitingForDBCredentials")
    assert (list(record.steps), record.changes) == (["Secrets"], [])


def test_the_service_proxy_s_own_answers_are_not_taken_for_the_api_s(api, namespace, new_neutron, own_playbook):
    neutron = new_neutron()
    probe = {
        "smalt.openstack.probe": {"service": "api", "port": 9696, "noun": "API"},
        "vars": {"smalt_condition": "Up"},
    }
    neutron.run(playbook=own_playbook("Neutron", probe))
    assert neutron.condition("Up") == ("False", "EndpointNotReady", f"Service {namespace}/api does not exist")
    api.create(manifest("Service", namespace, "api", spec={"selector": {"no": "pod"}, "ports": [{"port": 9696}]}))
    neutron.run_until(lambda record: "leads to no pod" in record.msg, "no pod", playbook=own_playbook("Neutron", probe))


def test_only_a_pass_through_every_step_claims_ready(api, namespace, new_neutron, own_playbook):
    neutron = new_neutron()
    vpa = {"targetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "theirs"}}
    neutron.converge()
    own = neutron.child("Service")["metadata"]["labels"]
    labels = {"labels": {key: value for key, value in own.items() if key.startswith("app.")}}
    api.create(manifest("VerticalPodAutoscaler", namespace, "theirs", metadata=labels, spec=vpa))
    inputs = ("secrets", "db_connection", "transport_url", "ovn_endpoints", "ovn_client", "config", "workers")
    part = own_playbook("Neutron", *(f"neutron_{role}" for role in inputs))
    record = neutron.run(playbook=part)
    assert (record.ready, record.changes, record.errors) == (True, [], []), neutron.output

    null = {"type": "SecretsReady", "holds": None, "otherwise": {"reason": "Unknown"}}
    assert not neutron.run(playbook=own_playbook("Neutron", {"smalt.openstack.condition": null})).ready
    assert not neutron.run(playbook=part).ready
    assert neutron.condition("SecretsReady")[0] == "True"
    assert neutron.condition("Ready")[2].startswith("The last pass left out the steps Finalizer, OVNDBSync, Database")

    neutron.edit(logging={"debug": True})
    neutron.run(playbook=own_playbook("Neutron", "neutron_db_connection"))
    assert (neutron.status["observedGeneration"], neutron.condition("Ready")[0]) == (1, "False")
    every = own_playbook("Neutron", *(step.role for step in steps_of("Neutron") if not step.is_optional))
    neutron.converge(playbook=every)
    assert neutron.status["observedGeneration"] == 2
    assert api.get("VerticalPodAutoscaler", namespace, "theirs")


def test_the_modules_take_any_kind_that_the_cluster_serves(api, namespace, new_neutron, own_playbook):
    neutron = new_neutron()
    size = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "dumps"}, "spec": size}
    ingress_class = {"apiVersion": "networking.k8s.io/v1", "kind": "IngressClass", "metadata": {"name": namespace}}
    objects = [claim, ingress_class | {"spec": {"controller": "site.test/ingress"}}]
    listed = {"kind": "IngressClass.networking.k8s.io", "query": {"names": "[].metadata.name"}}
    applying = own_playbook(
        "Neutron",
        {"smalt.openstack.apply": {"objects": objects[:1]}},
        {"smalt.openstack.apply": {"objects": objects[1:], "owned": False}},
        {"smalt.openstack.read": listed, "register": "classes"},
        {"smalt.openstack.read": {"kind": "Widget.site.test"}, "register": "widgets"},
        {"smalt.openstack.wait": {"until": f"{{{{ '{namespace}' in classes.answers.names and not widgets.served }}}}"}},
    )
    for check in (True, False):
        assert api.get("PersistentVolumeClaim", namespace, "dumps") is None
        record = neutron.run(playbook=applying, check=check)
        written = [(one["kind"], one["namespace"]) for one in record.changes]
        assert written == [("PersistentVolumeClaim", namespace), ("IngressClass", "")], neutron.output
        assert record.steps["Tasks"]["outcome"] == "done"
    assert api.get("PersistentVolumeClaim", namespace, "dumps")["metadata"]["ownerReferences"][0]["kind"] == "Neutron"
    record = neutron.run(playbook=applying)
    assert (record.changes, record.stable) == ([], False)

    doomed = [{"kind": "PersistentVolumeClaim"}, {"kind": listed["kind"], "name": namespace}, {"kind": "A.site.test"}]
    deleting = {"smalt.openstack.delete": {"objects": doomed, "only_owned": False}}
    record = neutron.run(playbook=own_playbook("Neutron", deleting))
    assert [(one["action"], one["name"]) for one in record.changes] == [("delete", "dumps"), ("delete", namespace)]

    unready = {"until": "ready", "reason": "Waiting", "msg": "Not yet"}
    for task, cause in (
        ({"read": {"kind": "StatefulSet"}}, "add its group, as in StatefulSet.apps"),
        ({"read": {"kind": "Pod", "only": ["spec"], "gate": unready}}, "needs the whole object"),
        ({"read": {"kind": "Secret", "only": ["data.password"]}}, "a Secret is read whole"),
        ({"apply": {"objects": [claim | {"kind": "Claim"}]}}, "has no kind Claim in v1"),
        ({"apply": {"objects": [claim | {"apiVersion": "site.test/v1", "kind": "A"}]}}, "CRD A.site.test is not"),
    ):
        [(module, arguments)] = task.items()
        assert cause in neutron.run(playbook=own_playbook("Neutron", {f"smalt.openstack.{module}": arguments})).msg
