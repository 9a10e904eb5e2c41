"""Options that are secrets: through a Secret to the pods, and nowhere else."""

import json

from oslo_config import cfg

from tests.support.neutrons import WORKERS, config_of, is_silent, pod_of, waits, with_words

FILE = "/etc/neutron-secret/options.conf"
AWKWARD = " 'pa$$ \\$word#\" "


def secret_name(workload):
    (volume,) = (volume for volume in pod_of(workload)["volumes"] if volume["name"] == "secret-config")
    container = pod_of(workload)["containers"][0]
    assert {"name": "secret-config", "mountPath": "/etc/neutron-secret", "readOnly": True} in container["volumeMounts"]
    assert FILE in json.dumps([container["command"], container.get("env")])
    return volume["secret"]["secretName"]


def as_read(api, workload, tmp_path):
    """By the real oslo.config."""
    (tmp_path / "a.conf").write_text(
        api.secret(workload["metadata"]["namespace"], secret_name(workload))["options.conf"]
    )
    conf = cfg.ConfigOpts()
    for section in ("designate", "ironic"):
        conf.register_opt(cfg.StrOpt("password"), section)
    conf.register_opt(cfg.MultiStrOpt("backend_argument"), "cache")
    conf(["--config-file", str(tmp_path / "a.conf")], use_env=False)
    return conf


def test_a_neutrons_pods_read_them_from_a_secret(api, namespace, new_neutron, tmp_path):
    api.put_secret(namespace, "ironic", {"password": "from-echo\n"})
    written = {
        "designate": {"password": "inline-$$one", "username": "dns"},
        "cache": {"backend_argument": "a:1,url:b:11211,c:11211"},
    }
    supplied = {"ironic": {"password": {"secretRef": {"name": "ironic", "key": "password"}}}}
    neutron = new_neutron(extraConfig=written, extraConfigFrom=supplied, ovnDBSync={})
    neutron.run()
    problem = with_words(f"{namespace}/ironic", "[ironic] password", 'key "password" has a line break')
    waits(neutron, "SecretsReady", "WaitingForOptionSecret", problem, 15)
    assert "from-echo" not in neutron.output

    api.put_secret(namespace, "ironic", {"password": AWKWARD})
    neutron.converge()
    deployment = neutron.child("Deployment")
    others = [neutron.child("Deployment", suffix) for suffix in WORKERS]
    others += [neutron.child("CronJob", "-ovn-db-sync"), neutron.child("Job", "-db-sync")]
    assert {secret_name(one) for one in others} == {secret_name(deployment)}
    conf = as_read(api, deployment, tmp_path)
    assert (conf.designate.password, conf.ironic.password) == ("inline-$one", AWKWARD)
    assert conf.cache.backend_argument == ["a:1", "url:b:11211,c:11211"]
    files = config_of(api, deployment)["data"]
    assert "[designate]\nusername = dns\n" in files["neutron.conf"]
    assert "inline-" not in json.dumps([files, deployment])
    is_silent(neutron)

    api.put_secret(namespace, "ironic", {"password": "rotated"})
    neutron.run_until(lambda _: api.secret(namespace, secret_name(deployment)) is None, "the old Secret's removal")
    assert as_read(api, neutron.child("Deployment"), tmp_path).ironic.password == "rotated"


def test_so_does_the_agent_which_then_drops_a_config_map_that_held_one(api, namespace, new_agent, tmp_path):
    agent = new_agent(extraConfig={"ironic": {"password": "inline-one"}})
    agent.converge()
    daemon_set = agent.child("DaemonSet", "-metadata-agent")
    assert as_read(api, daemon_set, tmp_path).ironic.password == "inline-one"

    current = config_of(api, daemon_set)
    marks = {key: current["metadata"][key] for key in ("labels", "namespace", "ownerReferences")}
    for suffix, line in (("00000000", "password = inline-one"), ("11111111", "username = a")):
        metadata = {**marks, "name": f"agent-config-{suffix}"}
        api.create({**current, "metadata": metadata, "data": {"a.ini": f"[ironic]\n{line}\n"}})
    agent.edit(extraConfig=None)
    agent.run_until(lambda _: api.secret(namespace, secret_name(daemon_set)) is None, "the Secret's removal")
    assert "secret-config" not in json.dumps(agent.child("DaemonSet", "-metadata-agent")["spec"])
    assert api.get("ConfigMap", namespace, "agent-config-00000000") is None
    assert api.get("ConfigMap", namespace, "agent-config-11111111")
