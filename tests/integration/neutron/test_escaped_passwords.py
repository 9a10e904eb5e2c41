"""A `$` in a value that pods get through the environment, where oslo.config would expand it."""

from tests.support.neutrons import WORKERS, is_silent, pod_of, rotate


def environment_value(api, workload, variable):
    (source,) = (entry for entry in pod_of(workload)["containers"][0]["env"] if entry["name"] == variable)
    reference = source["valueFrom"]["secretKeyRef"]
    return reference["name"], api.secret(workload["metadata"]["namespace"], reference["name"])[reference["key"]]


def test_every_pod_of_a_neutron_gets_it_escaped(sandbox, api, namespace, new_neutron):
    api.put_secret(namespace, "nova", {"password": "n$ova"})
    rotate(api, namespace, "keystone-admin", {"password": "a$word"})
    neutron = new_neutron(nova={"serviceUser": {"secretRef": {"name": "nova"}}}, ovnDBSync={})
    neutron.converge()
    copy = f"{neutron.name}-escaped-passwords"
    workers = [neutron.child("Deployment", suffix) for suffix in WORKERS]
    for workload in (neutron.child("Deployment"), *workers, neutron.child("CronJob", "-ovn-db-sync")):
        assert environment_value(api, workload, "OS_NOVA__PASSWORD") == (copy, r"n\$ova")
    variable = "OS_KEYSTONE_AUTHTOKEN__PASSWORD"
    assert environment_value(api, neutron.child("Deployment"), variable) == (copy, r"a\$word")
    is_silent(neutron)

    rotate(api, namespace, "keystone-admin", {"password": "plain"})
    with sandbox.stand_ins.hold(namespace, "Deployment", name=neutron.name):
        neutron.run()
        assert environment_value(api, neutron.child("Deployment"), variable) == ("keystone-admin", "plain")
        neutron.run()
        assert api.secret(namespace, copy).keys() == {"authtoken", "nova-notifier"}, "the old pods still read it"
    neutron.run_until(lambda _: api.secret(namespace, copy).keys() == {"nova-notifier"}, "the old copy's removal")

    neutron.edit(nova=None)
    neutron.run_until(lambda _: api.secret(namespace, copy) is None, "the Secret's removal")


def test_so_does_the_agent(api, namespace, new_agent):
    api.put_secret(namespace, "shared", {"shared_secret": "a$word"})
    agent = new_agent(novaMetadata={"sharedSecretRef": {"name": "shared"}})
    agent.converge()
    daemon_set = agent.child("DaemonSet", "-metadata-agent")
    assert environment_value(api, daemon_set, "OS_DEFAULT__METADATA_PROXY_SHARED_SECRET")[1] == r"a\$word"
