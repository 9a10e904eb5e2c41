"""A Neutron that comes back from a backup or a manifest, to children that have lost their owner references."""

from tests.support.driving import example
from tests.support.neutrons import NAME, OPTIONAL_CHILDREN, children, pod_of
from tests.support.restores import identities, orphan, restore, strip_labels

OLD, NEW = ({"openStackRelease": release, "image": {"tag": release}} for release in ("2026.1", "2026.2"))


def images(api, namespace):
    workloads = (*api.list("Deployment", namespace), *api.list("Job", namespace))
    return {
        each["metadata"]["name"].removeprefix(NAME): pod_of(each)["containers"][0]["image"][-6:] for each in workloads
    }


def test_labels_come_with_no_restart_and_carry_it_through_a_restore(sandbox, api, namespace, new_neutron):
    neutron = new_neutron(**OPTIONAL_CHILDREN)
    neutron.converge()
    strip_labels(api, namespace)
    before, names = identities(api, namespace), children(neutron).keys()
    neutron.converge()
    assert identities(api, namespace) == before
    owner = {"kind": "Neutron", "name": NAME, "namespace": namespace}
    labels = {f"openstack.c5c3.io/owner-{key}": value for key, value in owner.items()}
    assert all(labels.items() <= child["metadata"]["labels"].items() for child in children(neutron).values())

    restore((sandbox, namespace))
    neutron.memo, before = "", identities(api, namespace)
    neutron.converge()
    assert children(neutron).keys() == names
    assert identities(api, namespace) == before


def test_an_upgrade_goes_on_from_its_phase_and_is_never_undone(sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    neutron.edit(**NEW)
    neutron.run_until(lambda record: record.status.get("upgradePhase") == "Migrating", "the second phase")
    restore((sandbox, namespace))
    neutron.reach("DatabaseReady", "MigrateInProgress")
    found = images(api, namespace)
    assert (found.pop("-db-migrate"), set(found.values())) == ("2026.2", {"2026.1"})
    neutron.converge()

    def set_back(saved):
        if saved["kind"] == "Neutron":
            saved["spec"]["openStackRelease"] = saved["spec"]["image"]["tag"] = "2026.1"

    restore((sandbox, namespace), edit=set_back)
    neutron.reach("DatabaseReady", "DowngradeNotSupported")
    assert (api.list("Job", namespace), set(images(api, namespace).values())) == ([], {"2026.2"})

    # A manifest has no annotation of Smalt's, so the orphans hand the release on.
    assert orphan(neutron).outcome == "gone"
    api.create(example("neutron.yaml", namespace))
    neutron.reach("DatabaseReady", "DowngradeNotSupported")
    assert (api.list("Job", namespace), neutron.status["installedRelease"]) == ([], "2026.2")


def test_orphans_stay_and_are_taken_back(sandbox, api, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    neutron.annotate({"smalt/drop-database": "true"})
    names, before = children(neutron).keys(), identities(api, namespace)
    own = f"neutrons.neutron.openstack.c5c3.io/{NAME}"

    assert orphan(neutron).outcome == "gone"
    assert len(neutron.events("ChildrenOrphaned")) == 1
    api.create(example("neutron.yaml", namespace))
    neutron.converge()
    assert identities(api, namespace) | {own: None} == before | {own: None}
    assert children(neutron).keys() == names

    api.delete("Neutron", namespace, NAME, propagation="Foreground")
    neutron.run_until(lambda record: record.outcome == "gone", "its end")
    assert (namespace, "neutron_basic") in sandbox.stand_ins.schemas.present
    api.create(example("neutron.yaml", namespace))
    neutron.converge()
    assert (namespace, "neutron_basic") not in sandbox.stand_ins.schemas.dropped
