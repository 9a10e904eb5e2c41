"""The older release's neutron-db-manage fails on a schema that the newer one has expanded."""

MARK = "smalt/schema-expanded-for"


def ask_for(neutron, release):
    neutron.edit(openStackRelease=release, image={"tag": release})


def config_of(neutron):
    return neutron.child("Deployment")["spec"]["template"]["spec"]["volumes"][0]["configMap"]["name"]


def test_a_config_edit_reaches_the_pods_after_an_upgrade_was_aborted(sandbox, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    before = config_of(neutron)
    ask_for(neutron, "2026.2")
    neutron.reach("DatabaseReady", "MigrateInProgress")

    with sandbox.stand_ins.fail(namespace, "Job", "neutron-basic-db-sync", message="Can't locate revision"):
        ask_for(neutron, "2026.1")
        neutron.edit(extraConfig={"quotas": {"quota_network": "77"}})
        neutron.converge(timeout=60)
    assert config_of(neutron) != before
    assert neutron.get()["metadata"]["annotations"][MARK] == "2026.2"
    assert MARK in neutron.condition("DatabaseReady")[2]

    ask_for(neutron, "2026.2")
    neutron.converge()
    assert neutron.status["installedRelease"] == "2026.2"
    assert MARK not in neutron.get()["metadata"]["annotations"]
    assert neutron.child("Job", "-db-sync")["spec"]["template"]["spec"]["containers"][0]["image"].endswith(":2026.2")
