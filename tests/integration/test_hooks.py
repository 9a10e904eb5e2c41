"""When a site's hooks run, what they hold, and patches on the objects that a plane creates only once."""

import pytest

from smalt.runner.passes import PassRunner
from tests.support.driving import example
from tests.support.neutrons import config_of
from tests.support.planes import create_plane
from tests.support.sites import write_site

HOOKS = (
    *("before_secrets", "before_migration", "after_migration", "after_database", "before_hpa", "after_hpa"),
    *("before_ready", "after_ready", "before_deletion", "after_deletion"),
)
# A hook says that it ran, and waits or fails where an annotation names it.
TASKS = """
- smalt.openstack.status: {event: {reason: Hook, msg: NAME}}
- smalt.openstack.wait: {reason: Held, msg: NAME waits, requeue: 7}
  when: smalt_cr.metadata.annotations.wait | default('') == 'NAME'
- name: Try
  ansible.builtin.fail: {msg: "{{ smalt_cr.metadata.annotations.text | default('no way') }}"}
  when: smalt_cr.metadata.annotations.fail | default('') == 'NAME'
- name: Try in secret
  ansible.builtin.fail: {msg: hunter2}
  no_log: true
  when: smalt_cr.metadata.annotations.hide | default('') == 'NAME'
- ansible.builtin.fail: {msg: ran on after the wait}
  when: smalt_cr.metadata.annotations.wait | default('') == 'NAME'
"""
PATCHES = """
- target: {kind: ConfigMap, name: neutron-basic-config}
  patch: {data: {site.conf: "# {{ 7*7 }}"}}
- target: {kind: MariaDB}
  patch: [{op: add, path: /spec/imagePullSecrets, value: [{name: mirror}]}]
- target: {kind: Namespace}
  patch: {metadata: {labels: {istio-injection: enabled}}}
- target: {kind: Deployment, labelSelector: "app.kubernetes.io/instance=misfit"}
  patch: [{op: remove, path: /spec/paused}]
"""


@pytest.fixture(scope="module")
def site_runner(tmp_path_factory):
    files = {f"hooks/neutron/{name}.yml": TASKS.replace("NAME", name) for name in HOOKS}
    site = write_site(tmp_path_factory.mktemp("site"), {**files, "patches/all.yml": PATCHES})
    with PassRunner(["smalt.openstack.neutron"], site=site) as running:
        assert running.warm
        yield running


@pytest.fixture
def neutron(new_neutron, site_runner):
    driven = new_neutron()
    driven.runner = site_runner
    return driven


def ran(record):
    return [event["message"] for event in record.events if event["reason"] == "Hook"]


def runs_of(neutron, *hooks):
    return [message for _, _, message in neutron.events("Hook") if message in hooks]


def test_a_steps_hook_runs_in_each_pass_and_a_moments_once_for_its_occasion(neutron, api, namespace):
    moments = ("before_migration", "after_migration", "before_ready", "after_ready")
    announced = neutron.run_until(lambda record: "before_migration" in ran(record), "the hook before the migration")
    assert (neutron.child("Job", "-db-sync"), announced.requeue, announced.stable) == (None, 1, False)
    neutron.converge()
    assert runs_of(neutron, *moments) == [*moments]
    assert ran(neutron.run()) == ["before_secrets", "after_database", "before_hpa", "after_hpa"]
    assert config_of(api, neutron.child("Deployment"))["data"]["site.conf"] == "# {{ 7*7 }}"

    api.delete("Job", namespace, f"{neutron.name}-db-sync")
    api.wait_until_gone("Job", namespace, f"{neutron.name}-db-sync")
    neutron.converge()
    assert runs_of(neutron, *moments)[4:] == ["before_migration", "after_migration"]
    neutron.edit(deployment={"replicas": 1})
    neutron.converge()
    assert runs_of(neutron, *moments)[6:] == ["before_ready", "after_ready"]

    neutron.annotate({"wait": "before_deletion"})
    api.delete("Neutron", namespace, neutron.name)
    assert neutron.run().requeue == 7
    assert "deletionTimestamp" not in neutron.child("Database")["metadata"]
    neutron.annotate({"wait": "after_deletion"})
    neutron.run_until(lambda record: "after_deletion" in ran(record), "the hook after the deletion")
    assert neutron.get()["metadata"]["finalizers"] == ["smalt/site-hooks"]
    neutron.annotate({"wait": None})
    last = neutron.run()
    assert (ran(last), last.outcome, neutron.get()) == (["after_deletion"], "gone", None)


def test_an_upgrade_that_is_tried_again_runs_its_hook_again(neutron, sandbox, namespace):
    def set_release(release):
        neutron.edit(openStackRelease=release, image={"tag": release})

    neutron.converge()
    with sandbox.stand_ins.fail(namespace, "Job", f"{neutron.name}-db-expand"):
        for _ in range(2):
            set_release("2026.2")
            neutron.reach("DatabaseReady", "ExpandFailed")
            set_release("2026.1")
            neutron.converge()
    assert runs_of(neutron, "before_migration", "after_migration")[2:] == ["before_migration"] * 2


def test_a_hook_that_fails_or_waits_holds_what_follows(neutron, runner, api, namespace, tmp_path):
    proof = tmp_path / "proof"
    hostile = f"{{{{ lookup('pipe', 'touch {proof}') }}}}"
    neutron.annotate({"fail": "before_migration", "text": hostile, "smalt_site": str(tmp_path)})
    assert neutron.reach("DatabaseReady", "HookFailed").outcome == "failed"
    assert (
        neutron.condition("DatabaseReady")[2] == f'the site\'s hook neutron/before_migration failed at "Try": {hostile}'
    )
    neutron.annotate({"fail": None, "hide": "before_migration"})
    assert "no_log hides the cause" in neutron.run().msg and "hunter2" not in neutron.output
    assert not proof.exists() and neutron.child("Job", "-db-sync") is None

    neutron.annotate({"hide": None, "wait": "before_hpa"})
    record = neutron.reach("HPAReady", "Held")
    assert "after_hpa" not in ran(record) and record.steps["VPA"]["outcome"] == "done" and not record.errors
    neutron.annotate({"wait": "before_ready"})
    assert "after_ready" not in ran(neutron.reach("Ready", "Held"))

    neutron.annotate({"wait": None, "fail": "after_ready"})
    record = neutron.reach("AfterReadyHookDone", "HookFailed")
    assert (record.ready, record.outcome) == (True, "failed")
    neutron.annotate({"fail": None})
    assert "after_ready" in ran(neutron.run()) and neutron.condition("AfterReadyHookDone")[0] is None

    # A site that has lost its hooks must not hold the resource for ever.
    neutron.runner = runner
    neutron.delete()


def test_a_patch_that_does_not_fit_is_the_cause(new_neutron, namespace, drive, site_runner):
    misfit = drive(example("neutron.yaml", namespace, {"metadata": {"name": "misfit"}}))
    misfit.runner = site_runner
    misfit.reach("DeploymentReady", "PatchFailed")
    assert "patches/all.yml:8 does not fit Deployment misfit: remove /spec/paused" in misfit.record.msg
    assert misfit.child("Deployment") is None


def test_patches_reach_what_a_plane_has_already_created(sandbox, api, drive, namespace, site_runner):
    own = f"{namespace}-keystone"
    plane = create_plane(sandbox, drive, namespace, services={"keystone": {"namespace": {"name": own}}})
    plane.reach_true("InfrastructureReady")
    plane.runner = site_runner
    plane.run()
    [database] = api.list("MariaDB", own)
    assert database["spec"]["imagePullSecrets"] == [{"name": "mirror"}]
    assert api.get("Namespace", "", own)["metadata"]["labels"]["istio-injection"] == "enabled"
    assert not [change for change in plane.run().changes if change["kind"] in ("MariaDB", "Namespace")]
    api.delete("Namespace", "", own)
