"""The commands on a Neutron whose children are on a target cluster."""

import tarfile

from tests.support.driving import example
from tests.support.neutrons import CENTRAL, NAME, everything, remove_example_central


def test_plan_apply_status_report_and_delete(smalt, sandbox, api, namespace, target, tmp_path):
    for cluster in (sandbox, target):
        cluster.seed_neutron(namespace)
    remove_example_central(target.api, namespace)
    reachable = {database: {"externallyReachable": True} for database in ("northbound", "southbound")}
    api.patch("OVNCentral", namespace, CENTRAL, {"spec": reachable})
    api.wait_for_object("OVNCentral", namespace, CENTRAL, lambda one: "dbAddress" in one["status"]["southbound"])
    file = smalt.file(example("neutron.yaml", namespace, {"spec": {"targetClusterRef": {"name": "edge"}}}))
    seeded, mark = set(everything(target.api, namespace)), target.audit.mark()

    def on_edge(plan):
        return {f"{one['kind']}/{one['name']}" for one in plan["changes"] if one["cluster"] == "edge"}

    assert 'on target cluster "edge"' in smalt.run("preflight", "-f", file).stdout
    plan = smalt.json("plan", "-f", file)
    assert (plan["complete"], target.audit.writes(mark, user="smalt")) == (True, [])
    smalt.run("apply", "-f", file)
    placed = set(everything(target.api, namespace)) - seeded
    assert f"Deployment/{NAME}" in placed
    assert on_edge(plan) == placed
    assert smalt.json("plan", "-f", file)["changes"] == []

    with target.stand_ins.fail(namespace, "Deployment", name=NAME, message="bad config"):
        cause = smalt.json("status", "-n", namespace)["resources"][0]["cause"]
    assert (cause["cluster"], cause["kind"]) == ("edge", "Pod") and "exited with 1: bad config" in cause["message"]
    smalt.run("report", "-n", namespace, "--to", str(tmp_path / "report.tar.gz"))
    with tarfile.open(tmp_path / "report.tar.gz") as archive:
        assert f"smalt-report/clusters/edge/namespaces/{namespace}/Deployment.apps/{NAME}.yaml" in archive.getnames()

    shown = smalt.run("delete", "-f", file, "--yes").stdout.replace("User.k8s.mariadb.com ", "User ")
    assert [key for key in placed if f"- {key.replace('/', f' {namespace}/')} on edge" not in shown] == []
    assert f"Database {namespace}/{NAME} on edge: the schema neutron_basic stays" in shown
    assert api.get("Neutron", namespace, NAME) is None
    api.wait_for(lambda: set(everything(target.api, namespace)) == seeded, "the children to go")
    assert (namespace, "neutron_basic") in target.stand_ins.schemas.present
