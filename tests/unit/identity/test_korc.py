"""The pure parts of identity handling."""

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.defaulting import default
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.identity.accounts import generation_of
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.identity.plane import access_of
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.identity.registration import (
    Registration,
    role_slug,
)
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.korc import clouds, failures, unlatching
from ansible_collections.smalt.openstack.plugins.module_utils.kube.clock import Clock
from tests.support.driving import example

ACCESS = access_of(default(example("controlplane-minimal.yaml", "openstack")))


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("but got 401 instead", "AuthenticationFailed"),
        ('{"code":401}', "AuthenticationFailed"),
        ("dial tcp: x509: unknown authority", "TLSVerificationFailed"),
        ("dial tcp: Unauthorized", "AuthenticationFailed"),
        ("401 identity:create_application_credential", "CredentialDrift"),
        ("x509 No suitable endpoint could be found in the service catalog", "CatalogEndpointMismatch"),
        ("dial tcp 192.0.2.1:34010: i/o timeout", "EndpointUnreachable"),
        ("Waiting for Project/dns-9a401bc2-registration-project to be ready", ""),
        ("Waiting for User/team-401-user to be ready", ""),
    ],
)
def test_the_most_specific_failure_wins(message, reason):
    assert failures.classify(message) == reason


@pytest.mark.parametrize(
    ("reason", "message", "generation", "latched"),
    [
        ("InvalidConfiguration", "no such host", 2, True),
        ("InvalidConfiguration", "no such host", 1, False),
        ("InvalidConfiguration", "dial tcp: x509", 2, False),
        ("InvalidConfiguration", 'invalid configuration creating resource: Post "http://k/v3/users": EOF', 2, True),
        ("InvalidConfiguration", "unexpected EOF", 2, True),
        ("InvalidConfiguration", "read tcp 192.0.2.1:40100->192.0.2.2:5000: read: connection reset by peer", 2, True),
        ("InvalidConfiguration", "write tcp 192.0.2.1:40100->192.0.2.2:5000: write: broken pipe", 2, True),
        ("InvalidConfiguration", 'Patch "https://k/v3/users/1": http2: server sent GOAWAY', 2, True),
        ("InvalidConfiguration", 'Put "https://k/v3": net/http: TLS handshake timeout', 2, True),
        ("InvalidConfiguration", "Unable to re-authenticate: but got 401 instead", 2, True),
        ("InvalidConfiguration", "when accessing [POST http://k/v3/users], but got 409 instead", 2, False),
        ("UnrecoverableError", "role assignment succeeded but could not be found in OpenStack", 2, True),
        ("UnrecoverableError", "resource has been deleted from OpenStack", 2, True),
        ("UnrecoverableError", "no such host", 2, False),
        ("TransientError", "no such host", 2, False),
    ],
)
def test_only_a_current_transport_error_is_a_latch(reason, message, generation, latched):
    progress = {"type": "Progressing", "reason": reason, "message": message, "observedGeneration": generation}
    user = {"kind": "User", "metadata": {"generation": 2}, "status": {"conditions": [progress]}}
    assert unlatching.is_latched(user) is latched


def test_a_retry_is_due_after_30_seconds_and_an_offset():
    def due(stamp):
        # The SHA-256 of "abc" begins with ba7816bf, which is an offset of 21.85 seconds.
        return unlatching.is_due({"metadata": {"uid": "abc", "annotations": {unlatching.UNLATCHED_AT: stamp}}}, Clock())

    assert [due(Clock(-age).timestamp()) for age in (0, 49, 53, -60)] == [False, False, True, True]
    assert due("yesterday")
    assert due("2026-01-01T00:00:00")


@pytest.mark.parametrize(
    "password", ['a"b\\c', "{{ 7*7 }}", " #: \n\r\t", "\x00\x1b\x7f\x85\xa0\u2028\ufeff", "é\U0001f511", "007"]
)
def test_any_password_survives_the_document(password):
    document = clouds.password_document(ACCESS, clouds.Password("true", password, "1.10", "Default"))
    auth = yaml.safe_load(document)["clouds"]["admin"]["auth"]
    assert (auth["password"], auth["username"], auth["project_name"]) == (password, "true", "1.10")


@pytest.mark.parametrize(
    "text", [b"", b"[", b"\xff", b"clouds: []", b"clouds: {}", b"clouds: {admin: 1}", b"clouds: {admin: {auth: {}}}"]
)
def test_other_text_holds_no_credential(text):
    assert clouds.credential_in(text) is clouds.credential_in(text, "admin") is None


def test_child_names():
    manifest = {
        "kind": "KeystoneService",
        "metadata": {"name": "cp-glance", "namespace": "openstack"},
        "spec": {"controlPlaneRef": {"name": "cp"}},
    }
    assert Registration(manifest).prefix == "cp-glance-27542d5e-registration-"
    assert (role_slug("service"), role_slug("admin")) == ("service-9df6b026", "admin-8c6976e5")
    assert role_slug("_Load Balancer::x member").startswith("load-balancer-x--")
    assert role_slug("Admin") != role_slug("admin")


@pytest.mark.parametrize(
    ("name", "generation"), [("a-password-v2-password-v12", 12), ("a-password-v0", 1), ("a-password-vx", 1), ("7", 1)]
)
def test_the_generation_is_the_number_in_the_reference(name, generation):
    assert generation_of({"spec": {"resource": {"passwordRef": name}}}) == generation
