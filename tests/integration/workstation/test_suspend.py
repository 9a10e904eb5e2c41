"""`spec.suspend`, for the operator's passes and for the commands."""

from ansible_collections.smalt.openstack.plugins.module_utils.kube.progress import progress_of
from smalt_sandbox import condition
from tests.support.neutrons import children, is_silent
from tests.support.planes import create_plane
from tests.support.workstation import operator_lease


def test_a_suspended_neutron_keeps_its_children_and_its_status_until_it_is_deleted(
    smalt, sandbox, api, drive, namespace, neutron
):
    driven, title = drive(neutron), f"Neutron {namespace}/neutron-basic"
    driven.converge()
    before, mark = driven.status, sandbox.audit.mark()
    api.delete("Service", namespace, driven.name)
    neutron["spec"] |= {"suspend": True, "openStackRelease": "2026.2"}
    neutron["spec"]["image"]["tag"] = "2026.2"
    file = smalt.file(neutron)

    plan = smalt.json("plan", "-f", file)
    assert [(one["action"], one["kind"]) for one in plan["changes"]] == [("update", "Neutron")]
    assert (plan["complete"], plan["resources"][0]["state"]) == (True, "suspended")
    assert smalt.run("apply", "-f", file).stdout.endswith(f"Suspended, and so not reconciled: {title}.\n")
    assert {one.resource for one in smalt.writes(mark)} <= {"neutrons", "events"}
    assert (driven.run().outcome, driven.writes_since(mark)) == ("suspended", [])
    *kept, said = driven.status["conditions"]
    assert {**driven.status, "conditions": kept} == before
    assert (said["type"], said["status"]) == ("Suspended", "True")
    assert progress_of(driven.get()).reason == "Suspended", "a plane passes this on"

    with operator_lease(sandbox, namespace, holder="operator-0"):
        assert smalt.json("apply", "-f", file, "--timeout", "20s")["resources"][0]["state"] == "suspended"
    assert f"{title} is suspended" in smalt.run("plan", "-f", file).stdout
    shown = smalt.run("status", "-n", namespace, "--exit-code").stdout
    assert shown.startswith(f"{title} is ready, but suspended\n") and "remove spec.suspend" in shown

    driven.edit(suspend=False, openStackRelease="2026.1", image={"tag": "2026.1"})
    driven.run()
    assert driven.child("Service") and not condition(driven.get(), "Suspended")
    driven.edit(suspend=True)
    driven.delete()


def test_a_plane_that_begins_suspended_gets_nothing(smalt, sandbox, drive, namespace):
    plane = create_plane(sandbox, drive, namespace, suspend=True)
    assert (plane.run().outcome, plane.record.changes, children(plane)) == ("suspended", [], {})
    assert [each["type"] for each in plane.status["conditions"]] == ["Suspended"]
    assert plane.status["observedGeneration"] == -1
    is_silent(plane)
    (shown,) = smalt.json("status", "-n", namespace, "--exit-code", exit_code=1)["resources"]
    assert (shown["ready"], shown["progress"]) == (False, "suspended")
    assert "is suspended" in smalt.run("rotate", "controlplane/cloud", "-n", namespace, exit_code=1).output
