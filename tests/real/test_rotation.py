"""A client that follows the delivered admin credential, through rotations with a grace period."""

import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
import urllib3

from smalt_sandbox import manifest, wait_for
from tests.support.driving import example
from tests.support.identity import CREDENTIAL, ISSUED_AT, cloud_of, korc
from tests.support.real import PATIENCE, wait_until_nothing_terminates, written

pytestmark = pytest.mark.timeout(3 * PATIENCE)

COPY = "k-orc-clouds-yaml"


def log_in(keystone, auth):
    login = {"id": auth.get("application_credential_id"), "secret": auth.get("application_credential_secret")}
    body = {"auth": {"identity": {"methods": ["application_credential"], "application_credential": login}}}
    return urllib3.request("POST", f"{keystone.url}/auth/tokens", json=body, retries=False, timeout=60).status


@contextmanager
def following(api, namespace, keystone):
    """Yields each id with Keystone's answer. Like a pod with a mounted Secret, the client is always one read behind."""
    answers, done = [], threading.Event()

    def follow():
        auth = cloud_of(api, namespace, COPY)["auth"]
        while not done.wait(0.2):
            auth, behind = cloud_of(api, namespace, COPY)["auth"], auth
            answers.append((behind.get("application_credential_id"), log_in(keystone, behind)))

    with ThreadPoolExecutor(1) as pool:
        client = pool.submit(follow)
        try:
            yield answers
        finally:
            done.set()
        client.result()


def test_a_client_that_follows_the_credential_is_never_refused(way, sandbox, api, namespace, tmp_path):
    password = secrets.token_urlsafe()
    keystone = sandbox.stand_ins.keystones.external(namespace, password)
    api.put_secret(namespace, "keystone-admin", {"password": password})
    external = {"external": {"authURL": keystone.url, "caBundleSecretRef": None}}
    plane = written(
        tmp_path, example("controlplane-external.yaml", namespace, {"spec": {"services": {"keystone": external}}})
    )
    sandbox.apply_examples("openbao-issuer.yaml", "openbao-store.yaml")
    sandbox.smalt("bootstrap", "-f", plane)
    spec = {"target": "adminApplicationCredential", "intervalDays": 30, "preRotationDays": 2, "gracePeriodDays": 1}
    schedule = written(tmp_path, manifest("CredentialRotation", namespace, "monthly", spec=spec))
    way.apply(plane, schedule)
    logins = [cloud_of(api, namespace, COPY)["auth"]]

    def annotate(name, annotation, days_ago):
        moment = f"{datetime.now(UTC) - timedelta(days=days_ago):%Y-%m-%dT%H:%M:%SZ}"
        api.patch(korc("ApplicationCredential"), namespace, name, {"metadata": {"annotations": {annotation: moment}}})

    def new_password():
        keystone.set_password("admin", changed := secrets.token_urlsafe())
        api.put_secret(namespace, "keystone-admin", {"password": changed})

    def rotate(*options):
        return json.loads(sandbox.smalt("rotate", "controlplane/cloud", "-n", namespace, "-o", "json", *options))

    def in_keystone():
        return {row["id"] for row in keystone.find("ApplicationCredential")}

    with following(api, namespace, keystone) as answers:
        for cause in (lambda: annotate(CREDENTIAL, ISSUED_AT, 28), new_password, rotate):
            cause()
            way.apply(plane, schedule)
            known = {login["application_credential_id"] for login in logins}
            wait_for(lambda known=known: answers and answers[-1][0] not in known, "another credential", PATIENCE)
            api.wait_for_condition("ControlPlane", namespace, "cloud", timeout=PATIENCE)
            logins.append(cloud_of(api, namespace, COPY)["auth"])
        ids = [login["application_credential_id"] for login in logins]
        assert [log_in(keystone, login) for login in logins] == [201] * 4
        assert in_keystone() == set(ids)

        [oldest] = (one for one in api.list(korc("ApplicationCredential"), namespace) if one["status"]["id"] == ids[0])
        annotate(oldest["metadata"]["name"], "smalt/revoke-after", 0)
        way.apply(plane)
        wait_for(lambda: in_keystone() == set(ids[1:]), "the end of the first grace period", PATIENCE)
    assert set(answers) == {(each, 201) for each in ids}

    if operator := getattr(way, "operator", None):
        way.settle()
        own = {one.name: one.value for one in operator.samples() if one.labels.get("namespace") == namespace}
        assert (0 < own["smalt_credential_age_seconds"] < PATIENCE, own["smalt_rotation_overdue_seconds"]) == (True, 0)
        # The next rotation is weeks away, and the resync still comes.
        assert operator.passes(namespace, "monthly")[-1]["again_in"] == 600

    assert rotate("--grace-days", "0")["rotated"][0]["superseded"] == []
    assert [log_in(keystone, login) for login in logins] == [404] * 4
    rotate()
    assert len(in_keystone()) == 2
    way.delete(schedule)
    way.delete(plane)
    assert in_keystone() == set()
    wait_until_nothing_terminates(api, namespace)
