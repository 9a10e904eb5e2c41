"""Rotation on a schedule, and the grace period of a superseded admin credential."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.identity import (
    CREDENTIAL,
    DAY,
    ISSUED_AT,
    changes_of,
    cloud_of,
    expect,
    external_plane,
    korc,
    registration,
    rotation,
    sha256,
    superseded,
)

COPY = "k-orc-clouds-yaml"


@pytest.fixture
def plane(sandbox, drive, api, namespace):
    """After each of its passes, the delivered clouds.yaml must be an application credential that works."""
    plane = external_plane(sandbox, drive, namespace)
    plane.converge()
    plane.unchecked_run = plane.run

    def run(**request):
        record = plane.unchecked_run(**request)
        for secret in (COPY, CREDENTIAL):
            assert "application_credential_id" in (cloud := cloud_of(api, namespace, secret))["auth"], plane.output
            assert plane.keystone.authenticate(cloud)
        return record

    plane.run = run
    return plane


def ids_in(plane):
    return {row["id"] for row in plane.keystone.find("ApplicationCredential")}


def current(plane):
    return plane.status["adminApplicationCredential"]["id"]


def mints(plane):
    return len(changes_of(plane.keystone, "create", "ApplicationCredential"))


def days_from_now(timestamp):
    return round((datetime.fromisoformat(timestamp) - datetime.now(UTC)) / timedelta(days=1))


def re_mint(drive, plane, **spec):
    """Returns the id of the old one."""
    old = current(plane)
    assert rotation(drive, plane.namespace, reMint=True, **spec).run().changes
    plane.converge()
    return old


@pytest.mark.parametrize(
    ("lifetime", "days", "expected"),
    [
        # Nothing runs between days 180 and 215, so the rotation of day 200 is late.
        (100, [50, 99, 100, 106, 107, 180, 215, 314, 315, 365], [100, 215, 315]),
        pytest.param(
            30,
            [*range(1, 100), *range(131, 366)],
            [30, 60, 90, *range(131, 366, 30)],
            marks=[pytest.mark.exhaustive, pytest.mark.timeout(1800)],
        ),
    ],
)
def test_through_a_year_each_interval_rotates_once(plane, drive, api, lifetime, days, expected):
    service = registration(drive, plane, account=True)
    service.converge()
    admin = rotation(drive, plane.namespace, intervalDays=lifetime + 5, preRotationDays=5, gracePeriodDays=7)
    account = rotation(drive, plane.namespace, of=service.name, intervalDays=lifetime, bootstrap=True)
    rotated = {"admin": [], "account": []}

    for number, day in enumerate(days):
        before, old_password, old_id = mints(plane), service.password(), current(plane)
        for driven in (plane, service, admin, account):
            # A restart loses the memo, and a restore the status too.
            driven.clock_offset, driven.memo = day * DAY, ""
        for request in (admin, account) if number % 2 else ():
            api.patch_status(request.kind, plane.namespace, request.name, dict.fromkeys(request.status))
        for request, owner in ((admin, plane), (account, service)):
            asked = request.run().changes
            if asked or (owner is plane and superseded(plane)):
                assert not request.run().changes
                owner.converge()
                assert not request.run().changes
        rotated["admin"] += [day] * (mints(plane) - before)
        rotated["account"] += [day] * (service.password() != old_password)

        so_far = [each for each in expected if each <= day]
        last = max(so_far, default=0)
        assert rotated == {"admin": so_far, "account": so_far}
        for request in (admin, account):
            times = [days_from_now(request.status[field]) for field in ("lastRotation", "nextRotation")]
            assert times == [last, last + lifetime]
            assert request.condition("Ready")[:2] == ("True", "NoRotationNeeded")
            assert round(request.record.requeue / DAY) == last + lifetime - day
        assert len(ids_in(plane)) == (2 if last and day < last + 7 else 1)
        assert old_id in ids_in(plane)
        assert plane.keystone.accepts(service.name, service.password())

    assert service.status["account"]["passwordGeneration"] == len(expected) + 1
    assert [len(request.events("RotationNudged")) for request in (admin, account)] == [len(expected)] * 2
    issued = {"issued": datetime.fromisoformat(account.status["lastRotation"]).timestamp()}
    assert service.record.credential_times == issued
    assert admin.record.credential_times["due"] - plane.record.credential_times["issued"] == lifetime * DAY


def test_a_predecessors_credentials_keep_their_age_and_missed_intervals_rotate_once(plane, drive, api):
    service = registration(drive, plane, account=True)
    service.converge()
    long_ago, namespace = f"{datetime.now(UTC) - timedelta(days=31):%Y-%m-%dT%H:%M:%SZ}", plane.namespace
    for kind, name in (("ApplicationCredential", CREDENTIAL), ("User", f"{service.prefix}user")):
        api.patch(korc(kind), namespace, name, {"metadata": {"annotations": {ISSUED_AT: None}}})
    api.patch_status(plane.kind, namespace, plane.name, {"adminApplicationCredential": {"lastRotation": long_ago}})
    api.patch_status(service.kind, namespace, service.name, {"account": {"lastPasswordRotation": long_ago}})

    for owner, of in ((plane, None), (service, service.name)):
        assert owner.run().ready
        request = rotation(drive, namespace, of=of, intervalDays=2**31 - 1, preRotationDays=3, gracePeriodDays=2)
        assert (request.run().changes, request.status["lastRotation"]) == ([], long_ago)
        request.edit(intervalDays=7)
        assert request.run().changes
        owner.converge()
        assert not request.run().changes
        assert days_from_now(request.status["nextRotation"]) == 4
        warnings = [message for severity, _, message in request.events() if severity == "Warning"]
        assert bool(warnings) == bool(of)
        assert all("spec.gracePeriodDays has no effect" in each and "one password" in each for each in warnings)
        request.edit(intervalDays=None)
        assert (request.run().requeue, request.status.keys() & {"lastRotation", "nextRotation"}) == (None, set())
    assert (mints(plane), service.status["account"]["passwordGeneration"]) == (2, 2)


def test_every_kind_of_re_mint_keeps_the_old_credential_for_the_grace_period(plane, drive, api, sandbox):
    keystone, namespace = plane.keystone, plane.namespace
    rotation(drive, namespace, intervalDays=90, gracePeriodDays=3)
    rotation(drive, namespace, reMint=True, gracePeriodDays=50)

    def new_password():
        keystone.set_password("admin", "another password")
        api.put_secret(namespace, "keystone-admin", {"password": "another password"})

    known = {current(plane)}
    for cause in (
        new_password,
        lambda: plane.edit(korc={"adminCredential": {"applicationCredential": {"restricted": False}}}),
        lambda: api.patch("Secret", namespace, CREDENTIAL, {"stringData": {"value": "edited"}}),
    ):
        cause()
        plane.converge()
        assert current(plane) not in known
        assert {row: days_from_now(end) for row, end in superseded(plane).items()} == dict.fromkeys(known, 3)
        known.add(current(plane))
        assert ids_in(plane) == known
    assert round(plane.record.requeue / DAY) == 3
    assert plane.run(check=True).changes == []

    # Deleting its object revokes one early, also when K-ORC lets go of it.
    holder = api.list(korc("ApplicationCredential"), namespace, labels="smalt/superseded")[0]
    with keystone.breaking("GET", "/application_credentials", 500):
        api.delete(korc("ApplicationCredential"), namespace, holder["metadata"]["name"])
        api.wait_until_gone(korc("ApplicationCredential"), namespace, holder["metadata"]["name"])
        record = plane.run()
        assert (record.ready, record.outcome, "HTTP 500" in record.msg) == (True, "waiting", True)
    plane.converge()
    assert ids_in(plane) == known - {holder["status"]["id"]}

    # After a leak: none is left, whatever it had been promised.
    old = current(plane)
    with sandbox.stand_ins.stop(namespace, korc("ApplicationCredential"), f"cloud-admin-superseded-{sha256(old)[:8]}"):
        rotation(drive, namespace, reMint=True, gracePeriodDays=0).run()
        plane.reach("AdminCredentialReady", "WaitingForKORC")
        plane.run_until(lambda record: record.ready, "the delivery")
        assert (plane.record.outcome, old in ids_in(plane)) == ("waiting", True)
    plane.clock_offset = 61
    plane.converge()
    assert (ids_in(plane), superseded(plane)) == ({current(plane)}, {})


def test_no_grace_holds_also_for_a_request_that_meets_a_failing_mint(plane, drive):
    first = current(plane)
    rotation(drive, plane.namespace, reMint=True, gracePeriodDays=7).run()
    with plane.keystone.breaking("POST", "/application_credentials", 503):
        expect(plane, "KORCReady", "WaitingForApplicationCredential", "503")
        assert rotation(drive, plane.namespace, reMint=True, gracePeriodDays=0).run().changes
        plane.run()
        assert ids_in(plane) == {first}
    plane.converge()
    assert ids_in(plane) == {current(plane)} != {first}


def test_the_old_credential_serves_until_a_new_one_is_proven_and_teardown_revokes_all(plane, drive, api, sandbox):
    keystone, namespace = plane.keystone, plane.namespace
    first, second = re_mint(drive, plane, gracePeriodDays=30), current(plane)
    rotation(drive, namespace, reMint=True, gracePeriodDays=30).run()
    with keystone.breaking("POST", "/application_credentials", 503):
        expect(plane, "KORCReady", "WaitingForApplicationCredential", "503")
    api.wait_for_condition(korc("ApplicationCredential"), namespace, CREDENTIAL, "Available")
    [third] = ids_in(plane) - {first, second}
    secret = keystone.one("ApplicationCredential", id=third)["secret"]
    keystone.update("ApplicationCredential", third, secret="as on a replica that lags")
    plane.clock_offset = 40 * DAY
    expect(plane, "KORCReady", "CredentialRefused")
    assert not plane.record.is_stalled
    plane.clock_offset += 121
    assert plane.run().progress[:2] == ["Stalled", "CredentialRefused"]
    assert cloud_of(api, namespace, COPY)["auth"]["application_credential_id"] == second

    # The grace period begins with the delivery, however long that took.
    keystone.update("ApplicationCredential", third, secret=secret)
    with sandbox.stand_ins.stop(namespace, korc("ApplicationCredential")):
        expect(plane, "KORCReady", "ReMintStalled", "cloud-admin-superseded-")
        assert plane.condition("AdminCredentialReady")[0] == "True"
    plane.converge()
    assert {row: days_from_now(end) for row, end in superseded(plane).items()} == {second: 70}
    assert ids_in(plane) == {second, third}

    plane.run, plane.clock_offset = plane.unchecked_run, 0
    plane.delete()
    assert ids_in(plane) == set()
    assert [event for event in plane.events() if event[0] == "Warning"] == []
