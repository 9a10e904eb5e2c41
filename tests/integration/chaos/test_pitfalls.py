"""Ways in which other operators have failed, where no test of a feature rules them out."""

import json
import os
import shutil

import pytest

from smalt_sandbox import wait_for
from tests.support.driving import example
from tests.support.neutrons import OPTIONAL_CHILDREN
from tests.support.operating import RunningOperator
from tests.support.workstation import Workstation


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return [*map(reversed_keys, value)] if isinstance(value, list) else value


@pytest.mark.exhaustive
def test_the_order_of_keys_in_a_file_changes_nothing(sandbox, runner, namespace, tmp_path):
    sandbox.seed_neutron(namespace)
    config = {
        "DEFAULT": {"host": "a", "dhcp_lease_duration": "60"},
        "quotas": {"quota_port": "1", "quota_network": "2"},
    }
    spec = {**OPTIONAL_CHILDREN, "extraConfig": config, "logging": {"perLoggerLevels": {"a": "INFO", "b": "DEBUG"}}}
    neutron, file = example("neutron.yaml", namespace, {"spec": spec}), tmp_path / "neutron.json"
    smalt = Workstation(sandbox, runner, tmp_path)
    file.write_text(json.dumps(neutron))
    smalt.run("apply", "-f", str(file))

    mark = sandbox.audit.mark()
    file.write_text(json.dumps(reversed_keys(neutron)))
    assert smalt.json("plan", "-f", str(file))["changes"] == []
    assert smalt.run("apply", "-f", str(file)).stdout.endswith("Nothing changed.\n")
    assert smalt.writes(mark) == []


@pytest.mark.exhaustive
def test_concurrency_is_a_setting_and_not_the_number_of_cores(sandbox, api, namespace, smalt_kubeconfig):
    wanted = 5 if os.cpu_count() != 5 else 3
    with (
        sandbox.fault_proxy(smalt_kubeconfig) as proxy,
        RunningOperator(sandbox, proxy.kubeconfig, f"--max-concurrent-reconciles={wanted}") as operator,
        proxy.hang("GET", rf"/namespaces/{namespace}/neutrons/") as hang,
    ):
        for index in range(wanted + 2):
            api.create(example("neutron.yaml", namespace, {"metadata": {"name": f"n{index}"}}))

        def waiting():
            depths = (one for one in operator.samples() if one.name == "smalt_queue_depth")
            return next(one.value for one in depths if one.labels["kind"] == "Neutron")

        wait_for(lambda: (hang.hits, waiting()) == (wanted, 2), "that many passes", 14, lambda: (hang.hits, waiting()))


@pytest.mark.exhaustive
def test_liveness_fails_once_the_fork_server_cannot_be_started_again(sandbox, smalt_kubeconfig):
    with RunningOperator(sandbox, smalt_kubeconfig) as operator:
        assert operator.get("/healthz").status == 200
        server = operator.fork_server()
        shutil.rmtree(server.cwd())
        server.kill()
        wait_for(lambda: operator.get("/healthz").status == 503, "liveness to fail")
