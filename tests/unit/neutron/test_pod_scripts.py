"""The scripts and probes in the pods' commands, run for real. `make e2e` runs them with uWSGI and the agent."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.neutron.agent_pod import agent_pod_template
from ansible_collections.smalt.openstack.plugins.module_utils.neutron.api_server import api_command, drain_hook
from smalt_sandbox import wait_for

SPEC = {"openStackRelease": "2026.1", "deployment": {"preStopSleepSeconds": 0}}
STATE = "/var/lib/neutron"


def value_of(flag):
    command = api_command(SPEC)
    return command[command.index(flag) + 1]


def test_clients_are_told_to_leave_from_the_pre_stop_hook_until_a_restart(tmp_path, monkeypatch):
    def neutron(environ, start_response):
        start_response("200 OK", [("Content-Length", "2")])(b"o")
        return [b"k"]

    monkeypatch.setitem(sys.modules, "neutron.wsgi", SimpleNamespace(api=SimpleNamespace(application=neutron)))
    module = {}
    exec(value_of("--eval").replace(STATE, str(tmp_path)), module)

    def answer():
        seen = []
        body = module["application"]({}, lambda *head: seen.extend(head) or seen.append)
        return seen + body

    def run(script):
        subprocess.run(["sh", "-c", script.replace(STATE, str(tmp_path))], check=True, timeout=30)

    usual = ["200 OK", [("Content-Length", "2")], b"o", b"k"]
    assert answer() == usual
    run(drain_hook(SPEC)["preStop"]["exec"]["command"][2])
    assert answer() == ["200 OK", [("Content-Length", "2"), ("Connection", "close")], b"o", b"k"]
    run(value_of("--hook-asap").removeprefix("exec:"))
    assert answer() == usual


def test_the_pre_stop_hook_lasts_while_a_request_is_queued_running_or_being_relayed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as workers, socket.create_connection(workers.getsockname()) as router:
        port = int(value_of("--socket").rpartition(":")[2])
        *shell, script = drain_hook(SPEC)["preStop"]["exec"]["command"]
        script = script.replace(STATE, str(tmp_path)).replace(f":{port:04X} ", f":{workers.getsockname()[1]:04X} ")
        hook = subprocess.Popen([*shell, script])
        wait_for((tmp_path / "draining").exists, "the hook to begin")

        def waits():
            time.sleep(0.3)
            return hook.poll() is None

        assert waits()
        with workers.accept()[0]:
            assert waits()
        assert waits()
        router.close()
        assert hook.wait(30) == 0


def agent_container(**spec):
    image = {"repository": "neutron", "tag": "2026.1", "pullPolicy": "Never"}
    cr = {"kind": "NeutronMetadataAgent", "name": "agent", "spec": {"image": image, **spec}}
    chassis = {"client_secret": "ovn", "central": {"southbound": "ssl:sb:1"}, "node_selector": {}, "tolerations": []}
    return agent_pod_template(cr, chassis, "config", {})["spec"]["containers"][0]


def test_an_agent_whose_start_fails_exits_though_a_thread_of_its_own_runs(tmp_path):
    program = tmp_path / "neutron-ovn-metadata-agent"
    program.write_text(
        "import sys, threading, time\n"
        "threading.Thread(target=time.sleep, args=[60]).start()\n"
        "if __name__ == '__main__': raise OSError(sys.argv[1:])\n"
    )
    program.chmod(0o755)
    path = f"{tmp_path}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(agent_container()["command"], env={"PATH": path}, capture_output=True, text=True, timeout=30)
    assert done.returncode == 1
    assert done.stderr.endswith("OSError: ['--config-file', '/etc/neutron/neutron_ovn_metadata_agent.ini']\n")


@pytest.mark.parametrize(
    ("options", "name"), [({}, "metadata_proxy"), ({"metadata_proxy_socket": "${state_path}/other"}, "other")]
)
def test_the_agent_is_ready_only_while_it_holds_its_socket(tmp_path_factory, options, name):
    # A socket's address is short.
    state = tmp_path_factory.mktemp("s")
    probe = agent_container(extraConfig={"DEFAULT": {"state_path": str(state), **options}})["readinessProbe"]

    def is_ready():
        return subprocess.run(probe["exec"]["command"], check=False).returncode == 0

    assert not is_ready()
    with socket.create_server(str(state / name), family=socket.AF_UNIX):
        assert is_ready()
    assert (state / name).is_socket()
    assert not is_ready()
