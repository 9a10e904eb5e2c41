"""What the service steps create for a plane with all eight services."""

import base64
import hashlib

import pytest

from tests.support.newer import apply_as_cobaltcore, newer_field
from tests.support.services import (
    REGISTERED,
    reports,
    settle,
    settled_plane,
    tenants,
)

BUS_USERS = ("Neutron", "Cinder", "Nova")
RBD = {"pool": "volumes", "user": "cinder", "monitors": ["ceph:6789"], "networks": ["10.0.0.0/24"]}
RBD |= {"keySecretRef": {"name": "ceph-key"}}
GATEWAY = {"parentRef": {"name": "public"}}
IMPORTS = {
    "importFiltering": {"allowedHosts": ["images.example.com"], "disallowedHosts": [], "disallowedPorts": [22]},
    "staging": {"sizeLimit": "1Mi", "unbounded": False},
    "imageCache": {"sizeLimit": 2**30, "maintenanceInterval": "60s"},
    "importPlugins": {"decompression": {}, "injectMetadata": {"properties": {"a": "{{ 7*7 }}"}}},
}
SUPPLIED = {"designate": {"password": {"secretRef": {"name": "designate", "key": "password"}}}}
SERVICES = {
    "neutron": {"extraConfigFrom": SUPPLIED},
    "horizon": {"extraConfig": {"SITE_BRANDING": "{{ 7*7 }}", "SESSION_TIMEOUT": 0}},
    "glance": {"publicEndpoint": "https://images.example.com", **IMPORTS},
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
    yield from settled_plane(sandbox, drive, services=SERVICES)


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
    assert own_fields(plane, "Neutron", "ovn", "nova", "extraConfigFrom") == {
        "extraConfigFrom": SUPPLIED,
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
        "profile": "Development",
        "version": "2.6.2",
        "replicas": 1,
        "deletionPolicy": "DeletePVCs",
        "storage": {"size": "1Gi"},
        "tls": {"enabled": True, "mode": "External"},
        "unseal": {"type": "static"},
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
        "audience": bao,
        "token_policies": "provisioner",
        "token_ttl": "1h",
        "token_max_ttl": "4h",
    }
    for policy, paths in (("barbican_secretstore_policy", 2), ("provisioner_policy", 5)):
        rules = requests[policy]["policy"]["policy"].splitlines()
        assert len(rules) == paths
        assert [rule.split('"')[1] for rule in rules if "delete" in rule] == ["barbican/data/*"]

    assert len(base64.b64decode(api.secret(ns, f"{bao}-unseal-key")["key"], validate=True)) == 32
    owners = api.get("Secret", ns, f"{bao}-unseal-key")["metadata"]["ownerReferences"]
    assert [(owner["uid"], owner["controller"]) for owner in owners] == [(instance["metadata"]["uid"], True)]
    [tenant] = tenants(plane.api, ns)
    assert tenant["spec"] == {"targetNamespace": ns, "quota": {}, "limitRange": {"limits": []}}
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


def test_a_child_loses_what_the_plane_drops_and_keeps_what_smalt_does_not_know(plane, api):
    assert own_fields(plane, "Glance", *IMPORTS) == IMPORTS
    kinds = ("Keystone", "Horizon", *REGISTERED, "GlanceBackend", "CinderBackend", "CinderBackupBackend")
    children = [found for kind in (*kinds, "BarbicanSecretStore") for found in api.list(kind, plane.namespace)]
    added = {one["kind"]: one["metadata"].get("annotations", {}).get("smalt/added-fields") for one in children}
    assert added == dict.fromkeys(added), "api/rendered_fields.py lacks a field that the plane projects"

    newer = {"quotas": {"images": 5}, "deployment": {"affinity": {"nodeAffinity": {}}}, "imageCache": {"driver": "a"}}
    apply_as_cobaltcore(plane.sandbox, plane.child("Glance", "-glance"), newer)
    apply_as_cobaltcore(plane.sandbox, plane.child("GlanceBackend", "-glance-images"), {"s3": {"chunkSize": 8}})
    with newer_field(plane, "services.glance.quotas", newer["quotas"]):
        preview = plane.run(check=True)
        assert preview.changes == []
        assert (
            f"Glance {plane.namespace}/cloud-glance keeps spec.quotas, which Smalt does not know." in preview.warnings
        )
        plane.edit(services={"glance": {"importFiltering": None, "imageCache": None}})
        assert settle(plane).ready
        status, _, message = plane.condition("UnknownFields")
        assert status == "True" and "spec.services.glance.quotas" in message
        plane.edit(services={"glance": {"quotas": None}})
    settle(plane)
    spec = spec_of(plane, "Glance", "cloud-glance")
    assert (spec["quotas"], spec["deployment"]["affinity"]) == (newer["quotas"], {"nodeAffinity": {}})
    assert not spec.keys() & {"importFiltering", "imageCache"}
    assert spec_of(plane, "GlanceBackend", "cloud-glance-images")["s3"]["chunkSize"] == 8
    assert plane.condition("UnknownFields") == (None, None, None)
