"""What the last release's own code installed, taken over by this one."""

import os
import subprocess

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from smalt_sandbox.api import secret_data
from tests.support.driving import example
from tests.support.neutrons import add_chassis, agent_manifest, sha256
from tests.support.operating import BIN
from tests.support.revisions import environment_of
from tests.support.workstation import Workstation, consequences

RELEASE = "9a72bd4"


def credentials(sandbox, namespace):
    """As digests, so that a failure prints none."""
    vault, keystone = sandbox.stand_ins.vault, sandbox.stand_ins.keystones[namespace]
    secrets = {f"Secret/{one['metadata']['name']}": secret_data(one) for one in sandbox.api.list("Secret", namespace)}
    stored = {f"OpenBao/{path}": vault.read(path) for path in vault.paths(namespace)}
    digests = {title: sha256(str(sorted(values.items()))) for title, values in (secrets | stored).items()}
    return digests | {"Keystone's rows": [entry for entry in keystone.log if entry[0] != "update"]}


def workloads(api, namespace):
    found = (one for kind in ("Deployment", "DaemonSet") for one in api.list(kind, namespace))
    return {one["metadata"]["name"]: one for one in found}


@pytest.mark.exhaustive
def test_a_plane_and_a_neutron_keep_every_credential_and_roll_once(sandbox, api, runner, namespace, tmp_path):
    smalt, released = Workstation(sandbox, runner, tmp_path), {**os.environ, **environment_of(RELEASE, tmp_path)}
    sandbox.seed_neutron(namespace)
    password = sandbox.seed_control_plane(namespace, "cloud", ovn="ovn")
    add_chassis(api, namespace)
    plane = example("controlplane-full.yaml", namespace, {"spec": {"korc": None, "namespaceAssignments": None}})
    neutron = example("neutron.yaml", namespace)
    agent = agent_manifest(namespace, messaging=neutron["spec"]["messaging"])
    for each in (plane, merged(plane, {"spec": {"services": {"cinder": None}}})):
        file = smalt.file(each, neutron, agent)
        command = [BIN / "smalt", "apply", "--kubeconfig", smalt.kubeconfig, "-f", file, "--timeout", "5m"]
        done = subprocess.run(command, env=released, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
    assert api.get("VaultDynamicSecret", namespace, "cloud-cinder-db-credentials") is None, "that release removes it"
    before, old = credentials(sandbox, namespace), workloads(api, namespace)
    plain = {sha256(value) for one in api.list("Secret", namespace) for value in secret_data(one).values()}
    ours = {name for name, one in old.items() if any(digest in str(one) for digest in plain)}
    assert len(ours) == 7, "the three Deployments of each Neutron, and the agent"

    restarts = consequences(smalt.json("plan", "-f", file), "restart")
    assert restarts.keys() == ours and all("get a new key" in cause for cause in restarts.values())
    smalt.run("apply", "-f", file, "--timeout", "5m")

    after, new = credentials(sandbox, namespace), workloads(api, namespace)
    # The preserved Cinder's login is issued again.
    assert {title for title in before if before[title] != after.get(title)} <= {"Secret/cloud-cinder-db-credentials"}
    assert api.get("VaultDynamicSecret", namespace, "cloud-cinder-db-credentials")
    keystone = sandbox.stand_ins.keystones[namespace]
    assert keystone.accepts("admin", password)
    assert keystone.accepts("neutron", api.secret(namespace, "cloud-neutron-credentials")["password"])
    rollouts = {name: new[name]["metadata"]["generation"] - one["metadata"]["generation"] for name, one in old.items()}
    assert rollouts == {name: int(name in ours) for name in old}
    assert not any(digest in str(new) for digest in plain)
    assert smalt.run("plan", "-f", file).stdout.endswith("No changes.\n")
