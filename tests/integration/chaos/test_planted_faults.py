"""Each harness catches a fault that is planted for it, in a copy of a playbook or in the operator's environment."""

import secrets
from functools import partial
from pathlib import Path

import pytest
import yaml

from tests.support.disturbances import AtEach, AtWrite, Crash, LostReply, Refusal
from tests.support.driving import ROOT
from tests.support.edits import NeutronEdits, check_sequences, settled_state
from tests.support.end_states import assert_same
from tests.support.identity import CREDENTIAL
from tests.support.lives import FullPlaneLife, NeutronLife, SmallPlaneLife, live
from tests.support.neutrons import rotate
from tests.support.operating import RunningOperator
from tests.support.races import Race
from tests.support.soaking import ALLOWED_GROWTH, come_and_go, grown, idle_footprint

pytestmark = pytest.mark.exhaustive


@pytest.fixture
def planting(new_trial, tmp_path):
    """Gives a `new_trial` whose playbook has these tasks before a step."""
    (tmp_path / "tasks").symlink_to(ROOT / "playbooks/tasks")

    def plant(kind, step, *tasks):
        (play,) = yaml.safe_load((ROOT / "playbooks" / f"{kind.lower()}.yml").read_text())
        steps = next(task["block"] for task in play["tasks"] if "block" in task)
        position = [task["name"] for task in steps].index(step)
        steps.insert(position, {"block": [*tasks], "vars": {"smalt_step": "Planted"}})
        (tmp_path / "planted.yml").write_text(yaml.safe_dump([play]))
        return partial(new_trial, {kind: tmp_path / "planted.yml"})

    return plant


def apply_config_map(name, owned=True, **keywords):
    objects = [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}]
    return {"smalt.openstack.apply": {"objects": objects, "owned": owned}, **keywords}


def test_a_write_that_only_follows_another_in_the_same_pass(planting):
    tasks = (apply_config_map("first", register="first"), apply_config_map("second", when="first is changed"))
    faulty = planting("Neutron", "Secrets", *tasks)
    with faulty() as trial:
        expected = live(trial, NeutronLife, {"install": None})
    crashes = (Crash(AtWrite(("PATCH configmaps/first", 1))), Crash(AtEach()))
    # A 409 would not show it, since the same task tries again.
    for disturbance in (*crashes, LostReply(AtEach()), Refusal(AtEach(), 500)):
        with faulty() as trial, pytest.raises(AssertionError, match="ConfigMap/second is missing"):
            live(trial, NeutronLife, {"install": disturbance}, like=expected)


def test_work_that_is_left_with_no_retry(planting):
    read = {"smalt.openstack.read": {"kind": "ConfigMap", "name": "first"}, "register": "first"}
    tasks = (read, apply_config_map("first"), apply_config_map("second", when="first.found"))
    with planting("Neutron", "Secrets", *tasks)() as trial:
        live(trial, NeutronLife, {"install": None})
        for name in ("first", "second"):
            trial.api.delete("ConfigMap", trial.namespace, name)
        trial.disturb(Refusal(AtEach(), 429, retry_after=0))
        with pytest.raises(AssertionError, match="work was left with no retry"):
            trial.converge()


def test_pods_that_are_not_rolled_for_a_new_password(new_trial):
    with new_trial() as trial:
        expected = live(trial, NeutronLife, {"install": None}).states["install"]
        rotate(trial.api, trial.namespace, "keystone-admin", {"password": secrets.token_hex(12)})
        with pytest.raises(AssertionError, match=r"\+ +neutron.c5c3.io/authtoken-hash: <hex>"):
            assert_same(trial.state(), expected, "It")
        assert_same(settled_state(trial, NeutronEdits), NeutronEdits.without_history(expected), "It")


def test_a_contract_that_does_not_wait_for_terminating_pods(planting):
    read = {"smalt.openstack.read": {"kind": "Deployment", "name": "{{ smalt_cr.name }}"}, "register": "api"}
    contract = {
        "smalt.openstack.status": {
            "fields": {"upgradePhase": "Contracting"},
            "then": "wait",
            "msg": "On",
            "requeue": 0,
        },
        "when": [
            "smalt_cr.status.upgradePhase | default('') == 'RollingUpdate'",
            "api.object.spec.template.spec.containers[0].image is search('2026.2')",
            "api.objects is smalt.openstack.rolled_out",
        ],
    }
    with (
        planting("Neutron", "Deployment", read, contract)() as trial,
        pytest.raises(AssertionError, match="contract ran early: beside an old pod"),
    ):
        live(trial, NeutronLife)


def test_a_credential_that_is_minted_again_unless_the_status_knows_it(planting):
    forget = {
        "smalt.openstack.delete": {"kinds": ["ApplicationCredential"], "names": [CREDENTIAL]},
        "when": "'adminApplicationCredential' not in smalt_cr.status",
    }
    crash = Crash(AtWrite((f"POST applicationcredentials/{CREDENTIAL}", 1)))
    with planting("ControlPlane", "Keystone", forget)() as trial, pytest.raises(AssertionError, match="minted twice"):
        live(trial, SmallPlaneLife, {"install": crash})


def test_a_seal_key_that_is_made_again_until_its_instance_exists(planting):
    key = "cloud-barbican-bao-unseal-key"
    read = {"smalt.openstack.read": {"kind": "OpenBaoCluster", "name": "cloud-barbican-bao"}, "register": "instance"}
    forget = {"smalt.openstack.delete": {"kinds": ["Secret"], "names": [key]}, "when": "not instance.found"}
    with (
        planting("ControlPlane", "Keystone", read, forget)() as trial,
        pytest.raises(AssertionError, match=f"key of Secret {key} was replaced"),
    ):
        live(trial, FullPlaneLife, {"install": Crash(AtWrite((f"POST secrets/{key}", 1)))})


@pytest.mark.parametrize(
    ("when", "route"),
    [
        ("smalt_cr.spec.deployment.replicas == 3", [0, 1]),
        ("smalt_cr.spec.ovn.centralRef.name == 'absent'", [1, "OVNCentralNotFound", 1]),
    ],
)
def test_a_child_that_outlives_the_spec_that_asked_for_it(planting, when, route):
    faulty = planting("Neutron", "Secrets", apply_config_map("extra", when=when))
    with pytest.raises(AssertionError, match="ConfigMap/extra is left over"):
        check_sequences(faulty, NeutronEdits, [{"deployment": {"replicas": 3}}, {}], [route])


def test_a_child_of_a_stale_spec_that_nothing_removes(planting):
    extra = apply_config_map("replicas-{{ smalt_cr.spec.deployment.replicas }}", owned=False)
    race = Race(planting("Neutron", "Database", extra), NeutronEdits, {}, {"deployment": {"replicas": 1}})
    for interfere in (race.edit_before, race.recreate_before):
        with pytest.raises(AssertionError, match="ConfigMap/replicas-2 is left over"):
            interfere(("POST secrets/neutron-basic-db-connection", 1))


def test_a_pass_that_reads_its_resource_again_half_way(planting):
    tasks = (apply_config_map("first", owned=False), {"smalt.openstack.begin": {"kind": "Neutron"}})
    race = Race(planting("Neutron", "Finalizer", *tasks), NeutronEdits, {}, {"deployment": {"replicas": 1}})
    point = ("PATCH configmaps/first", 1)
    with pytest.raises(AssertionError, match="the old pass claimed the edit"):
        race.edit_before(point)
    with pytest.raises(AssertionError, match="the old pass wrote to the successor"):
        race.recreate_before(point)


def test_an_operator_that_leaks(sandbox, smalt_kubeconfig, tmp_path):
    environment = {"TMPDIR": str(tmp_path), "PYTHONPATH": str(Path(__file__).with_name("leaky"))}
    with RunningOperator(sandbox, smalt_kubeconfig, environment=environment) as operator:
        before = idle_footprint(operator, tmp_path)
        come_and_go(sandbox, with_plane=False)
        assert grown([before, idle_footprint(operator, tmp_path)]) == {*ALLOWED_GROWTH}
