"""A marker in every secret, searched for in all that Smalt prints, stores or starts, while its Secret writes fail."""

import json
import tarfile
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import manifest
from smalt_sandbox.targets import register
from tests.support.disturbances import AtWrite, Disturbance
from tests.support.driving import example
from tests.support.leaks import marked, witnessing
from tests.support.lives import FullPlaneLife, live
from tests.support.neutrons import (
    CENTRAL,
    CLIENT_SECRET,
    NAME,
    add_chassis,
    agent_manifest,
    remove_example_central,
    rotate,
)
from tests.support.operating import RunningOperator
from tests.support.stock import ansible_playbook
from tests.support.workstation import Workstation

AGENT = {
    "novaMetadata": {"host": "nova", "sharedSecretRef": {"name": "metadata"}},
    "messaging": {"secretRef": {"name": f"{NAME}-messaging"}},
}


@pytest.fixture
def witness(sandbox, namespace, tmp_path):
    with witnessing(sandbox, namespace, tmp_path) as running:
        yield running


@pytest.fixture
def smalt(sandbox, runner, tmp_path):
    return Workstation(sandbox, runner, tmp_path)


def folder_of(server_pid):
    return Path(psutil.Process(server_pid).cwd())


def mark_neutrons_secrets(api, namespace):
    rotate(api, namespace, "neutron-db", {"password": marked()})
    rotate(api, namespace, "keystone-admin", {"password": marked()})
    rotate(api, namespace, f"{NAME}-messaging", {"transport_url": f"rabbit://u:{quote(marked(), safe='')}@bus/"})
    rotate(api, namespace, CLIENT_SECRET, {"tls.key": f"{marked()}\n{marked()}\n"})
    api.put_secret(namespace, "metadata", {"shared_secret": marked()})
    as_kubectl_notes = {
        "kubectl.kubernetes.io/last-applied-configuration": json.dumps(api.secret(namespace, "metadata"))
    }
    api.patch("Secret", namespace, "metadata", {"metadata": {"annotations": as_kubectl_notes}})


def show_cluster(witness, api, namespace):
    """Every object but the Secrets: statuses, events and children."""
    for known in RESOURCES:
        if known.namespaced and known.kind != "Secret":
            place = "events" if known.kind == "Event" else "objects"
            witness.show(place, api.send("GET", known.path(namespace)).data.decode())


def show_pass(witness, driven, **request):
    driven.run(diff=True, **request)
    show_last_pass(witness, driven)
    return driven.record


def show_last_pass(witness, driven):
    witness.show("records", json.dumps(vars(driven.record)))
    witness.show("output", driven.output)
    witness.show("status", json.dumps((driven.get() or {}).get("status")))


def show_commands(witness, smalt, namespace, *objects):
    file, archive = smalt.file(*objects), smalt.folder / "report.tar.gz"
    planned = smalt.run("plan", "-f", file, "--diffs", "all").output
    assert "(hidden, changed)" in planned
    witness.show("plan", planned)
    witness.show("smalt status", smalt.run("status", "-n", namespace, "-o", "json").output)
    # No container runs in the sandbox, so the proxy plays pods that log every secret.
    secrets = [
        smalt.sandbox.api.secret(namespace, one["metadata"]["name"])
        for one in smalt.sandbox.api.list("Secret", namespace)
    ]
    with smalt.sandbox.fault_proxy(smalt.kubeconfig) as proxy:
        logs = proxy.fail("GET", r"/log\?", 200, message=" ".join(text for one in secrets for text in one.values()))
        smalt.run("report", "-n", namespace, "--to", str(archive), kubeconfig=proxy.kubeconfig)
    assert logs.hits
    with tarfile.open(archive) as opened:
        for member in opened:
            witness.show("report", opened.extractfile(member).read().decode())


def show_stock_pass(witness, kubeconfig, folder, playbook, namespace, name):
    """At the highest verbosity, with a log file and a fact cache."""
    home = folder / "ansible"
    home.mkdir(exist_ok=True)
    environment = {"ANSIBLE_HOME": str(home), "ANSIBLE_LOG_PATH": str(home / "log")}
    environment |= {"ANSIBLE_CACHE_PLUGIN": "jsonfile", "ANSIBLE_CACHE_PLUGIN_CONNECTION": str(home / "facts")}
    where = {"smalt_namespace": namespace, "smalt_name": name}
    with witness.watching_processes():
        ran = ansible_playbook(playbook, kubeconfig, "-vvvvvv", "--diff", environment=environment, **where)
    for path in filter(Path.is_file, home.rglob("*")):
        witness.show("files", path.read_text())
    witness.show("ansible-playbook", ran.stdout)
    return ran.stdout


def new_login(namespace):
    return manifest("Secret", namespace, "neutron-db", stringData={"username": "neutron", "password": marked()})


def test_a_neutron_and_its_agent_show_no_secret(chaos, api, namespace, witness, new_neutron, drive, runner, smalt):
    mark_neutrons_secrets(api, namespace)
    add_chassis(api, namespace)
    resources, errors = (new_neutron(), drive(agent_manifest(namespace, **AGENT))), []
    with witness.watching_processes(folder_of(runner.server_pid)):
        for driven in resources:
            api.wait_for(
                lambda driven=driven: errors.extend(show_pass(witness, driven).errors) or driven.record.ready,
                "Ready",
                timeout=120,
            )
    show_commands(witness, smalt, namespace, new_login(namespace), example("neutron.yaml", namespace))
    show_cluster(witness, api, namespace)

    assert witness.leaks() == {}
    assert len(witness.refused) >= 4
    for _, name in witness.refused:
        assert any(f"Secret {namespace}/{name}" in error and "too weak" in error for error in errors), name
    chaos.count("faults", len(witness.refused))


@pytest.mark.exhaustive
def test_the_stock_playbooks_show_no_secret(chaos, api, namespace, witness, new_neutron, drive, tmp_path):
    add_chassis(api, namespace)
    for driven in (new_neutron(), drive(agent_manifest(namespace, **AGENT))):
        mark_neutrons_secrets(api, namespace)
        driven.converge()
        mark_neutrons_secrets(api, namespace)
        run = (witness, driven.kubeconfig, tmp_path, PLAYBOOKS[driven.kind], namespace, driven.name)
        assert "too weak" in show_stock_pass(*run)
        driven.converge()
        mark_neutrons_secrets(api, namespace)
        assert "(hidden, changed)" in show_stock_pass(*run)
    assert witness.leaks() == {}
    chaos.count("faults", len(witness.refused))


@pytest.mark.exhaustive
def test_the_operator_shows_no_secret_of_a_whole_plane(
    chaos, sandbox, api, namespace, witness, smalt, smalt_kubeconfig
):
    vault, admin = sandbox.stand_ins.vault, f"bootstrap/{namespace}/cloud-keystone/admin"
    sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
    vault.write(admin, {"password": marked()})
    api.put_secret(namespace, "horizon-secret-key", {"secret-key": marked()})
    api.put_secret(namespace, "glance-s3", {"access-key-id": marked(), "secret-access-key": marked()})
    plane = example("controlplane-full.yaml", namespace, {"spec": {"korc": None, "namespaceAssignments": None}})

    with RunningOperator(
        sandbox, smalt_kubeconfig, "--log-level=debug", controllers="neutron,controlplane"
    ) as operator:
        with witness.watching_processes(folder_of(operator.fork_server().pid)):
            api.create(plane)
            api.wait_for(
                lambda: (
                    witness.show("status", json.dumps(api.list("ControlPlane", namespace)))
                    or any(
                        line["kind"] == "ControlPlane" and " is ready" in line["message"] for line in operator.passes()
                    )
                ),
                "Ready",
                timeout=400,
            )
        witness.show("metrics", operator.get("/metrics").data.decode())
        operator.stop()
        witness.show("operator log", operator.log)
        for _, name in witness.refused:
            assert any(f"{name}" in line and "too weak" in line for line in operator.log.splitlines()), name

    for path in vault.paths(namespace):
        witness.learn(path, vault.read(path).get("password", ""))
    spec = {"target": "adminApplicationCredential", "reMint": True}
    show_commands(witness, smalt, namespace, manifest("CredentialRotation", namespace, "now", spec=spec))
    api.delete("Secret", namespace, "cloud-neutron-messaging")
    for kind, name in (("ControlPlane", "cloud"), ("KeystoneService", "cloud-neutron")):
        assert "failed=0" in show_stock_pass(witness, smalt_kubeconfig, smalt.folder, PLAYBOOKS[kind], namespace, name)
    show_cluster(witness, api, namespace)

    assert witness.leaks() == {}
    generated = {"cloud-admin-app-credential.value", "cloud-barbican-bao-unseal-key.key"}
    assert generated <= {*witness.needles.values()}, sorted({*witness.needles.values()})
    chaos.count("faults", len(witness.refused))


class Showing(Disturbance):
    def __init__(self, witness):
        super().__init__(AtWrite())
        self._witness = witness

    def after_pass(self, driven):
        show_last_pass(self._witness, driven)


@pytest.mark.exhaustive
@pytest.mark.timeout(1800)
def test_no_record_or_diff_of_a_planes_life_shows_a_secret(chaos, sandbox, api, new_trial, tmp_path):
    with new_trial() as trial, witnessing(sandbox, trial.namespace, tmp_path) as witness:
        trial.diff = True
        live(trial, FullPlaneLife, {stage: Showing(witness) for stage in FullPlaneLife.stages})
        show_cluster(witness, api, trial.namespace)
    assert witness.leaks() == {}
    assert "cloud-barbican-bao-unseal-key.key" in witness.needles.values()
    assert any("(hidden" in record for record in witness.shown["records"])
    chaos.count("faults", len(witness.refused))


@pytest.mark.exhaustive
def test_a_placed_neutron_shows_neither_its_secrets_nor_the_targets_token(
    chaos, sandbox, api, namespace, target, new_neutron, smalt, tmp_path
):
    target.seed_neutron(namespace)
    remove_example_central(target.api, namespace)
    reachable = {"externallyReachable": True}
    api.patch("OVNCentral", namespace, CENTRAL, {"spec": {"northbound": reachable, "southbound": reachable}})
    everything = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]
    good = target.users.service_account_kubeconfig(namespace, "smalt", everything).read_text()
    token, wrong = yaml.safe_load(good)["users"][0]["user"]["token"], marked().rpartition(" ")[2]
    neutron = new_neutron(targetClusterRef={"name": "edge"})

    with witnessing(target, namespace, tmp_path) as witness:
        witness.learn("the token", token)
        witness.learn("the wrong token", wrong)
        rotate(target.api, namespace, "neutron-db", {"password": marked()})
        bad = [good.replace(token, wrong), good.replace(token, f"[{token}"), token, good.replace("https:", f"{token}:")]
        for kubeconfig in bad:
            register(sandbox, "edge", kubeconfig)
            assert "TargetClusterUnavailable" in show_pass(witness, neutron).msg
            show_stock_pass(witness, neutron.kubeconfig, tmp_path, PLAYBOOKS["Neutron"], namespace, NAME)
            witness.show("smalt status", smalt.run("status", "-n", namespace, "-o", "json").output)
        register(sandbox, "edge", good)
        witness.show("smalt apply", smalt.run("apply", "-f", smalt.file(neutron.get())).output)
        show_cluster(witness, api, namespace)
    assert "too weak" in "".join(witness.shown["smalt apply"] | witness.shown["events"])
    assert witness.leaks() == {}
    chaos.count("faults", len(bad) + len(witness.refused))


def test_the_search_catches_a_playbook_that_leaks(api, namespace, witness, new_neutron, tmp_path):
    neutron, password, watched = new_neutron(), marked(), tmp_path / "watched"
    watched.mkdir()
    rotate(api, namespace, "neutron-db", {"password": password})
    (tmp_path / "password").write_text(password)
    leak = {"type": "SecretsReady", "reason": "Leaked", "msg": "{{ password | urlencode }}", "event": "Normal"}
    tasks = [
        {"smalt.openstack.begin": {"kind": "Neutron"}},
        {"smalt.openstack.condition": leak},
        {"ansible.builtin.debug": {"msg": "{{ lookup('pipe', command) }}"}},
        {"smalt.openstack.finish": {"ready_when": ["SecretsReady"]}},
    ]
    variables = {
        "password": f"{{{{ lookup('file', '{tmp_path}/password') }}}}",
        "command": f"echo {{{{ ('a' ~ password) | b64encode }}}} > {watched}/copy; sleep 1; true",
    }
    playbook = tmp_path / "leaking.yml"
    playbook.write_text(
        yaml.safe_dump([{"hosts": "localhost", "gather_facts": False, "vars": variables, "tasks": tasks}])
    )
    with witness.watching_processes(watched):
        show_pass(witness, neutron, playbook=playbook)
    show_cluster(witness, api, namespace)
    assert witness.leaks().keys() >= {"argv", "events", "files", "objects", "records", "status"}, neutron.output
