"""Which pods and which statuses count as stalled."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.kube.clock import Clock
from ansible_collections.smalt.openstack.plugins.module_utils.kube.pods import trouble_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.progress import progress_of

BACK_OFF = {"waiting": {"reason": "CrashLoopBackOff", "message": "back-off 40s restarting failed container"}}


def ended(minute=0, reason="Error"):
    times = {"startedAt": "2026-01-01T00:00:00Z", "finishedAt": f"2026-01-01T00:{minute:02}:05Z"}
    return {"terminated": {"exitCode": 1, "reason": reason, **times}}


def trouble(state, last=None, restarts=0, age=0, part="containerStatuses", **metadata):
    container = {"name": "api", "ready": False, "state": state, "lastState": last or {}, "restartCount": restarts}
    metadata |= {"namespace": "ns", "name": "p", "creationTimestamp": Clock(-age).timestamp()}
    return trouble_of({"kind": "Pod", "metadata": metadata, "status": {"phase": "Running", part: [container]}}, Clock())


def test_a_crash_loop_reads_the_same_in_each_of_its_turns():
    turns = {trouble(state, ended(), restarts) for state in (BACK_OFF, {"running": {}}, ended()) for restarts in (3, 9)}
    message = "container api exited with 1 (see kubectl logs -n ns p -c api --previous)"
    assert turns == {("Stalled", "CrashLoopBackOff", message)}


@pytest.mark.parametrize(
    ("pod", "expected"),
    [
        ({"state": BACK_OFF, "last": ended(), "restarts": 2}, ("Reconciling", "CrashLoopBackOff")),
        ({"state": BACK_OFF, "last": ended(reason="OOMKilled"), "restarts": 3}, ("Stalled", "OOMKilled")),
        ({"state": BACK_OFF, "restarts": 3, "part": "initContainerStatuses"}, ("Stalled", "CrashLoopBackOff")),
        ({"state": {"running": {}}, "last": ended(minute=30), "restarts": 7}, None),
        ({"state": BACK_OFF, "restarts": 3, "deletionTimestamp": "2026-01-01T00:00:00Z"}, None),
        ({"state": {"waiting": {"reason": "ContainerCreating"}}, "age": 900}, None),
        ({"state": {"waiting": {"reason": "ErrImagePull"}}, "age": 30}, ("Reconciling", "ImagePullBackOff")),
        ({"state": {"waiting": {"reason": "ImagePullBackOff"}}, "age": 180}, ("Stalled", "ImagePullBackOff")),
        ({"state": {"waiting": {"reason": "InvalidImageName"}}}, ("Stalled", "InvalidImageName")),
    ],
)
def test_a_pod_stalls_only_once_waiting_is_hopeless(pod, expected):
    found = trouble(**pod)
    assert (found and found[:2]) == expected


@pytest.mark.parametrize(
    ("group", "seen", "conditions", "expected"),
    [
        ("c5c3.io", 2, {"Ready": "True AllReady"}, None),
        ("c5c3.io", 1, {"Ready": "True AllReady"}, ("Reconciling", "NotObserved")),
        ("c5c3.io", 1, {"Ready": "False NotAllReady", "Stalled": "True OOMKilled"}, ("Reconciling", "NotObserved")),
        ("c5c3.io", 2, {"Ready": "True AllReady", "Reconciling": "True RollingOut"}, ("Reconciling", "RollingOut")),
        (
            "c5c3.io",
            2,
            {"Ready": "False NotAllReady", "DatabaseReady": "False DBSyncFailed"},
            ("Stalled", "DBSyncFailed"),
        ),
        ("c5c3.io", 2, {"AccountReady": "False ProbingForCollision"}, ("Reconciling", "ProbingForCollision")),
        ("c5c3.io", 2, {"Ready": "False NotAllReady"}, ("Reconciling", "NotAllReady")),
        ("external-secrets.io", 2, {"Ready": "False InvalidProviderConfig"}, ("Reconciling", "InvalidProviderConfig")),
    ],
)
def test_a_status_without_the_two_conditions_is_judged_by_its_others(group, seen, conditions, expected):
    stored = [
        {"type": kind, "status": said.split()[0], "reason": said.split()[1], "observedGeneration": seen}
        for kind, said in conditions.items()
    ]
    status = {"observedGeneration": seen, "conditions": stored}
    found = progress_of({"apiVersion": f"{group}/v1", "metadata": {"generation": 2}, "status": status})
    assert (found and found[:2]) == expected
