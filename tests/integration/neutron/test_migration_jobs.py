"""When a migration Job is run again or left alone, and what a change of database does."""

import pytest

from smalt_sandbox import manifest
from tests.support.neutrons import NAME, changes, fails, is_silent, pod_of, with_words

JOB = f"{NAME}-db-sync"
GOOD, MISTYPED = "ghcr.io/c5c3/neutron", "ghcr.io/c5c3/nuetron"
UNSCHEDULABLE = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}


def waiting_for(reason):
    container = {"name": "db-sync", "image": MISTYPED, "imageID": "", "ready": False, "restartCount": 0}
    return {"containerStatuses": [{**container, "state": {"waiting": {"reason": reason}}}]}


def job_changes(record):
    return [change for change in changes(record) if " Job/" in change]


def begin_with_a_mistake(new_neutron):
    neutron = new_neutron(image={"repository": MISTYPED})
    neutron.reach("DatabaseReady", "DBSyncInProgress")
    return neutron


def pod_of_the_job(api, namespace):
    return api.wait_for(lambda: api.list("Pod", namespace, labels=f"job-name={JOB}"), "the Job's pod")[0]


def test_an_outdated_job_is_left_alone_only_while_it_may_be_at_work(sandbox, api, namespace, new_neutron):
    with sandbox.stand_ins.stop(namespace, "Job"):
        neutron = begin_with_a_mistake(new_neutron)
        pod = pod_of_the_job(api, namespace)["metadata"]["name"]

        def is_replaced(status, age):
            api.patch_status("Pod", namespace, pod, {"conditions": None, "containerStatuses": None, **status})
            neutron.clock_offset = age
            return job_changes(neutron.run(check=True)) == [f"create Job/{JOB}", f"delete Job/{JOB}"]

        assert not is_replaced(waiting_for("ImagePullBackOff"), 3600), "the spec still asks for this Job"
        neutron.edit(image={"repository": GOOD})
        for reason in ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError"):
            assert is_replaced(waiting_for(reason), -3600), reason
        assert is_replaced({"conditions": [UNSCHEDULABLE]}, -3600)
        assert not is_replaced(waiting_for("ContainerCreating"), -3600)
        assert is_replaced(waiting_for("ContainerCreating"), 121)
        (sidecar,) = waiting_for("ImagePullBackOff")["containerStatuses"]
        at_work = {**sidecar, "state": {"running": {}}}
        assert not is_replaced({"containerStatuses": [at_work, {**sidecar, "name": "sidecar"}]}, 3600)
        assert not is_replaced({"phase": "Running"}, 3600)


def test_correcting_the_image_replaces_the_job_once_its_pod_is_gone(sandbox, api, namespace, new_neutron):
    with sandbox.stand_ins.fail(namespace, "Job", reason="ImagePullBackOff"):
        neutron = begin_with_a_mistake(new_neutron)
        api.wait_for(lambda: pod_of_the_job(api, namespace)["status"].get("containerStatuses"), "the failed pull")
        assert not neutron.reach("Reconciling", "ImagePullBackOff").is_stalled
        neutron.clock_offset = 121
        assert neutron.run().cause[:2] == ("Stalled", "ImagePullBackOff")
        neutron.clock_offset = 0
        kubelet_is_away = sandbox.stand_ins.stop(namespace, "Job")
    with kubelet_is_away:
        neutron.edit(image={"repository": GOOD})
        assert job_changes(neutron.run()) == [f"delete Job/{JOB}"]
        assert job_changes(neutron.run()) == []
        assert neutron.condition("DatabaseReady")[1] == "DBSyncInProgress"
    neutron.converge()
    assert pod_of(neutron.child("Job", "-db-sync"))["containers"][0]["image"] == f"{GOOD}:2026.1"


def test_a_job_that_gets_no_pod_is_replaced_after_two_minutes(api, namespace, new_neutron):
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "none"}, "spec": {"hard": {"pods": "0"}}}
    path = f"/api/v1/namespaces/{namespace}/resourcequotas"
    api.request("POST", path, quota)
    api.request("PUT", f"{path}/none/status", {**quota, "status": {"hard": {"pods": "0"}, "used": {"pods": "0"}}})
    neutron = begin_with_a_mistake(new_neutron)
    neutron.edit(image={"repository": GOOD})
    neutron.clock_offset = -3600
    assert job_changes(neutron.run()) == []
    neutron.clock_offset = 121
    assert f"delete Job/{JOB}" in job_changes(neutron.run())
    assert api.list("Pod", namespace) == []


@pytest.mark.parametrize("made_by_a_predecessor", [False, True])
def test_another_database_gets_its_schema_before_the_pods_use_it(api, new_neutron, faulty_pass, made_by_a_predecessor):
    neutron = new_neutron(database={"clusterRef": None, "host": "old.example.com"})
    neutron.converge()
    if made_by_a_predecessor:
        api.patch("Job", neutron.namespace, JOB, {"metadata": {"annotations": {"smalt/acts-on": None}}})
        without_the_right = faulty_pass(neutron, "PATCH", "/jobs/", 403)
        assert (without_the_right.ready, without_the_right.errors, len(without_the_right.warnings)) == (True, [], 1)
        assert job_changes(neutron.run()) == [f"update Job/{JOB}"]
    is_silent(neutron)

    for edit, schema in (({"host": "new.example.com"}, "neutron_basic"), ({"database": "other"}, "other")):
        generation = neutron.child("Deployment")["metadata"]["generation"]
        neutron.edit(database=edit)
        assert neutron.run().changes == [], "the new one may be empty"
        address = f"new.example.com:3306/{schema}"
        fails(neutron, "SecretsReady", "DatabaseChangeRejected", with_words(f"smalt/database-address={address}"))
        neutron.annotate({"smalt/database-address": address})
        assert job_changes(neutron.run()) == [f"create Job/{JOB}", f"delete Job/{JOB}"]
        assert neutron.child("Deployment")["metadata"]["generation"] == generation
        neutron.converge()
        assert neutron.child("Deployment")["metadata"]["generation"] == generation + 1


def test_a_managed_database_is_not_moved_until_its_objects_are_deleted(sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    api.create(manifest("MariaDB", namespace, "second", spec=api.get("MariaDB", namespace, "openstack-db")["spec"]))
    for edit in ({"database": "other"}, {"database": "neutron_basic", "clusterRef": {"name": "second"}}):
        neutron.edit(database=edit)
        assert neutron.run().changes == []
        said = with_words('holds "neutron_basic" on MariaDB "openstack-db"', "Set it back", "The old schema stays")
        fails(neutron, "SecretsReady", "DatabaseChangeRejected", said)

    for kind in ("Grant", "User.k8s.mariadb.com", "Database"):
        api.delete(kind, namespace, NAME)
    neutron.converge()
    assert neutron.child("Database")["spec"]["mariaDbRef"]["name"] == "second"
    assert neutron.child("Job", "-db-sync")["metadata"]["annotations"]["smalt/acts-on"].startswith("second.")
    assert (namespace, "neutron_basic") not in sandbox.stand_ins.schemas.dropped
