"""What a plane only reads: Keystone's identity backends, and the OVNCentral."""

import hashlib
from pathlib import Path

from smalt_sandbox import manifest
from tests.support.services import reach, reports, settle


def test_the_login_page_follows_the_identity_backends(sandbox, api, new_plane, namespace):
    ns, long_name = namespace, "p" * 60

    def backend(name, ready, keystone="cloud-keystone", **spec):
        api.apply(manifest("KeystoneIdentityBackend", ns, name, spec={"keystoneRef": {"name": keystone}, **spec}))
        api.patch_status("KeystoneIdentityBackend", ns, name, {"conditions": [{"type": "Ready", "status": str(ready)}]})

    def login_page():
        spec = plane.child("Horizon", "-horizon")["spec"]
        return {key: spec[key] for key in ("websso", "multiDomain") if key in spec}

    sandbox.stand_ins.stop(ns, "KeystoneIdentityBackend")
    backend("staff", True, type="OIDC", oidc={"identityProviderName": "corp", "protocolID": "oidc"})
    backend(long_name, True, type="OIDC")
    backend("starting", False, type="OIDC")
    backend("other", True, keystone="other", type="OIDC")
    backend("saml", True, type="SAML")
    backend("directory", True, type="LDAP")
    plane = new_plane(services={"horizon": {"publicEndpoint": "https://dashboard.example.com"}})
    record = reach(plane, Horizon="HorizonReady")
    domains = {"multiDomain": {"enabled": True, "defaultDomain": "Default"}}
    assert login_page() == domains
    assert record.warnings == ["Horizon offers no single sign-on: services.keystone has no public endpoint"]

    plane.edit(services={"keystone": {"publicEndpoint": "https://identity.example.com/v3"}})
    settle(plane)
    long_id = f"{'p' * 55}_{hashlib.sha256(f'{long_name}_openid'.encode()).hexdigest()[:8]}"
    page = domains | {
        "websso": {
            "enabled": True,
            "initialChoice": "credentials",
            "keystoneURL": "https://identity.example.com/v3",
            "choices": [
                {"id": "credentials", "label": "Keystone Credentials"},
                {"id": "corp_oidc", "label": "corp"},
                {"id": long_id, "label": long_name},
            ],
            "idpMapping": {
                "corp_oidc": {"identityProvider": "corp", "protocol": "oidc"},
                long_id: {"identityProvider": long_name, "protocol": "openid"},
            },
        }
    }
    assert login_page() == page

    for name, kind in (("staff", "OIDC"), (long_name, "OIDC"), ("directory", "LDAP")):
        backend(name, False, type=kind)
    record = plane.run()
    assert (record.changes, len(record.warnings), login_page()) == ([], 2, page)

    for number in range(17):
        backend(f"idp-{number:02}", True, type="OIDC")
    api.patch("KeystoneIdentityBackend", ns, "directory", {"metadata": {"finalizers": ["example.com/held"]}})
    api.delete("KeystoneIdentityBackend", ns, "directory")
    assert plane.run().warnings == ["Horizon offers at most 16 identity providers, and leaves out idp-16"]
    assert list(login_page()) == ["websso"]
    assert [choice["label"] for choice in login_page()["websso"]["choices"][1:]] == [f"idp-{n:02}" for n in range(16)]

    for found in api.list("KeystoneIdentityBackend", ns):
        api.delete("KeystoneIdentityBackend", ns, found["metadata"]["name"])
    plane.run()
    assert login_page() == {}


def test_each_way_in_which_an_ovn_central_is_of_no_use(sandbox, api, new_plane, namespace):
    ns, subject = namespace, f"OVNCentral {namespace}/ovn"
    neutron = {"ovn": {"centralRef": {"name": "ovn", "namespace": "elsewhere"}}}
    plane = new_plane(infrastructure={"messaging": {"clusterRef": {"name": "bus"}}}, services={"neutron": neutron})

    def verdict():
        """The step alone, because Neutron's shorter wait would hide its requeue."""
        record = plane.run(playbook=Path(__file__).with_name("ovn_alone.yml"))
        assert (record.steps["OVN"]["outcome"], record.requeue, record.changes) == ("waiting", 15, [])
        return reports(plane, "OVN")["OVN"]

    record = plane.reach("OVNReady", "OVNCentralNamespaceForbidden")
    assert plane.condition("NeutronReady")[1] == "WaitingForOVN"
    assert verdict()[1].startswith('spec.services.neutron.ovn.centralRef.namespace: "elsewhere" is')
    assert not [read for read in record.reads if "ovncentrals" in read["resource"]]

    plane.edit(services={"neutron": {"ovn": {"centralRef": {"namespace": None}}}})
    sandbox.stand_ins.stop(ns, "OVNCentral")
    api.patch_status("OVNCentral", ns, "ovn", {"southbound": None, "clientSecretName": ""})
    empty = "status.southbound.internalDbAddress, status.clientSecretName"
    assert verdict() == ("OVNEndpointsPending", f"{subject} has not published {empty} yet")

    api.patch("OVNCentral", ns, "ovn", {"spec": {"targetClusterRef": {"name": "edge"}}})
    reason, message = verdict()
    assert reason == "OVNCentralNotExternallyReachable"
    assert "spec.northbound.externallyReachable and spec.southbound.externallyReachable" in message

    reachable = {database: {"externallyReachable": True} for database in ("northbound", "southbound")}
    api.patch("OVNCentral", ns, "ovn", {"spec": reachable})
    assert verdict() == ("WaitingForOVNCentral", f"{subject} is not ready")
    api.patch_status("OVNCentral", ns, "ovn", {"conditions": [{"type": "Ready", "status": "True"}]})
    empty = "status.northbound.dbAddress, status.southbound.dbAddress, status.clientSecretName"
    assert verdict() == ("OVNEndpointsPending", f"{subject} has not published {empty} yet")

    api.delete("OVNCentral", ns, "ovn")
    assert verdict() == ("OVNCentralNotFound", f"{subject} does not exist; create it, as in examples/ovn-central.yaml")
    with sandbox.without_crd("OVNCentral"):
        assert verdict() == (
            "OVNCentralReadError",
            f"{subject} cannot be read"
            " (the CRD ovncentrals.ovn.openstack.c5c3.io is not installed; install CobaltCore's ovn-operator)",
        )
