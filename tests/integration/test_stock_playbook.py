"""`ansible-playbook smalt.openstack.neutron`, and its agreement with the operator's warm pass."""

import json
import re
import subprocess
from dataclasses import replace

import pytest
import yaml

from smalt.runner.passes import PassRunner
from tests.support.driving import ROOT, Driven, example
from tests.support.operating import BIN, RunningOperator, free_port
from tests.support.stock import ansible_playbook

PLAYBOOK = "smalt.openstack.neutron"
CHILDREN = [
    "ConfigMap",
    "CronJob",
    "Database",
    "Deployment",
    "Grant",
    "HorizontalPodAutoscaler",
    "HTTPRoute",
    "Job",
    "NetworkPolicy",
    "PodDisruptionBudget",
    "Secret",
    "Service",
    "User",
    "VerticalPodAutoscaler",
]
EVERYTHING = {
    "region": "{{ 7*7 }}",
    "ovnDBSync": {},
    "gateway": {"hostname": "neutron.example.org", "parentRef": {"name": "public"}},
    "networkPolicy": {"ingress": [{"namespaceSelector": {}}]},
    "autoscaling": {"maxReplicas": 3, "targetCPUUtilization": 70},
    "workers": {"deployment": {"verticalAutoscaling": {"updateMode": "Off"}}},
}


def stock_pass(neutron, *flags, **more):
    return ansible_playbook(
        PLAYBOOK, neutron.kubeconfig, *flags, smalt_namespace=neutron.namespace, smalt_name=neutron.name, **more
    )


def outcome(neutron):
    """The children and the status, without what the API server picks anew for each object."""
    children = {}
    for kind in CHILDREN:
        for child in neutron.api.list(kind, neutron.namespace):
            if any(owner["kind"] == "Neutron" for owner in child["metadata"].get("ownerReferences", ())):
                metadata = {key: child["metadata"].get(key) for key in ("labels", "annotations", "ownerReferences")}
                children[kind, child["metadata"]["name"]] = {**child, "metadata": metadata, "status": None}
    text = json.dumps([sorted(children.items()), neutron.status], sort_keys=True)
    return json.loads(re.sub(r"[0-9a-f]{8}-[0-9a-f-]{27}|10\.96\.\d+\.\d+(?=\")|\d{4}-\d\d-\d\dT[\d:]+Z", "*", text))


def test_the_stock_playbook_makes_what_the_operator_made_and_then_changes_nothing(
    sandbox, namespace, new_neutron, smalt_kubeconfig
):
    # Each would make a random one.
    sandbox.api.put_secret(namespace, "neutron-basic-neutron-digest-key", {"key": "k" * 64})
    with RunningOperator(sandbox, smalt_kubeconfig, "--default-image-pull-policy=Never") as operator:
        neutron = new_neutron(**EVERYTHING)
        operator.wait_for_pass(neutron.namespace, lambda line: line["outcome"] == "done", "Ready", timeout=120)
        operator.stop()
        by_operator = outcome(neutron)
        assert {kind for (kind, _), _ in by_operator[0]} == set(CHILDREN)
        assert "region_name = {{ 7*7 }}" in str(by_operator)

        # The operator's Lease is still there, and tells the playbook its namespace and pull policy.
        neutron.api.patch("Neutron", neutron.namespace, neutron.name, {"metadata": {"finalizers": None}})
        sandbox.kubectl("delete", "neutron", neutron.name, "-n", neutron.namespace, "--cascade=foreground")
        neutron.api.create(example("neutron.yaml", neutron.namespace, {"spec": EVERYTHING}))
        for _ in range(20):
            ran = stock_pass(neutron)
            assert ran.returncode == 0, ran.stdout
            assert not re.search(r"fatal|ERROR|FAILED|(failed|rescued|ignored)=[1-9]", ran.stdout)
            if f"Neutron {neutron.namespace}/{neutron.name} is ready" in ran.stdout:
                break
            assert f"Neutron {neutron.namespace}/{neutron.name} is waiting: " in ran.stdout
        assert outcome(neutron) == by_operator

        mark = sandbox.audit.mark()
        ran = stock_pass(neutron, environment={"PYTHONHASHSEED": "7"})
        assert re.search(r"changed=0 +unreachable=0 +failed=0", ran.stdout)
        assert neutron.writes_since(mark) == []
        assert sandbox.api.list("Lease", neutron.namespace) == []


def test_the_steps_callback_prints_one_line_a_step(new_neutron):
    neutron = new_neutron(ovn={"centralRef": {"name": "absent"}})
    ran = stock_pass(neutron, environment={"ANSIBLE_STDOUT_CALLBACK": "smalt.openstack.steps"})
    lines = [line.split()[:3] for line in ran.stdout.splitlines() if not line.startswith("[WARNING]")]
    assert ran.returncode == 0
    assert lines == [
        ["changed", "Finalizer"],
        ["changed", "Secrets", "SecretsAvailable"],
        ["changed", "DBConnectionSecret"],
        ["changed", "TransportURLSecret"],
        ["waiting", "OVNEndpoints", "OVNCentralNotFound:"],
        ["Neutron", f"{neutron.namespace}/neutron-basic", "is"],
    ]


def test_the_runners_fallback_to_stock_gives_the_same_record(sandbox, new_neutron):
    neutron = new_neutron(ovn={"centralRef": {"name": "absent"}})
    neutron.run()
    neutron.memo = ""
    warm = neutron.run()
    with PassRunner(["smalt.openstack.no_such_playbook"]) as fallen_back:
        assert not fallen_back.warm
        stock = Driven(sandbox, fallen_back, neutron.kubeconfig, "Neutron", neutron.namespace, neutron.name).run()
    assert warm.outcome == "waiting"
    assert replace(stock, steps=list(stock.steps)) == replace(warm, steps=list(warm.steps))


def test_a_missing_resource_is_one_clear_line(namespace, smalt_kubeconfig):
    ran = ansible_playbook(PLAYBOOK, smalt_kubeconfig, smalt_namespace=namespace, smalt_name="absent")
    assert ran.returncode != 0
    assert f"Neutron {namespace}/absent does not exist" in ran.stdout
    assert "Traceback" not in ran.stdout
    assert len(ran.stdout) < 1500


def kubeconfig_with(valid, server=None, **user):
    config = yaml.safe_load(valid.read_text())
    config["clusters"][0]["cluster"]["server"] = server or config["clusters"][0]["cluster"]["server"]
    config["users"][0]["user"] = user or config["users"][0]["user"]
    return yaml.safe_dump(config)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda valid: None, "does not exist; set KUBECONFIG"),
        (lambda valid: "", "cannot be used"),
        (lambda valid: "just words", "does not have the structure of a kubeconfig"),
        (lambda valid: "users:\n- user: {token: hunter2-secret\n", "is not valid YAML at line"),
        (lambda valid: valid.read_text().replace("current-context: ", "current-context: no"), "cannot be used"),
        (
            lambda valid: kubeconfig_with(valid, **{"client-certificate-data": "YQ==", "client-key-data": "YQ=="}),
            "unusable certificate",
        ),
        (lambda valid: kubeconfig_with(valid, token="hunter2-secret"), "does not accept these credentials"),
        (lambda valid: kubeconfig_with(valid, token="hunter2-secret\nb"), "a character that a header cannot carry"),
        (
            lambda valid: kubeconfig_with(valid, f"https://127.0.0.1:{free_port()}"),
            "cannot reach the API server at https://127.0.0.1:",
        ),
    ],
)
def test_a_bad_kubeconfig_or_an_unreachable_server_is_one_clear_line(
    sandbox, runner, smalt_kubeconfig, tmp_path, content, message
):
    kubeconfig = tmp_path / "kubeconfig"
    if (text := content(smalt_kubeconfig)) is not None:
        kubeconfig.write_text(text)
    driven = Driven(sandbox, runner, kubeconfig, "Neutron", "openstack", "neutron")
    record = driven.run()
    assert record.outcome == "failed"
    assert message in record.msg
    assert driven.output.strip() == record.msg
    assert "\n" not in record.msg
    assert "hunter2" not in record.msg


def test_every_module_is_documented_with_its_check_and_diff_mode():
    modules = [f"smalt.openstack.{path.stem}" for path in (ROOT / "plugins" / "action").glob("[a-z]*.py")]
    shown = subprocess.run(
        [BIN / "ansible-doc", "--json", *modules], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    documents = json.loads(shown.stdout)
    assert (sorted(documents), shown.stderr) == (sorted(modules), "")
    for name, document in documents.items():
        assert {"check_mode", "diff_mode", "idempotent"} <= document["doc"]["attributes"].keys(), name
        assert name in document["examples"], name


def test_an_error_in_a_roles_template_is_reported_and_the_status_still_written(new_neutron):
    neutron = new_neutron()
    record = neutron.run(variables={"neutron_ovn_client_central": "not a mapping"})
    assert (record.outcome, "client_secret" in record.msg) == ("failed", True), neutron.output
    assert neutron.condition("OVNEndpointsReady")[0] == "True"
