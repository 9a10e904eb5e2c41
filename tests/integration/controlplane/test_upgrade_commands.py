"""An upgrade as a person at a workstation does it, with their own images and hooks.

The tests share the plane and run in order.
"""

import pytest

from smalt.runner.passes import PassRunner
from smalt.shim.controllers import PLAYBOOKS
from tests.support.driving import example
from tests.support.planes import create_plane
from tests.support.sites import write_site
from tests.support.upgrades import HOLD, NEW, OLD, child_of, moved, reported
from tests.support.workstation import Workstation

DIGESTS = {OLD: "sha256:" + "1" * 64, NEW: "sha256:" + "2" * 64}
HOOKS = ("before_upgrade", "after_upgrade_keystone", "before_upgrade_placement", "after_upgrade")
TASKS = """
- name: Try
  ansible.builtin.fail: {msg: no way}
  when: smalt_cr.metadata.annotations.fail | default('') == 'NAME'
- smalt.openstack.status: {event: {reason: Hook, msg: NAME}}
"""
MIRROR = """
- target: {kind: Placement|Horizon}
  patch:
    - {op: replace, path: /spec/image/repository, value: elsewhere/image}
"""


def services(release):
    return {"placement": {"image": {"repository": "mirror/placement", "digest": DIGESTS[release]}}, "horizon": {}}


@pytest.fixture(scope="module")
def site_runner(tmp_path_factory):
    files = {f"hooks/controlplane/{name}.yml": TASKS.replace("NAME", name) for name in HOOKS}
    files["patches/mirror.yml"] = MIRROR
    with PassRunner(
        [PLAYBOOKS["ControlPlane"], PLAYBOOKS["KeystoneService"]],
        site=write_site(tmp_path_factory.mktemp("site"), files),
    ) as runner:
        assert runner.warm
        yield runner


@pytest.fixture(scope="module")
def plane(sandbox, drive, site_runner):
    with sandbox.namespace() as namespace:
        sandbox.stand_ins.deploy_services(namespace)
        plane = create_plane(sandbox, drive, namespace, services=services(OLD))
        plane.runner = site_runner
        plane.run_all_until(lambda record: record.outcome == "done" and not record.changes, "the install")
        yield plane


@pytest.fixture
def workstation(sandbox, site_runner, tmp_path):
    return Workstation(sandbox, site_runner, tmp_path)


def smalt(workstation, *arguments, **options):
    return workstation.run(*arguments, "--site", workstation.runner.site, **options)


def hooks_that_ran(plane):
    return [message for _, _, message in plane.events("Hook")]


def file_for(workstation, plane, release, hold=None):
    spec = {"openStackRelease": release, "services": services(NEW)}
    patch = {"spec": spec, "metadata": {"annotations": {HOLD: hold}}}
    return workstation.file(example("controlplane-minimal.yaml", plane.namespace, patch))


def test_a_skipped_release_is_refused_before_any_write(sandbox, plane, workstation):
    mark = sandbox.audit.mark()

    refused = smalt(workstation, "apply", "-f", file_for(workstation, plane, "2027.1"), exit_code=1)

    assert "2027.1 skips a release, since keystone has 2026.1; upgrade to 2026.2 first" in refused.output
    assert workstation.writes(mark) == []


def test_the_plan_shows_the_stages_up_to_a_hold(plane, workstation):
    shown = smalt(workstation, "plan", "-f", file_for(workstation, plane, NEW, hold="horizon")).stdout

    assert (
        f"Stages of ControlPlane {plane.namespace}/cloud, each verified before the next:\n"
        "  1. keystone goes from 2026.1 to 2026.2\n"
        "  2. placement goes from 2026.1 to 2026.2\n"
        "  3. horizon is held on 2026.1\n"
    ) in shown
    assert moved(plane) == []


def test_an_image_that_is_left_behind_is_found_before_anything_moves(plane):
    plane.edit(openStackRelease=NEW)

    record = plane.run()

    message = "spec.services.placement.image is still the image of 2026.1; set it to a 2026.2 image"
    assert record.progress == ["Stalled", "ImageReleaseMismatch", message]
    assert (plane.status["updatePhase"], moved(plane)) == ("Updating", [])


def test_a_failing_hook_moves_nothing_and_the_way_back_forgets_one_that_ran(sandbox, plane):
    plane.annotate({"fail": "before_upgrade"})
    plane.edit(services=services(NEW))
    record = plane.run()
    assert record.cause[1:] == ("HookFailed", 'the site\'s hook controlplane/before_upgrade failed at "Try": no way')
    assert (plane.status["updatePhase"], moved(plane), record.ready) == ("Updating", [], True)

    with sandbox.stand_ins.stop(plane.namespace, "Keystone"):
        plane.annotate({"fail": None})
        plane.run()
        assert (moved(plane), plane.condition("UpgradeHooksDone")[0]) == (["keystone"], None)
        plane.edit(openStackRelease=OLD, services=services(OLD))
        plane.run()
    assert (moved(plane), hooks_that_ran(plane)) == ([], ["before_upgrade"])
    assert "smalt/hook-upgrade" not in plane.get()["metadata"]["annotations"]


def test_a_service_keeps_its_image_until_the_one_before_has_rolled_out(sandbox, plane):
    def has_installed(keystone):
        return keystone["status"]["installedRelease"] == NEW and keystone["status"]["conditions"][0]["type"] == "Ready"

    with sandbox.stand_ins.hold(plane.namespace, "Deployment", name="cloud-keystone"):
        plane.edit(openStackRelease=NEW, services=services(NEW))
        plane.run()
        plane.api.wait_for_object("Keystone", plane.namespace, "cloud-keystone", has_installed, "its new schema")
        record = plane.run()

    assert (record.ready, record.cause.state, moved(plane)) == (True, "Reconciling", ["keystone"])
    assert reported(plane, "upgrade") == {"keystone": "Upgrading", "placement": "Pending", "horizon": "Pending"}
    assert child_of(plane, "placement")["spec"]["image"]["digest"] == DIGESTS[OLD]


def test_a_failing_hook_after_a_service_stops_the_next(plane):
    plane.annotate({"fail": "after_upgrade_keystone"})

    plane.run_until(lambda record: record.errors, "the hook")

    assert "after_upgrade_keystone failed" in plane.condition("UpgradeHooksDone")[2]
    assert moved(plane) == ["keystone"]
    plane.annotate({"fail": None})


def test_a_held_plane_rotates_its_credential(plane, workstation):
    before = plane.status["adminApplicationCredential"]["id"]
    plane.annotate({HOLD: "placement"})
    plane.reach("Stalled", "UpgradeHeld")

    smalt(workstation, "rotate", "controlplane/cloud", "-n", plane.namespace, "--timeout=2m")

    credential = plane.status["adminApplicationCredential"]
    assert (credential["id"] != before, credential.get("superseded")) == (True, None)
    assert (plane.condition("Stalled")[1], moved(plane)) == ("UpgradeHeld", ["keystone"])
    plane.annotate({HOLD: None})


def test_apply_tells_of_each_service(plane, workstation):
    shown = smalt(workstation, "apply", "-f", file_for(workstation, plane, NEW), "--timeout", "5m").stdout

    told = [
        line.rpartition(": ")[2] for line in shown.splitlines() if line.split()[1:2] in (["upgrading"], ["upgraded"])
    ]
    assert [line for line in told if "verified" in line] == [
        f"{name} is verified on 2026.2" for name in ("keystone", "placement", "horizon")
    ]
    assert "horizon keeps 2026.1 until its turn for 2026.2" in shown
    assert hooks_that_ran(plane) == ["before_upgrade", *HOOKS]
    assert child_of(plane, "placement")["spec"]["image"]["digest"] == DIGESTS[NEW]
    assert plane.status["updatePhase"] == "Idle"
