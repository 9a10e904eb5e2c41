"""One upgrade, and all that can happen on the way. The tests share the plane and run in order."""

import pytest

from tests.support.planes import create_plane
from tests.support.services import full_plane, provision, settle
from tests.support.upgrades import (
    HOLD,
    NEW,
    OLD,
    ORDER,
    asks_for_new,
    await_verified,
    child_of,
    moved,
    reported,
    run_to,
)
from tests.support.workstation import Workstation

EVENTS = ("Upgrade", "ServiceUpgrade", "Rollback")


@pytest.fixture(
    scope="module", params=["three services", pytest.param("the full example", marks=pytest.mark.exhaustive)]
)
def plane(request, sandbox, drive):
    with sandbox.namespace() as namespace:
        if request.param == "three services":
            plane = create_plane(sandbox, drive, namespace, services={"placement": {}, "horizon": {}})
        else:
            plane = full_plane(sandbox, drive, namespace)
        plane.order = [name for name in ORDER if name in plane.get()["spec"]["services"]]
        settle(plane)
        yield plane


def events(plane):
    return [(reason, message) for _, reason, message in plane.events() if reason.startswith(EVENTS)]


def failing(plane, service, where=asks_for_new):
    return plane.sandbox.stand_ins.fail(plane.namespace, service.capitalize(), where=where, reason="MigrateFailed")


def await_failure(plane, service):
    def has_failed(child):
        return any(each["reason"] == "MigrateFailed" for each in child["status"]["conditions"])

    plane.api.wait_for_object(service.capitalize(), plane.namespace, f"cloud-{service}", has_failed, "the failure")


def takes_an_edit(plane, value):
    """The next pass gives it to every service that has options."""
    plane.edit(globalExtraConfig={"DEFAULT": {"executor_thread_pool_size": value}})
    provision(plane)
    record = plane.run()
    for service in plane.order[:-1]:
        options = child_of(plane, service)["spec"]["extraConfig"]["DEFAULT"]
        assert options["executor_thread_pool_size"] == value, (service, plane.output)
    return record


def test_a_skipped_release_that_no_webhook_saw_moves_nothing(plane):
    plane.edit(openStackRelease="2027.1")

    record = takes_an_edit(plane, "1")

    message = "spec.openStackRelease: 2027.1 skips a release, since keystone has 2026.1; upgrade to 2026.2 first"
    assert record.progress == ["Stalled", "UpgradePathInvalid", message]
    assert {child_of(plane, name)["spec"]["image"]["tag"] for name in plane.order} == {OLD}
    assert (plane.status["updatePhase"], {*reported(plane, "release").values()}) == ("Idle", {OLD})
    assert events(plane) == [("UpgradePathInvalid", message)]


def test_the_way_back_is_open_until_keystone_has_installed(plane):
    with failing(plane, "keystone", lambda child: asks_for_new(child) and child["status"].get("upgradePhase")):
        plane.edit(openStackRelease=NEW)
        plane.run()
        await_failure(plane, "keystone")
        plane.run()
        assert plane.condition("Stalled")[:2] == ("True", "MigrateFailed")
        assert reported(plane, "ready") == {name: name != "keystone" for name in plane.order}
        assert reported(plane, "release") == dict.fromkeys(plane.order, OLD)

        with plane.sandbox.stand_ins.hold(plane.namespace, "Keystone", where=lambda child: not asks_for_new(child)):
            plane.edit(openStackRelease=OLD)
            assert plane.run().outcome == "waiting"
            assert (plane.status["updatePhase"], moved(plane)) == ("RollingBack", [])
            assert reported(plane, "upgrade") == dict.fromkeys(plane.order) | {"keystone": "RollingBack"}
        run_to(plane, None)

    assert (plane.status["updatePhase"], plane.status.get("targetRelease")) == ("Idle", None)
    assert "upgradePhase" not in child_of(plane, "keystone")["status"]
    assert [reason for reason, _ in events(plane)[1:]] == [
        *("UpgradeStarted", "ServiceUpgradeStarted", "ServiceUpgradeFailed", "RollbackStarted", "RollbackCompleted")
    ]


def fail_and_mend(plane, service):
    position = plane.order.index(service)
    with failing(plane, service):
        plane.run_until(lambda _: service in moved(plane), f"the turn of {service}")
        await_failure(plane, service)
        record = takes_an_edit(plane, str(10 + position))

        assert moved(plane) == [*plane.order[: position + 1]]
        assert record.outcome == "waiting"
        assert plane.status["updatePhase"] == "UpdatingServices"
        assert reported(plane, "release") == {
            name: NEW if name in plane.order[:position] else OLD for name in plane.order
        }
        assert {reported(plane, "upgrade")[name] for name in plane.order[:position]} <= {"Upgraded"}
        assert {reported(plane, "upgrade")[name] for name in plane.order[position + 1 :]} <= {"Pending", "Held"}
        assert {record.steps[step]["outcome"] for step in ("KORC", "AdminCredential", "Catalog")} == {"done"}
    await_verified(plane, service)


def test_a_failure_of_keystone_stops_the_rest_where_they_take_edits(plane):
    plane.annotate({HOLD: plane.order[1]})
    plane.edit(openStackRelease=NEW)
    fail_and_mend(plane, "keystone")


def test_a_hold_stops_before_its_service(sandbox, plane, runner, tmp_path):
    record = run_to(plane, "UpgradeHeld")

    assert record.ready
    assert moved(plane) == ["keystone"]
    assert reported(plane, "upgrade") == dict.fromkeys(plane.order, "Held") | {"keystone": "Upgraded"}
    assert record.cause.message == (
        f"The upgrade to 2026.2 is held by the annotation smalt/hold-upgrade={plane.order[1]},"
        f" before {', '.join(plane.order[1:])}; remove it to go on"
    )
    mark = sandbox.audit.mark()
    assert plane.run().events == []
    assert plane.writes_since(mark) == []
    shown = Workstation(sandbox, runner, tmp_path).run("status", "controlplane/cloud", "-n", plane.namespace).stdout
    assert "keystone is verified on 2026.2" in shown
    assert "placement is held on 2026.1" in shown
    assert f"kubectl annotate -n {plane.namespace} controlplane/cloud smalt/hold-upgrade-" in shown


def test_the_way_back_is_shut_also_without_a_webhook(plane):
    plane.edit(openStackRelease=OLD)

    assert plane.run().progress[:2] == ["Stalled", "DowngradeNotSupported"]

    assert moved(plane) == ["keystone"]
    plane.edit(openStackRelease=NEW)


def test_a_service_that_is_added_before_its_turn_starts_on_the_old_release(plane):
    horizon = plane.get()["spec"]["services"]["horizon"]
    plane.annotate({"c5c3.io/allow-horizon-deletion": "true"})
    plane.edit(services={"horizon": None})
    plane.run_until(lambda _: child_of(plane, "horizon") is None, "Horizon's deletion")
    assert "horizon" not in reported(plane, "upgrade")

    plane.edit(services={"horizon": horizon})
    run_to(plane, "UpgradeHeld")

    assert child_of(plane, "horizon")["spec"]["image"]["tag"] == OLD
    assert reported(plane, "upgrade")["horizon"] == "Held"


def test_a_failure_at_each_later_stage(plane):
    plane.annotate({HOLD: None})
    for service in plane.order[1:]:
        fail_and_mend(plane, service)


def test_it_ends_idle_on_the_new_release(plane):
    run_to(plane, None)

    assert (plane.status["updatePhase"], plane.status.get("targetRelease")) == ("Idle", None)
    assert sorted(plane.status["services"], key=lambda entry: plane.order.index(entry["name"])) == [
        {"name": name, "ready": True, "release": NEW} for name in plane.order
    ]
    second_try = events(plane)[6:]
    steps = [(reason, text.split()[0]) for reason, text in second_try if reason.endswith(("Started", "Upgraded"))]
    stages = [(reason, name) for name in plane.order for reason in ("ServiceUpgradeStarted", "ServiceUpgraded")]
    assert steps == [("UpgradeStarted", "Upgrading"), *stages]
    assert second_try[-1] == ("UpgradeCompleted", "All services have 2026.2")
