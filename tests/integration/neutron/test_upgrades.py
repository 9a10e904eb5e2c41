"""Release upgrades: expand, migrate, roll out, contract; and each way to fail, refuse or abort one."""

import pytest

from tests.support.driving import example
from tests.support.neutrons import NAME, WORKERS, config_of, fails, holds, is_silent, pod_of, waits, with_words

PATH = "2026.1 → 2026.2"
OLD, NEW = (f"ghcr.io/c5c3/neutron:{release}" for release in ("2026.1", "2026.2"))
CONF = ["--config-file", "/etc/neutron/neutron.conf", "--config-file", "/etc/neutron/ml2_conf.ini"]
ROLLING = f"Migrate complete, waiting for Deployment rollout: {PATH}"
NOT_ROLLED_OUT = "Waiting for the upgraded image to finish rolling out before contracting the database schema"


def ask_for(neutron, release):
    neutron.edit(openStackRelease=release, image={"tag": release, "digest": None})


def image_of(workload):
    return pod_of(workload)["containers"][0]["image"]


def phase_jobs(neutron):
    return [job for job in ("expand", "migrate", "contract") if neutron.child("Job", f"-db-{job}")]


def upgrade_events(neutron):
    return [(kind, reason) for kind, reason, _ in neutron.events() if reason != "DatabaseSynced"]


def fail_and_recover(neutron, running, failed, arguments):
    """The phase's Job runs, fails, and is retried by deleting it."""
    title = failed.removesuffix("Failed")
    api, namespace, name = neutron.api, neutron.namespace, f"{NAME}-db-{title.lower()}"
    with neutron.sandbox.stand_ins.fail(namespace, "Job", name):
        neutron.run()
        waits(neutron, "DatabaseReady", running, f"{title} phase running: {PATH}", 30)
        job = api.wait_for_condition("Job", namespace, name, "Failed")
    (container,) = pod_of(job)["containers"]
    assert (container["name"], container["image"], job["spec"]["backoffLimit"]) == (f"db-{title.lower()}", NEW, 4)
    assert container["command"] == ["neutron-db-manage", *CONF, *arguments]
    assert [(run["metric"], run["result"]) for run in neutron.run().job_runs] == [("db_sync", "failed")]
    fails(neutron, "DatabaseReady", failed, with_words(f"{title} job {name} failed: "))
    is_silent(neutron)
    assert neutron.status["installedRelease"] == "2026.1"

    api.delete("Job", namespace, name)
    neutron.run()
    job = api.wait_for_condition("Job", namespace, name, "Complete")
    assert [run["result"] for run in neutron.run().job_runs] == ["succeeded"]
    counted = neutron.get()["metadata"]["annotations"][f"cobaltcore.c5c3.io/last-db-{title.lower()}-job-uid"]
    assert counted == job["metadata"]["uid"]


def test_an_upgrade_in_which_each_phase_fails_once(sandbox, api, namespace, new_neutron):
    neutron = new_neutron(ovnDBSync={"schedule": "0 0 29 2 *"})
    neutron.converge()
    config_maps = api.list("ConfigMap", namespace)
    ask_for(neutron, "2026.2")

    neutron.run()
    waits(neutron, "DatabaseReady", "ExpandInProgress", f"Expand phase running: {PATH}", 0)
    assert (neutron.status["upgradePhase"], neutron.status["targetRelease"]) == ("Expanding", "2026.2")
    assert image_of(neutron.child("CronJob", "-ovn-db-sync")) == NEW
    fail_and_recover(neutron, "ExpandInProgress", "ExpandFailed", ["upgrade", "--expand"])
    waits(neutron, "DatabaseReady", "MigrateInProgress", f"Migrate phase running: {PATH}", 0)
    fail_and_recover(neutron, "MigrateInProgress", "MigrateFailed", ["current"])
    waits(neutron, "DatabaseReady", "UpgradeRollingUpdate", ROLLING, 0)
    assert image_of(neutron.child("Deployment")) == OLD

    def does_not_contract():
        neutron.run()
        waits(neutron, "DeploymentReady", "WaitingForDeployment", NOT_ROLLED_OUT, 10)
        waits(neutron, "DatabaseReady", "UpgradeRollingUpdate", ROLLING, 10)
        assert (neutron.status["upgradePhase"], phase_jobs(neutron)) == ("RollingUpdate", ["expand", "migrate"])

    def api_counts(*counts):
        fields = ("replicas", "updatedReplicas", "readyReplicas")
        api.wait_for_object(
            "Deployment", namespace, NAME, lambda found: tuple(found["status"][field] for field in fields) == counts
        )

    def runs(image):
        return lambda pod: pod["spec"]["containers"][0]["image"] == image

    draining = sandbox.stand_ins.hold(namespace, "Deployment", name=NAME, where=runs(OLD))
    with sandbox.stand_ins.fail(namespace, "Deployment", name=NAME, where=runs(NEW)):
        neutron.run()
        api_counts(3, 1, 2)
        does_not_contract()
    # The Deployment now counts only new pods, while the old ones are still terminating.
    api_counts(2, 2, 2)
    assert len([*filter(runs(OLD), api.list("Pod", namespace, labels="app.kubernetes.io/component=api"))]) == 2
    does_not_contract()
    draining.release()

    assert neutron.reach("DeploymentReady", "DeploymentReady").requeue == 1
    assert (neutron.status["upgradePhase"], phase_jobs(neutron)) == ("Contracting", ["expand", "migrate"])
    assert {image_of(neutron.child("Deployment", worker)) for worker in WORKERS} == {OLD}
    fail_and_recover(neutron, "ContractInProgress", "ContractFailed", ["upgrade", "--contract"])
    holds(neutron, "DatabaseReady", "DatabaseSynced", f"Database schema is up to date (upgraded {PATH})")
    assert (neutron.status["installedRelease"], neutron.status["installedImage"]) == ("2026.2", OLD)
    assert not neutron.status.keys() & {"upgradePhase", "targetRelease"}

    neutron.converge()
    assert neutron.status["installedImage"] == image_of(neutron.child("Job", "-db-sync")) == NEW
    assert {image_of(found) for found in api.list("Deployment", namespace)} == {NEW}
    assert upgrade_events(neutron) == [
        ("Normal", "UpgradeInitiated"),
        ("Warning", "ExpandFailed"),
        ("Normal", "ExpandComplete"),
        ("Warning", "MigrateFailed"),
        ("Normal", "MigrateComplete"),
        ("Normal", "DeploymentRolloutComplete"),
        ("Warning", "ContractFailed"),
        ("Normal", "UpgradeComplete"),
    ]

    assert api.list("ConfigMap", namespace) == config_maps
    command = pod_of(neutron.child("Deployment"))["containers"][0]["command"]
    hook = command[command.index("--hook-asap") + 1]
    assert hook == "exec:rm -f /var/lib/neutron/draining /tmp/neutron_start_time* /tmp/neutron_first_worker*"
    with_tmp = {
        workload["metadata"]["name"]
        for kind in ("Deployment", "CronJob", "Job")
        for workload in api.list(kind, namespace)
        if {"name": "tmp", "emptyDir": {}} in pod_of(workload)["volumes"]
        and {"name": "tmp", "mountPath": "/tmp"} in pod_of(workload)["containers"][0]["volumeMounts"]
    }
    assert with_tmp == {NAME, f"{NAME}-ovn-db-sync"}


@pytest.fixture(scope="module")
def installed(sandbox, drive):
    with sandbox.namespace() as namespace:
        sandbox.seed_neutron(namespace)
        neutron = drive(example("neutron.yaml", namespace))
        neutron.converge()
        yield neutron


@pytest.mark.parametrize(
    ("phase", "jobs"),
    [
        ("Expanding", ["expand"]),
        ("Migrating", ["expand", "migrate"]),
        ("RollingUpdate", ["expand", "migrate"]),
        ("Contracting", ["expand", "migrate", "contract"]),
    ],
)
def test_each_phase_can_be_aborted(api, installed, phase, jobs):
    neutron = installed
    ask_for(neutron, "2026.2")
    neutron.run_until(lambda _: neutron.status.get("upgradePhase") == phase, phase)
    neutron.run()
    assert (neutron.status["upgradePhase"], phase_jobs(neutron)) == (phase, jobs)
    before = neutron.condition("DatabaseReady")

    # The image still names the new release, which must not block the way out.
    neutron.edit(openStackRelease="2026.1")
    record = neutron.run()
    assert (record.requeue, [event["reason"] for event in record.events]) == (0, ["UpgradeAborted"])
    assert (phase_jobs(neutron), neutron.condition("DatabaseReady")) == ([], before)
    assert not neutron.status.keys() & {"upgradePhase", "targetRelease"}

    ask_for(neutron, "2026.1")
    neutron.converge()
    assert (neutron.status["installedRelease"], image_of(neutron.child("Deployment"))) == ("2026.1", OLD)


def test_a_config_edit_reaches_the_pods_after_an_upgrade_was_aborted(sandbox, api, installed):
    """The older neutron-db-manage fails on a schema that the newer one has expanded."""
    neutron, namespace, mark = installed, installed.namespace, "smalt/schema-expanded-for"
    before = config_of(api, neutron.child("Deployment"))["data"]
    ask_for(neutron, "2026.2")
    neutron.reach("DatabaseReady", "MigrateInProgress")

    with sandbox.stand_ins.fail(namespace, "Job", f"{NAME}-db-sync", message="Can't locate revision"):
        ask_for(neutron, "2026.1")
        neutron.edit(extraConfig={"quotas": {"quota_network": "77"}})
        neutron.converge(timeout=60)
    assert config_of(api, neutron.child("Deployment"))["data"] != before
    assert neutron.get()["metadata"]["annotations"][mark] == "2026.2"
    assert mark in neutron.condition("DatabaseReady")[2]

    ask_for(neutron, "2026.2")
    neutron.converge()
    assert neutron.status["installedRelease"] == "2026.2"
    assert mark not in neutron.get()["metadata"]["annotations"]
    assert image_of(neutron.child("Job", "-db-sync")) == NEW


def test_refused_transitions_start_nothing(api, new_neutron):
    neutron, digest = new_neutron(), "sha256:" + "ab" * 32
    neutron.converge()

    def refused(reason, *words):
        record = neutron.run()
        fails(neutron, "DatabaseReady", reason, with_words(*words))
        assert [(event["type"], event["reason"]) for event in record.events] == [("Warning", reason)]
        # Its own annotation follows a status that was edited.
        assert [change for change in record.changes if change["kind"] != "Neutron"] == []

    def stored(**status):
        api.patch_status("Neutron", neutron.namespace, NAME, status)

    neutron.edit(openStackRelease="2026.2", image={"tag": "2026.1-p1"})
    assert (neutron.run().events, neutron.record.changes) == ([], [])
    waits(neutron, "DatabaseReady", "ImageReleaseMismatch", with_words("2026.1-p1", "2026.2"), 30)
    ask_for(neutron, "2027.1")
    refused("UpgradePathInvalid", "2026.1", "2027.1")
    is_silent(neutron)
    ask_for(neutron, "2026.1")
    stored(installedRelease="2026.2")
    refused("DowngradeNotSupported", "2026.2", "2026.1")
    stored(installedRelease="zed")
    refused("VersionParseError", "zed", "2026.1")

    stored(installedRelease="2026.1", installedImage=f"ghcr.io/c5c3/neutron@{digest}")
    neutron.edit(openStackRelease="2026.2", image={"tag": None, "digest": digest})
    refused("ImageReleaseMismatch", digest, "set spec.image", "status.installedRelease")
    assert "upgradePhase" not in neutron.status

    ask_for(neutron, "2026.2")
    neutron.run()
    ask_for(neutron, "2027.1")
    refused(
        "UpgradeTargetChanged",
        f"Spec release changed to 2027.1 during active upgrade {PATH}; complete or roll back the current upgrade first",
    )
    neutron.edit(openStackRelease="2026.2", image={"tag": None, "digest": digest})
    refused("ImageReleaseMismatch", digest, PATH, "abort")
    assert (neutron.status["upgradePhase"], neutron.status["targetRelease"]) == ("Expanding", "2026.2")

    stored(installedImage=OLD)
    ask_for(neutron, "2026.1")
    neutron.converge()
