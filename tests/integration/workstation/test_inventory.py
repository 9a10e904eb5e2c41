"""Several sites from one inventory, and the modules that look at a resource or pause it."""

import shutil

import yaml

from smalt.runner.passes import PassRunner
from tests.support.driving import ROOT
from tests.support.stock import ansible_playbook
from tests.support.workstation import operator_lease

EXAMPLE = ROOT / "examples" / "inventory"
NAME = "neutron-basic"


def written(path, content):
    path.write_text(yaml.safe_dump(content))
    return path


def test_the_example_rolls_out_site_by_site(sandbox, api, namespace, tmp_path):
    with sandbox.namespace() as second:
        sites = {"staging": namespace, "production": second}
        (tmp_path / ".kube").mkdir()
        for site, name in sites.items():
            sandbox.seed_neutron(name)
            shutil.copy(sandbox.users.kubeconfig(site), tmp_path / ".kube" / site)
        hosts = {site: {"smalt_namespace": name} for site, name in sites.items()} | {"database": {}}
        ours = written(tmp_path / "hosts.yml", {"all": {"hosts": hosts}})

        def run(playbook, *flags, exit_code=0, **environment):
            flags = ("-i", EXAMPLE / "hosts.yml", "-i", ours, *flags)
            result = ansible_playbook(playbook, "/absent", *flags, environment={"HOME": str(tmp_path), **environment})
            assert result.returncode == exit_code, result.stdout[-3000:]
            assert "database " not in result.stdout.partition("PLAY RECAP")[2]
            return result.stdout

        halted = run("smalt.openstack.neutron", "-esmalt_serial=1", exit_code=2)
        assert (f"{namespace}/{NAME} does not exist" in halted, second in halted) == (True, False)
        limited = run("smalt.openstack.neutron", "--limit=production", exit_code=2)
        assert (f"{second}/{NAME} does not exist" in limited, namespace in limited) == (True, False)
        refused = run("smalt.openstack.bootstrap", "-esmalt_file=cloud.yaml", exit_code=2)
        assert "prepare one site at a time, as with --limit staging" in refused

        mark = sandbox.audit.mark()
        assert f"[production] ready     Neutron {second}/{NAME}" in run(EXAMPLE / "rollout.yml")
        for site, replicas in (("staging", 1), ("production", 3)):
            assert api.get("Deployment", sites[site], NAME)["spec"]["replicas"] == replicas
            assert {one.namespace for one in sandbox.audit.writes(mark, user=site)} - {""} == {sites[site]}

        api.delete("Secret", second, "neutron-db")
        steps = run("smalt.openstack.neutron", "--tags=secrets", ANSIBLE_STDOUT_CALLBACK="smalt.openstack.steps")
        assert [steps.count(f"{one} Secrets ") for one in ("[staging] done    ", "[production] waiting ")] == [1, 1]


def test_without_the_group_only_localhost_runs_and_with_an_empty_one_nothing(tmp_path):
    def hosts_of(inventory):
        flags = ("-i", written(tmp_path / "hosts.yml", inventory), "--list-hosts")
        listed = ansible_playbook("smalt.openstack.converge", "/absent", *flags).stdout
        assert "hosts (" in listed, listed
        return {line.strip() for line in listed.splitlines() if line.startswith(" " * 6)}

    plays = [play for file in (ROOT / "playbooks").glob("*.yml") for play in yaml.safe_load(file.read_text())]
    assert len({(play["hosts"], play["vars"]["ansible_connection"]) for play in plays}) == 1
    others = {"web": {"hosts": {"web1": None}}}
    assert hosts_of(others) == {"localhost"}
    assert hosts_of(others | {"smalt_sites": {"hosts": {}}}) == set()


def test_the_warm_runner_loads_a_play_for_sites_without_a_warning(capfd):
    with PassRunner(["smalt.openstack.credential_rotation"]) as runner:
        assert runner.warm
    assert capfd.readouterr().err == ""


def test_one_group_of_defaults_serves_info_pause_and_a_pass(smalt, sandbox, api, namespace, new_neutron, tmp_path):
    neutron = new_neutron()
    api.delete("Secret", namespace, "neutron-db")
    neutron.run()
    it = {"kind": "Neutron", "name": NAME}
    steps = {
        "absent": {"smalt.openstack.info": it | {"name": "other"}},
        "rehearsed": {"smalt.openstack.pause": it, "check_mode": True, "diff": True},
        "unconfirmed": {"smalt.openstack.pause": it | {"timeout": 0}, "ignore_errors": True},
        "again": {"smalt.openstack.pause": it | {"wait": False}},
        "paused": {"smalt.openstack.info": {}},
        "resumed": {"smalt.openstack.pause": it | {"state": "resumed"}},
        "smalt_cr": {"smalt.openstack.begin": it, "check_mode": True},
        "seen": {"smalt.openstack.info": it},
    }
    that = [
        "absent.resources == [] and not absent.ready",
        "rehearsed is changed and rehearsed.diff[0].after.paused",
        "unconfirmed is changed and 'the operator other has not confirmed the pause' in unconfirmed.msg",
        "again is not changed and paused.resources[0].tree.paused and resumed is changed",
        "not seen.ready and seen.resources == status.resources",
    ]
    cluster = {"kubeconfig": str(smalt.kubeconfig), "namespace": namespace}
    tasks = [*(task | {"register": name} for name, task in steps.items()), {"assert": {"that": that}}]
    play = {"hosts": "localhost", "gather_facts": False, "module_defaults": {"group/smalt.openstack.cluster": cluster}}
    with operator_lease(sandbox, namespace, "other"):
        status = smalt.json("status", "-n", namespace)
        assert status["resources"][0]["cause"]["reason"] == "WaitingForDBCredentials"
        own = written(tmp_path / "own.yml", [play | {"vars": {"status": status}, "tasks": tasks}])
        result = ansible_playbook(own, "/absent")
    assert result.returncode == 0, result.stdout[-3000:]
    assert "smalt/paused" not in neutron.get()["metadata"].get("annotations", {})
