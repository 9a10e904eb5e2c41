"""The service steps on one plane with all eight services. Each test leaves the plane as it found it."""

import base64
import hashlib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from smalt_sandbox import ApiError, manifest
from tests.support.services import (
    REGISTERED,
    full_plane,
    outcomes,
    provision,
    report,
    reports,
    run_failing,
    settle,
    states,
)

BUS_USERS = ("Neutron", "Cinder", "Nova")
RBD = {"pool": "volumes", "user": "cinder", "monitors": ["ceph:6789"], "networks": ["10.0.0.0/24"]}
RBD |= {"keySecretRef": {"name": "ceph-key"}}
GATEWAY = {"parentRef": {"name": "public"}}
SERVICES = {
    "horizon": {"extraConfig": {"SITE_BRANDING": "{{ 7*7 }}", "SESSION_TIMEOUT": 0}},
    "glance": {"publicEndpoint": "https://images.example.com"},
    "cinder": {
        "gateway": {"hostname": "volumes.example.com", **GATEWAY},
        "backends": [
            {"name": "nfs", "type": "NFS", "nfs": {"server": "nfs", "path": "/{{7*7}}", "mountOptions": ""}},
            {"name": "ceph", "type": "RBD", "rbd": RBD, "imageVolumeCache": {"enabled": False}},
        ],
        "backupBackend": {"fileSize": 2**20, "compression": "none"},
    },
    "nova": {
        "hypervisorOperator": {},
        "metadataGateway": {"hostname": "metadata.example.com", **GATEWAY},
        "consoleProxy": {"gateway": {"hostname": "console.example.com", **GATEWAY}},
        "dbArchive": {"sleep": 0},
    },
}


@pytest.fixture(scope="module")
def plane(sandbox, drive):
    with sandbox.namespace() as namespace:
        plane = full_plane(sandbox, drive, namespace, services=SERVICES)
        settle(plane)
        yield plane


def spec_of(plane, kind, name):
    return plane.api.get(kind, plane.namespace, name)["spec"]


def own_fields(plane, kind, *fields):
    spec = spec_of(plane, kind, f"cloud-{kind.lower()}")
    return {field: spec.get(field) for field in fields}


def test_a_converged_plane_is_reported_and_neither_written_nor_planned_for(plane, api):
    mark, ns = plane.sandbox.audit.mark(), plane.namespace
    assert plane.run(check=True).changes == []
    assert plane.run().requeue is None
    assert plane.writes_since(mark, dry_run=False) == []
    assert reports(plane, "Horizon", *REGISTERED, "OVN", "ServiceAccounts") == {
        **{kind: (f"{kind}Ready", f"{kind} {ns}/cloud-{kind.lower()} is ready") for kind in ("Horizon", *REGISTERED)},
        "OVN": (
            "OVNCentralReady",
            f"OVNCentral {ns}/ovn serves Northbound at ssl:10.96.0.41:6641 and Southbound at ssl:10.96.0.41:6642",
        ),
        "ServiceAccounts": ("ServiceAccountsProvisioned", "Service registrations ready: 8"),
    }


def test_each_registration_has_its_catalog_rows_and_account(plane):
    ns = plane.namespace

    def catalog(service, service_type, address, public=""):
        internal = f"http://cloud-{service}.{ns}.svc:{address}"
        endpoints = [{"interface": "internal", "url": internal}, {"interface": "public", "url": public or internal}]
        return {"catalog": {"serviceType": service_type, "serviceName": service, "endpoints": endpoints}}

    def account(user, *roles, project=None):
        project = project or {"name": f"service-{user}", "create": True}
        return {"account": {"userName": user, "project": project, "roles": list(roles)}}

    expected = {
        "glance": catalog("glance", "image", "9292", "https://images.example.com") | account("glance", "service"),
        "placement": catalog("placement", "placement", "8778") | account("placement", "service"),
        "barbican": catalog("barbican", "key-manager", "9311") | account("barbican", "service"),
        "neutron": catalog("neutron", "network", "9696") | account("neutron", "service"),
        "cinder": catalog("cinder", "block-storage", "8776/v3", "https://volumes.example.com/v3")
        | account("cinder", "service", "admin"),
        "nova": catalog("nova", "compute", "8774/v2.1") | account("nova", "service", "admin"),
        "neutron-nova": account("neutron-nova", "service", "admin", project={"name": "service-neutron"}),
        "nova-hypervisor-operator": account("hypervisor-operator", "admin"),
    }
    assert {found["metadata"]["name"]: found["spec"] for found in plane.api.list("KeystoneService", ns)} == {
        f"cloud-{name}": {"controlPlaneRef": {"name": "cloud", "namespace": ns}, **spec}
        for name, spec in expected.items()
    }


def test_each_service_has_its_own_fields(plane):
    ns = plane.namespace
    assert own_fields(plane, "Horizon", "cache", "secretKeyRef", "extraConfig", "websso", "multiDomain") == {
        "cache": {
            "backend": "django.core.cache.backends.memcached.PyMemcacheCache",
            "clusterRef": {"name": "openstack-memcached"},
        },
        "secretKeyRef": {"name": "horizon-secret-key", "key": "secret-key"},
        "extraConfig": {"SITE_BRANDING": "{{ 7*7 }}", "SESSION_TIMEOUT": 0},
        "websso": None,
        "multiDomain": None,
    }
    notifier = {"username": "neutron-nova", "projectName": "service-neutron"}
    notifier |= {"userDomainName": "Default", "projectDomainName": "Default"}
    notifier |= {"secretRef": {"name": "cloud-neutron-nova-credentials", "key": "password"}}
    assert own_fields(plane, "Neutron", "ovn", "nova") == {
        "ovn": {"centralRef": {"name": "ovn", "namespace": ns}},
        "nova": {"region": "RegionOne", "serviceUser": notifier},
    }
    assert own_fields(plane, "Cinder", "glanceEndpoint", "keyManager", "internalTenant") == {
        "glanceEndpoint": f"http://cloud-glance.{ns}.svc:9292",
        "keyManager": {"type": "Barbican", "barbican": {"endpoint": f"http://cloud-barbican.{ns}.svc:9311"}},
        "internalTenant": {"projectID": "project-of-cloud-cinder", "userID": "user-of-cloud-cinder"},
    }
    one = {"deployment": {"replicas": 1}}
    assert own_fields(plane, "Nova", "metadata", "consoleProxy", "endpoints", "dbArchive", "remoteCompute") == {
        "metadata": {
            **one,
            "sharedSecretRef": {"name": "cloud-nova-metadata-secret", "key": "shared_secret"},
            "gateway": SERVICES["nova"]["metadataGateway"],
        },
        "consoleProxy": {**one, "enabled": True, **SERVICES["nova"]["consoleProxy"]},
        "endpoints": {
            **{name: {} for name in ("placement", "neutron", "glance")},
            **{name: {"enabled": True} for name in ("cinder", "barbican")},
        },
        "dbArchive": {"schedule": "0 3 * * *", "retentionDays": 30, "sleep": 0},
        "remoteCompute": None,
    }


def test_each_entry_has_its_satellite(plane):
    assert spec_of(plane, "GlanceBackend", "cloud-glance-images") == {
        "glanceRef": {"name": "cloud-glance"},
        "type": "S3",
        "isDefault": True,
        "s3": {"host": "https://s3.example.com", "bucket": "images", "credentialsSecretRef": {"name": "glance-s3"}},
    }
    assert spec_of(plane, "BarbicanSecretStore", "cloud-barbican-store") == {
        "barbicanRef": {"name": "cloud-barbican"},
        "type": "OpenBao",
        "isDefault": True,
        "openBao": {"instanceRef": {"name": "cloud-barbican-bao"}, "kvMountpoint": "barbican"},
    }
    cinder = {"cinderRef": {"name": "cloud-cinder"}}
    nfs = {"type": "NFS", "nfs": {"server": "nfs", "path": "/{{7*7}}"}}
    assert spec_of(plane, "CinderBackend", "nfs") == cinder | nfs
    ceph = {"type": "RBD", "rbd": RBD, "imageVolumeCache": {"enabled": False}}
    assert spec_of(plane, "CinderBackend", "ceph") == cinder | ceph
    backups = {"type": "NFS", "nfs": {"server": "nfs.example.com", "path": "/exports/backups"}}
    backups |= {"fileSize": 1048576, "compression": "none"}
    assert spec_of(plane, "CinderBackupBackend", "backups") == cinder | backups


def test_the_services_get_their_secrets(plane):
    api, ns = plane.api, plane.namespace
    user = api.secret(ns, "openstack-rabbitmq-default-user")
    url = f"rabbit://{user['username']}:{user['password']}@openstack-rabbitmq.{ns}.svc:5672/"
    for service in BUS_USERS:
        assert api.secret(ns, f"cloud-{service.lower()}-messaging") == {"transport_url": url}
    generator = {"length": 32, "symbols": 0, "allowRepeat": True, "noUpper": False}
    assert generator.items() <= spec_of(plane, "Password", "cloud-nova-metadata-secret").items()
    assert spec_of(plane, "ExternalSecret", "cloud-nova-metadata-secret")["refreshInterval"] == "0s"
    assert {key: len(value) for key, value in api.secret(ns, "cloud-nova-metadata-secret").items()} == {
        "shared_secret": 32
    }
    assert api.secret(ns, "cloud-nova-hypervisor-operator-auth") == {
        "auth_url": "https://identity.example.com/v3",
        "username": "hypervisor-operator",
        "user_domain_name": "Default",
        "project_name": "service-hypervisor-operator",
        "project_domain_name": "Default",
        "region_name": "RegionOne",
        "password": "password-of-cloud-nova-hypervisor-operator",
    }
    assert plane.child("Secret", "-nova-hypervisor-operator-auth")["metadata"]["labels"] == {
        "c5c3.io/controlplane-name": "cloud",
        "c5c3.io/controlplane-namespace": ns,
    }


def test_the_dedicated_openbao_has_its_whole_ensemble(plane):
    api, ns, bao = plane.api, plane.namespace, "cloud-barbican-bao"
    instance = api.get("OpenBaoCluster", ns, bao)
    requests = {request.pop("name"): request for request in instance["spec"]["selfInit"].pop("requests")}

    def peer(namespace, name):
        return {
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
            "podSelector": {"matchLabels": {"app.kubernetes.io/name": name}},
        }

    assert instance["spec"] == {
        **{"profile": "Development", "version": "2.6.2", "replicas": 1, "deletionPolicy": "DeletePVCs"},
        **{"storage": {"size": "1Gi"}, "tls": {"enabled": True, "mode": "External"}, "unseal": {"type": "static"}},
        "selfInit": {"enabled": True},
        "network": {
            "trustedIngressPeers": [peer("barbican-system", "barbican-operator"), peer(ns, "barbican")],
            "apiServerEndpointIPs": ["192.0.2.1"],
            "egressRules": [
                {"to": [{"ipBlock": {"cidr": "192.0.2.1/32"}}], "ports": [{"protocol": "TCP", "port": 6443}]}
            ],
        },
    }
    assert [(name, request["operation"], request["path"]) for name, request in requests.items()] == [
        ("barbican_kv", "create", "sys/mounts/barbican"),
        ("barbican_secretstore_policy", "create", "sys/policies/acl/barbican-secretstore"),
        ("approle_auth", "create", "sys/auth/approle"),
        ("barbican_approle_role", "create", "auth/approle/role/barbican"),
        ("kubernetes_auth", "create", "sys/auth/kubernetes"),
        ("kubernetes_auth_config", "update", "auth/kubernetes/config"),
        ("provisioner_policy", "create", "sys/policies/acl/provisioner"),
        ("provisioner_k8s_role", "create", "auth/kubernetes/role/provisioner"),
    ]
    assert requests["kubernetes_auth_config"]["data"] == {"kubernetes_host": "https://10.96.0.1:443"}
    assert requests["provisioner_k8s_role"]["data"] == {
        "bound_service_account_names": f"{bao}-provisioner",
        "bound_service_account_namespaces": ns,
        **{"audience": bao, "token_policies": "provisioner", "token_ttl": "1h", "token_max_ttl": "4h"},
    }
    for policy, paths in (("barbican_secretstore_policy", 2), ("provisioner_policy", 5)):
        rules = requests[policy]["policy"]["policy"].splitlines()
        assert len(rules) == paths
        assert [rule.split('"')[1] for rule in rules if "delete" in rule] == ["barbican/data/*"]

    assert len(base64.b64decode(api.secret(ns, f"{bao}-unseal-key")["key"], validate=True)) == 32
    owners = api.get("Secret", ns, f"{bao}-unseal-key")["metadata"]["ownerReferences"]
    assert [(owner["uid"], owner["controller"]) for owner in owners] == [(instance["metadata"]["uid"], True)]
    assert spec_of(plane, "OpenBaoTenant", f"{bao}-tenant") == {"targetNamespace": ns}
    certificate = {"duration": "8760h", "renewBefore": "720h"}
    certificate |= {"usages": ["digital signature", "key encipherment", "server auth"]}
    certificate |= {"issuerRef": {"name": "openbao-ca-issuer", "kind": "ClusterIssuer"}}
    hosts = [f"openbao-cluster-{bao}.local", f"{bao}.{ns}.svc", f"*.{bao}.{ns}.svc", f"{bao}-public.{ns}.svc"]
    for name, subject in (
        (f"{bao}-tls-server", {"dnsNames": hosts}),
        (f"{bao}-tls-ca", {"commonName": f"{bao}-tls-ca"}),
    ):
        assert spec_of(plane, "Certificate", name) == {**certificate, "secretName": name, **subject}
    assert api.get("ServiceAccount", ns, f"{bao}-provisioner")["automountServiceAccountToken"] is False
    rule = {"apiGroups": [""], "resources": ["serviceaccounts/token"], "verbs": ["create"]}
    assert api.get("Role", ns, f"{bao}-provisioner-token")["rules"] == [
        {**rule, "resourceNames": [f"{bao}-provisioner"]}
    ]
    assert api.get("RoleBinding", ns, f"{bao}-provisioner-token")["subjects"] == [
        {"kind": "ServiceAccount", "name": "barbican-operator", "namespace": "barbican-system"}
    ]
    place = hashlib.sha256(f"{ns}/{bao}".encode()).hexdigest()[:16]
    binding = api.get("ClusterRoleBinding", "", f"{bao}-{place}-auth-delegator")
    assert binding["roleRef"]["name"] == "system:auth-delegator"
    assert binding["subjects"] == [{"kind": "ServiceAccount", "name": f"{bao}-serviceaccount", "namespace": ns}]


def test_no_service_is_projected_while_keystone_is_not_ready(plane, api):
    """The whole playbook ends at Keystone then, so this is how the roles behave in a playbook of one's own."""
    steps = ("Horizon", *REGISTERED)
    with plane.sandbox.stand_ins.fail(plane.namespace, "Keystone"):
        record = plane.run(playbook=Path(__file__).with_name("services_in_one_group.yml"))
    assert reports(plane, *steps) == {
        step: ("WaitingForKeystone", f"Waiting for KeystoneReady before projecting {step}") for step in steps
    }
    assert record.requeue == 5
    assert not [read for read in record.reads if "keystoneservices" in read["resource"]]


def test_a_registration_that_is_not_ready_holds_its_service_and_says_why(plane, api):
    ns = plane.namespace

    def answer(service, **conditions):
        report(api, plane.child("KeystoneService", f"-{service}"), **conditions)

    answer("glance", catalog=("False", "ServiceCollision", "another row has that name"))
    answer("barbican", account=("False", "ServiceAccountCollision", "the user exists"))
    answer("neutron-nova", account=("False", "WaitingForServiceAccounts", "soon"))
    api.patch_status("KeystoneService", ns, "cloud-cinder", {"conditions": None})
    answer("nova", catalog=("Unknown", "Starting", ""))
    registration = plane.child("KeystoneService", "-nova")
    api.patch_status("KeystoneService", ns, "cloud-nova", {"conditions": registration["status"]["conditions"][1:2]})
    api.delete("Cinder", ns, "cloud-cinder")
    api.wait_until_gone("Cinder", ns, "cloud-cinder")

    record = plane.run()
    waiting = "WaitingForServiceRegistration"
    no_account = f"KeystoneService {ns}/cloud-%s has not provisioned its account yet"
    collision = "KeystoneService child cloud-glance: CatalogReady=False/ServiceCollision: another row has that name"
    assert reports(plane, "Glance", "Barbican", "Neutron", "Cinder", "Nova", "ServiceAccounts") == {
        "Glance": ("ServiceCollision", collision),
        "Barbican": (
            waiting,
            no_account % "barbican" + ": AccountReady=False/ServiceAccountCollision: the user exists",
        ),
        "Neutron": (waiting, no_account % "neutron-nova" + ": AccountReady=False/WaitingForServiceAccounts: soon"),
        "Cinder": (waiting, no_account % "cinder"),
        "Nova": (waiting, f"KeystoneService {ns}/cloud-nova has not reported Ready yet"),
        "ServiceAccounts": ("ServiceCollision", collision),
    }
    assert (record.outcome, record.requeue, plane.child("Cinder", "-cinder")) == ("waiting", 10, None)
    for dependent in plane.dependents():
        report(api, dependent.get())
    settle(plane)


def test_fields_that_others_add_to_a_registration_are_reset(plane, api):
    ns = plane.namespace
    before = {dependent.name: dependent.get()["spec"] for dependent in plane.dependents()}
    endpoint = {"interface": "admin", "url": "https://other.example.com"}
    additions = {
        "glance": ("/spec/catalog/endpoints/-", endpoint, "spec.catalog.endpoints[admin]"),
        "barbican": ("/spec/catalog/adopt", True, "spec.catalog.adopt"),
        "neutron-nova": ("/spec/catalog", {"serviceType": "dns"}, "spec.catalog"),
        "cinder": ("/spec/account/adopt", True, "spec.account.adopt"),
        "nova": ("/spec/account/rotation", {"mode": "Scheduled"}, "spec.account.rotation"),
    }
    expected = {}
    for name, (path, value, field) in additions.items():
        api.patch("KeystoneService", ns, f"cloud-{name}", [{"op": "add", "path": path, "value": value}])
        message = f"KeystoneService {ns}/cloud-{name} had fields that this ControlPlane does not project; reset {field}"
        expected[name.partition("-")[0].capitalize()] = ("ServiceRegistrationFieldsReclaimed", message)

    assert plane.run().requeue == 10
    assert reports(plane, *expected) == expected
    assert plane.events("ServiceRegistrationFieldsReclaimed") == [("Warning", *report) for report in expected.values()]
    assert {dependent.name: dependent.get()["spec"] for dependent in plane.dependents()} == before
    provision(plane)
    assert plane.run().changes == []


def test_each_step_waits_for_what_it_applied(plane, api):
    ns, stand_ins = plane.namespace, plane.sandbox.stand_ins
    children = ("Horizon", "Glance", "Barbican", "Neutron", "Cinder", "Nova")
    with ExitStack() as failing:
        for kind in children:
            failing.enter_context(stand_ins.fail(ns, kind))
        assert plane.run().requeue == 15
        assert reports(plane, *children) == {
            kind: (f"WaitingFor{kind}", f"{kind} {ns}/cloud-{kind.lower()} is not ready") for kind in children
        }

    with (
        stand_ins.fail(ns, "Placement"),
        stand_ins.fail(ns, "OpenBaoCluster"),
        stand_ins.fail(ns, "OVNCentral", reason="NoQuorum", message="one of three members"),
    ):
        assert plane.run().requeue == 5
    assert reports(plane, "Placement", "Nova", "Barbican", "OVN", "Neutron") == {
        "Placement": ("WaitingForPlacement", f"Placement {ns}/cloud-placement is not ready"),
        "Nova": ("WaitingForPlacement", "Waiting for PlacementReady before projecting Nova"),
        "Barbican": ("WaitingForOpenBaoInstance", f"OpenBaoCluster {ns}/cloud-barbican-bao is not available"),
        "OVN": ("WaitingForOVNCentral", f"OVNCentral {ns}/ovn is not ready: NoQuorum: one of three members"),
        "Neutron": ("WaitingForOVN", "Waiting for OVNReady before projecting Neutron"),
    }


@pytest.mark.parametrize(
    "logins",
    [
        {"Glance": "glance", "Barbican": "barbican", "Neutron": "neutron", "Cinder": "cinder", "NovaAPI": "nova-api"},
        {"NovaCell": "nova-cell"},
        {"Placement": "placement"},
    ],
    ids=lambda logins: list(logins)[-1],
)
def test_a_service_waits_for_its_database_login_and_reports_an_error_with_it(plane, api, logins):
    ns = plane.namespace
    secrets = {title: f"cloud-{role.removesuffix('-cell')}-db-credentials" for title, role in logins.items()}
    step_of = {title: "Nova" if title.startswith("Nova") else title for title in logins}
    with ExitStack() as failing:
        for secret in secrets.values():
            failing.enter_context(plane.sandbox.stand_ins.fail(ns, "ExternalSecret", name=secret))
        assert plane.run().requeue == (5 if "Placement" in logins else 10)
    for title, role in logins.items():
        _, reason, message = plane.condition(f"{step_of[title]}Ready")
        assert reason == f"WaitingFor{title}DBCredential"
        assert f"database/mariadb/creds/{role}-{ns}" in message

    record = run_failing(plane, f"/vaultdynamicsecrets/({'|'.join(secrets.values())})")
    assert outcomes(record, "failed") == list(step_of.values())
    assert reports(plane, *step_of.values()) == {
        step_of[title]: (f"{title}DBCredentialError", f"reading VaultDynamicSecret {ns}/{secret}: boom")
        for title, secret in secrets.items()
    }


# The requests that fail in one pass, by the step that they stop: the reason, the request, and how the message names it.
FAULTS = {
    "first reads": {
        "Horizon": ("IdentityBackendsUnavailable", "keystoneidentitybackends", "listing keystoneidentitybackends"),
        "Glance": ("ServiceRegistrationError", "keystoneservices/cloud-glance", "reading KeystoneService"),
        "Barbican": ("BarbicanOpenBaoError", "endpointslices", "reading EndpointSlice default/kubernetes"),
        "Neutron": ("NeutronMessagingError", "secrets/cloud-neutron-messaging$", "reading Secret"),
        "Cinder": ("CinderMessagingError", "secrets/cloud-cinder-messaging-ca", "reading Secret"),
        "Nova": ("NovaMessagingError", "secrets/cloud-nova-messaging$", "reading Secret"),
        "ServiceAccounts": ("ServiceRegistrationError", "keystoneservices/cloud-glance", "reading KeystoneService"),
        "RegistrationTenantStores": ("ProvisioningError", r"serviceaccounts\?", "listing serviceaccounts"),
    },
    "satellites": {
        "Glance": ("GlanceBackendError", "glancebackends", "listing glancebackends"),
        "Barbican": ("BarbicanSecretStoreError", "barbicansecretstores", "reading BarbicanSecretStore"),
        "OVN": ("OVNCentralReadError", "ovncentrals", "reading OVNCentral"),
        "Cinder": ("CinderBackendError", "cinderbackupbackends", "listing cinderbackupbackends"),
        "Nova": ("NovaMetadataSecretError", "passwords", "reading Password"),
    },
    "children": {
        kind: (f"{kind}Error", f"{kind.lower()}s/", f"reading {kind}")
        for kind in ("Horizon", "Glance", "Barbican", "Neutron", "Cinder", "Nova")
    },
    "placement": {"Placement": ("PlacementError", "placements/", "reading Placement")},
    "remote bus": {"Nova": ("NovaRemoteMessagingError", "secrets/cloud-nova-remote-messaging", "reading Secret")},
    "pools": {"Nova": ("NovaComputeConfigError", "novacomputes", "listing novacomputes")},
    "hypervisor": {
        "Nova": ("HypervisorOperatorError", "secrets/cloud-nova-hypervisor-operator-auth", "copying Secret")
    },
    "agents": {"Nova": ("NovaMetadataAgentSecretError", "neutronmetadataagents", "listing neutronmetadataagents")},
}


@pytest.mark.parametrize("faults", FAULTS.values(), ids=FAULTS)
def test_a_failed_request_shows_on_its_own_step_and_stops_no_other(plane, api, faults):
    record = run_failing(plane, "|".join(f"/{request}" for _, request, _ in faults.values()))
    assert (record.outcome, outcomes(record, "failed")) == ("failed", list(faults))
    assert record.steps["NamespaceAssignments"]["outcome"] == "done"
    for step, (reason, message) in reports(plane, *faults).items():
        assert reason == faults[step][0]
        assert message.startswith(faults[step][2])
        assert message.endswith(": boom")


@contextmanager
def refusing(plane, *kinds):
    """The API server refuses every write to these kinds in the plane's namespace, as invalid."""
    api, version, name = plane.api, "admissionregistration.k8s.io/v1", f"{plane.namespace}-{kinds[0].lower()}"
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["CREATE", "UPDATE"]}
    specs = {
        "ValidatingAdmissionPolicy": {
            "matchConstraints": {
                "resourceRules": [{**rule, "resources": [f"{kind.lower()}s" for kind in kinds]}],
                "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": plane.namespace}},
            },
            "validations": [{"expression": "request.userInfo.username == 'stand-ins'", "message": "not in this cloud"}],
        },
        "ValidatingAdmissionPolicyBinding": {"policyName": name, "validationActions": ["Deny"]},
    }
    paths = [f"/apis/{version}/validatingadmission{plural}" for plural in ("policies", "policybindings")]

    def refused():
        try:
            api.create(manifest(kinds[0], plane.namespace, "probe", spec={}), dry_run=True)
        except ApiError as error:
            return "not in this cloud" in error.message
        return False

    for path, (kind, spec) in zip(paths, specs.items(), strict=True):
        api.request("POST", path, {"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec})
    try:
        api.wait_for(refused, "the policy")
        yield
    finally:
        for path in paths:
            api.request("DELETE", f"{path}/{name}")
        api.wait_for(lambda: not refused(), "the end of the policy")


@pytest.mark.parametrize(
    "refusals",
    [
        {kind: (kind, f"cloud-{kind.lower()}") for kind in ("Horizon", "Barbican", "Neutron", "Cinder", "Nova")}
        | {"Glance": ("GlanceBackend", "cloud-glance-images")},
        {
            "Glance": ("Glance", "cloud-glance"),
            "Placement": ("Placement", "cloud-placement"),
            "Barbican": ("BarbicanSecretStore", "cloud-barbican-store"),
            "Cinder": ("CinderBackend", "nfs"),
        },
    ],
    ids=["first", "second"],
)
def test_a_refused_child_is_reported_in_the_servers_words(plane, api, refusals):
    for kind, name in refusals.values():
        drift = {"isDefault": False, "nfs": {"server": "other"}, "image": {"tag": "other"}}
        drift = {key: value for key, value in drift.items() if key in spec_of(plane, kind, name)}
        api.patch(kind, plane.namespace, name, {"spec": drift})
    with refusing(plane, *(kind for kind, _ in refusals.values())):
        record = plane.run()
    assert sorted(outcomes(record, "failed")) == sorted(refusals)
    assert states(record, *refusals) == {step: f"{kind}ProjectionRejected" for step, (kind, _) in refusals.items()}
    for step, (_, message) in reports(plane, *refusals).items():
        kind, name = refusals[step]
        assert message.startswith(f"applying {kind} {plane.namespace}/{name}: ")
        assert message.endswith("not in this cloud")
    assert record.steps["ServiceAccounts"]["outcome"] == "done"
    settle(plane)
