"""What the tests of Neutron and its agent share: specs with every block, and checks on the last pass."""

import hashlib
import hmac
import re

import yaml

from smalt_sandbox import manifest
from smalt_sandbox.seeds import secret_store

NAME = "neutron-basic"
CENTRAL = "neutron-basic-ovn"
CLIENT_SECRET = "neutron-basic-ovn-client"
WORKERS = ("-periodic-workers", "-ovn-maintenance-worker")
FINALIZER = "neutron.openstack.c5c3.io/finalizer"
REMOTE_FINALIZER = "openstack.c5c3.io/remote-children"
IDENTITY = {"tls.crt": "certificate", "tls.key": "private key", "ca.crt": "authority"}
CHILD_KINDS = (
    "ConfigMap",
    "CronJob",
    "DaemonSet",
    "Database",
    "Deployment",
    "Grant",
    "HTTPRoute",
    "HorizontalPodAutoscaler",
    "Job",
    "NetworkPolicy",
    "PodDisruptionBudget",
    "Secret",
    "Service",
    "User.k8s.mariadb.com",
    "VerticalPodAutoscaler",
)

# Merged into the example, these give a child of every kind.
OPTIONAL_CHILDREN = {
    "gateway": {"hostname": "network.example.com", "parentRef": {"name": "public"}},
    "autoscaling": {"maxReplicas": 6, "targetCPUUtilization": 80},
    "workers": {"deployment": {"verticalAutoscaling": {"updateMode": "Off"}}},
    "networkPolicy": {"ingress": [{"namespaceSelector": {}}]},
    "ovnDBSync": {"schedule": "0 0 29 2 *"},
}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def keyed(key, text):
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def entries_digest(entries):
    """For ASCII keys, the encoding behind a ConfigMap's name and the OVN client hash."""
    return sha256("".join(f"{len(key)}:{key}={len(text.encode())}:{text}\n" for key, text in sorted(entries.items())))


def agent_manifest(namespace, name="agent", **spec):
    image = {"repository": "ghcr.io/c5c3/neutron", "tag": "2026.1"}
    required = {"openStackRelease": "2026.1", "image": image, "chassisRef": {"name": "chassis"}}
    return manifest("NeutronMetadataAgent", namespace, name, spec=required | spec)


def add_chassis(api, namespace, name="chassis", **spec):
    api.apply(manifest("OVNChassis", namespace, name, spec={"centralRef": {"name": CENTRAL}, **spec}))
    api.wait_for_condition("OVNChassis", namespace, name)


def remove_example_central(api, namespace):
    """Its client Secret has the very name of the example's mirror, so no other central can be used beside it."""
    api.delete("OVNCentral", namespace, CENTRAL)
    api.delete("Secret", namespace, CLIENT_SECRET)


def add_store(api, namespace, name):
    api.apply(secret_store("SecretStore", namespace, name))
    api.wait_for_condition("SecretStore", namespace, name)


def rotate(api, namespace, name, values):
    """Change some values of a Secret, whoever wrote it."""
    api.patch("Secret", namespace, name, {"stringData": values})


def everything(api, namespace):
    """The objects of the kinds that children have, by `Kind/name`."""
    found = (item for kind in CHILD_KINDS for item in api.list(kind, namespace))
    return {f"{item['kind']}/{item['metadata']['name']}": item for item in found}


def children(driven):
    uid = driven.get()["metadata"]["uid"]
    return {
        key: found
        for key, found in everything(driven.api, driven.namespace).items()
        if uid in [owner["uid"] for owner in found["metadata"].get("ownerReferences", [])]
    }


def changes(record):
    return sorted(f"{change['action']} {change['kind']}/{change['name']}" for change in record.changes)


def pod_of(workload):
    spec = workload["spec"]
    return spec.get("jobTemplate", workload)["spec"]["template"]["spec"]


def config_of(api, workload):
    """The ConfigMap that a workload mounts."""
    (name,) = (volume["configMap"]["name"] for volume in pod_of(workload)["volumes"] if volume["name"] == "config")
    return api.get("ConfigMap", workload["metadata"]["namespace"], name)


def with_words(*parts):
    """Stands for a message whose wording is open, but which must have these parts in this order."""
    return re.compile(".*".join(map(re.escape, ("", *parts, ""))))


def says(driven, kind, status, reason, message):
    found = driven.condition(kind)
    assert found[:2] == (status, reason), driven.output
    assert message.fullmatch(found[2]) if isinstance(message, re.Pattern) else found[2] == message, found[2]


def holds(driven, kind, reason, message):
    says(driven, kind, "True", reason, message)


def waits(driven, kind, reason, message, requeue):
    says(driven, kind, "False", reason, message)
    assert (driven.record.outcome, driven.record.requeue, driven.record.errors) == ("waiting", requeue, [])
    assert driven.condition("Ready")[:2] == ("False", "NotAllReady")


def fails(driven, kind, reason, message):
    """An error has no requeue: the caller backs off."""
    says(driven, kind, "False", reason, message)
    assert (driven.record.outcome, driven.record.requeue) == ("failed", None)
    assert driven.condition(kind)[2] in driven.record.msg
    assert driven.condition("Ready")[:2] == ("False", "NotAllReady")


def is_silent(driven, **request):
    """One more pass neither writes nor asks for a dry run."""
    mark = driven.sandbox.audit.mark()
    record = driven.run(**request)
    assert driven.writes_since(mark) + driven.writes_since(mark, dry_run=True) == [], driven.output
    assert (record.changes, record.events) == ([], [])


def role_alone(folder, kind, role, condition, spec=None):
    """A playbook that runs one role with no step before it. `spec` changes what the role sees of the stored spec."""
    variables = {"smalt_step": role, "smalt_condition": condition, "change": {"spec": spec or {}}}
    tasks = [
        {"smalt.openstack.begin": {"kind": kind}, "register": "stored"},
        {
            "ansible.builtin.import_role": {"name": f"smalt.openstack.{role}"},
            "when": "ansible_facts.smalt_stopped == ''",
            "vars": {**variables, "smalt_cr": "{{ stored | combine(change, recursive=true) }}"},
        },
        {"smalt.openstack.finish": {"ready_when": [condition]}},
    ]
    path = folder / f"{role}.yml"
    path.write_text(yaml.safe_dump([{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]))
    return path
