"""The alerts and the dashboard, against a real Prometheus that scrapes a real operator."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import pytest
import urllib3
import yaml

from smalt_sandbox import wait_for
from smalt_sandbox.programs import Bundle, ensure_programs
from tests.support.driving import ROOT, example
from tests.support.operating import RunningOperator, free_port

MONITORING = ROOT / "charts/smalt/monitoring"


@contextmanager
def prometheus(folder, target):
    programs = ensure_programs(Bundle(("prometheus",), ("prometheus",)))
    port = free_port()
    scraping = {"job_name": "smalt", "scrape_interval": "500ms", "static_configs": [{"targets": [target]}]}
    config = {
        "global": {"evaluation_interval": "500ms"},
        "scrape_configs": [scraping],
        "rule_files": [str(MONITORING / "alerts.yaml")],
    }
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))

    def query(expression):
        try:
            answer = urllib3.request(
                "GET", f"http://127.0.0.1:{port}/api/v1/query", fields={"query": expression}, retries=False
            )
        except urllib3.exceptions.HTTPError:
            return []
        return answer.json()["data"]["result"] if answer.status == 200 else []

    with subprocess.Popen([programs / "prometheus", f"--web.listen-address=127.0.0.1:{port}"], cwd=folder) as server:
        try:
            yield query
        finally:
            server.kill()


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs promtool, which is in Debian's package prometheus")
def test_the_alert_rules_pass_their_promtool_tests():
    ran = subprocess.run(["promtool", "test", "rules", ROOT / "tests/alerts.yaml"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_every_alert_is_tested_and_explained():
    for rule in yaml.safe_load((MONITORING / "alerts.yaml").read_text())["groups"][0]["rules"]:
        assert rule["alert"] in (ROOT / "tests/alerts.yaml").read_text()
        assert f"`{rule['alert']}`" in (ROOT / "docs/operate.md").read_text()


def test_every_panel_shows_real_series_and_a_failed_migration_alerts(sandbox, namespace, smalt_kubeconfig, tmp_path):
    sandbox.seed_neutron(namespace)
    with (
        RunningOperator(sandbox, smalt_kubeconfig, controllers="neutron,controlplane") as operator,
        prometheus(tmp_path, operator.metrics_address) as query,
        sandbox.stand_ins.hold(namespace, "Job"),
    ):
        sandbox.api.create(example("neutron.yaml", namespace))
        missing_profile = {"spec": {"sizing": {"profile": None, "profileRef": {"name": "absent"}}}}
        sandbox.api.create(example("controlplane-minimal.yaml", namespace, missing_profile))
        wait_for(lambda: query("neutron_operator_db_sync_total"), "the first scrape of the Neutron's series", 60)
        assert query('ALERTS{alertname="NeutronMigrationFailed"}') == []
        sandbox.stand_ins.fail(namespace, "Job")

        firing = wait_for(
            lambda: query('ALERTS{alertname="NeutronMigrationFailed", alertstate="firing"}'), "the alert", 60
        )
        assert (firing[0]["metric"]["namespace"], firing[0]["metric"]["neutron"]) == (namespace, "neutron-basic")
        for panel in json.loads((MONITORING / "dashboard.json").read_text())["panels"]:
            expression = panel["targets"][0]["expr"].replace("$__rate_interval", "1m")
            wait_for(lambda expression=expression: query(expression), panel["title"], 15)
        [stalled] = wait_for(lambda: query('smalt_resource_stalled_seconds{kind="Neutron"}'), "the stall")
        assert (stalled["metric"]["name"], stalled["metric"]["reason"]) == ("neutron-basic", "DBSyncFailed")
        unready = wait_for(lambda: query("smalt_unready_resources == 1"), "the unready resources")
        assert {found["metric"]["kind"] for found in unready} == {"Neutron", "ControlPlane"}
