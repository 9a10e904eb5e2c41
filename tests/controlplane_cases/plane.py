"""The rules that judge a ControlPlane on every write, and on creation."""

from .case import BROWNFIELD, DROP, EXTERNAL, FULL, MINIMAL, RBD, Case, edited, gateway

OWN_DATABASE = "dedicatedBackingServices.database"
OWN_CACHE = "dedicatedBackingServices.cache"
BACKEND_NAME = "Invalid cinder.backends[0].name"
CENTRAL = "neutron.ovn.centralRef.namespace"
NAME_LIMITS = {"neutron": 32, "barbican": 34, "glance": 36, "cinder": 36, "nova": 36, "placement": 53}

REMOTE = edited(
    FULL,
    {
        "infrastructure.messaging": BROWNFIELD["spec"]["infrastructure"]["messaging"],
        "nova.remoteCompute": {"transportURLSecretRef": {"name": "remote"}},
        **{f"{name}.publicEndpoint": f"https://{name}.example.com" for name in NAME_LIMITS},
    },
)


def placed(service, cluster="edge", namespace="far"):
    return {
        f"{service}.targetClusterRef": {"name": cluster},
        f"{service}.namespace": {"name": namespace},
        f"{service}.publicEndpoint": f"https://{service}.example.com",
    }


def neighbour(namespace, **edits):
    return edited(MINIMAL, {"metadata.name": "other", "metadata.namespace": namespace, **edits})


PLACED = edited(MINIMAL, {"keystone.publicEndpoint": "https://keystone.example.com", **placed("placement")})


def rbd_backends(**rbd):
    entry = {"name": "ceph", "type": "RBD", "rbd": RBD | rbd}
    return {"cinder.backends": [entry], "cinder.backupBackend": entry}


def rbd_errors(path):
    return [f"Invalid cinder.backends[0].rbd.{path}", f"Invalid cinder.backupBackend.rbd.{path}"]


def name_errors(length):
    return ["Invalid metadata.name" for limit in NAME_LIMITS.values() if length > limit]


CASES = [
    Case(
        "V2",
        EXTERNAL,
        {"infrastructure": {}, "sizing": {}, "regionDescription": "x", "placement": {}, "horizon": {}},
        [f"Forbidden {path}" for path in ("infrastructure", "sizing", "regionDescription", "placement", "horizon")],
    ),
    Case("V3", EXTERNAL, {"metadata.name": "n" * 227}, ["Invalid metadata.name"]),
    Case("V3 at the limit", EXTERNAL, {"metadata.name": "n" * 226}),
    *[
        Case(f"V4 {url}", EXTERNAL, {"keystone.external.authURL": url}, ["Invalid keystone.external.authURL"])
        for url in ("http://keystone/v3", "https://:5000", "https://[::1", "https://keystone:port")
    ],
    Case("V4 http with no CA", EXTERNAL, {"keystone.external": {"authURL": "http://keystone:5000/v3"}}),
    Case(
        "V5",
        FULL,
        {"infrastructure.database.replicas": 2, f"nova.{OWN_DATABASE}.replicas": 2},
        ["Invalid infrastructure.database.replicas", f"Invalid nova.{OWN_DATABASE}.replicas"],
    ),
    Case(
        "V6",
        FULL,
        {"infrastructure.messaging.tls.caBundleSecretRef.name": "ca"},
        ["Invalid infrastructure.messaging.tls"],
    ),
    Case("V7", FULL, {"infrastructure.messaging": DROP}, ["Required infrastructure.messaging"] * 3),
    *[
        Case(f"V8 {value}", MINIMAL, {"keystone.rotationInterval": value}, ["Invalid keystone.rotationInterval"])
        for value in ("36h", "0s", "-24h", "7d", "24h1ns")
    ],
    *[Case(f"V8 {value}", MINIMAL, {"keystone.rotationInterval": value}) for value in ("168h0m0s", "23.5h30m")],
    *[
        Case(f"V9 {host[:20]}", FULL, {"keystone.gateway.hostname": host}, ["Invalid keystone.gateway.hostname"])
        for host in ("*.example.com", "example.com:443", "https://example.com", "a.com/v3", "me@a.com", "a" * 254)
    ],
    Case(
        "V9 on Nova's listeners",
        FULL,
        {"nova.metadataGateway": gateway("*.a.com"), "nova.consoleProxy.gateway": gateway("b.com:1")},
        ["Invalid nova.metadataGateway.hostname", "Invalid nova.consoleProxy.gateway.hostname"],
    ),
    *[
        Case(f"V10 {url}", FULL, {"glance.publicEndpoint": url}, ["Invalid glance.publicEndpoint"])
        for url in ("https://", "https://a.com/v2", "https://a.com?x=1", "https://a.com?", "https://a.com#top")
    ],
    Case("V10 spares Keystone", FULL, {"keystone.publicEndpoint": "http://other.example.com/v3"}),
    Case(
        "V11",
        FULL,
        {"horizon.publicEndpoint": "http://dashboard.example.com"},
        ["Invalid horizon.publicEndpoint"],
        ["horizon.publicEndpoint"],
    ),
    Case("V12", FULL, {"horizon.publicEndpoint": "https://other.example.com"}, ["Invalid horizon.publicEndpoint"]),
    Case("V12 ignores the port", FULL, {"horizon.publicEndpoint": "https://dashboard.example.com:8443/"}),
    Case(
        "V13",
        FULL,
        {f"glance.{OWN_DATABASE}.credentialsMode": "Dynamic"},
        [f"Forbidden glance.{OWN_DATABASE}.credentialsMode"],
    ),
    Case(
        "V14",
        FULL,
        {
            f"keystone.{OWN_DATABASE}.clusterRef.name": "openstack-db",
            f"glance.{OWN_CACHE}.clusterRef.name": "twice",
            f"nova.{OWN_CACHE}.clusterRef.name": "twice",
            f"nova.{OWN_DATABASE}.clusterRef.name": "twice",
        },
        [f"Duplicate keystone.{OWN_DATABASE}.clusterRef.name", f"Duplicate nova.{OWN_CACHE}.clusterRef.name"],
    ),
    Case(
        "V15 dedicated",
        FULL,
        {f"nova.{OWN_DATABASE}": {}, "nova.databaseCredentialsMode": "Dynamic"},
        ["Forbidden nova.databaseCredentialsMode"],
    ),
    Case(
        "V15 brownfield",
        BROWNFIELD,
        {"neutron.databaseCredentialsMode": "Dynamic"},
        ["Forbidden neutron.databaseCredentialsMode"],
    ),
    Case("V15 shared", FULL, {"nova.databaseCredentialsMode": "Dynamic"}),
    Case("V16", MINIMAL, {"keystone.namespace.name": "openstack"}, ["Invalid keystone.namespace.name"]),
    Case(
        "V17",
        FULL,
        {"glance.namespace": {"name": "far"}, "nova.namespace": {"name": "far", "lifecycle": "External"}},
        ["Invalid nova.namespace.lifecycle"],
    ),
    Case("V18", FULL, {"glance.backends.0.s3.endpoint": "https://"}, ["Invalid glance.backends[0].s3.endpoint"]),
    Case(
        "V19",
        MINIMAL,
        {"metadata.name": "n" * 240, "glance": FULL["spec"]["services"]["glance"]},
        ["Invalid glance.backends[0].name", "Invalid metadata.name"],
    ),
    Case(
        "V20", FULL, {"barbican.secretStore.external.url": "https:///v1"}, ["Invalid barbican.secretStore.external.url"]
    ),
    Case("V21 reserved", FULL, {"cinder.backends.0.name": "default"}, [BACKEND_NAME]),
    Case("V21 long", FULL, {"metadata.name": "cloud1", "cinder.backends.0.name": "b" * 35}, [BACKEND_NAME]),
    Case("V21 at the limit", FULL, {"cinder.backends.0.name": "b" * 35, "cinder.backupBackend.name": "b" * 63}),
    Case("V22 high", FULL, rbd_backends(monitors=["a", "b:65535", "c:65536"]), rbd_errors("monitors[2]")),
    Case("V22 zero", FULL, rbd_backends(monitors=["a:0"]), rbd_errors("monitors[0]")),
    *[
        Case(f"V23 {network}", FULL, rbd_backends(networks=["10.0.0.0/8", network]), rbd_errors("networks[1]"))
        for network in ("10.0.0.1/24", "300.0.0.0/8", "10.0.0.0/33", "10.0.0.0/08")
    ],
    Case(
        "V24",
        FULL,
        {"placement": DROP, "neutron": DROP, "glance": DROP},
        ["Required placement", "Required neutron", "Required glance"],
    ),
    Case(
        "V25",
        FULL,
        {
            "nova.gateway": gateway("a.com") | {"path": "/compute"},
            "nova.metadataGateway": gateway("b.com") | {"path": "/m"},
            "nova.consoleProxy.gateway": gateway("c.com") | {"path": "/c"},
        },
        ["Invalid nova.metadataGateway.path", "Invalid nova.consoleProxy.gateway.path"],
    ),
    Case(
        "V26",
        FULL,
        {
            "nova.gateway": gateway("a.com"),
            "nova.consoleProxy.gateway": gateway("a.com", namespace="openstack", sectionName="https"),
        },
        ["Invalid nova.consoleProxy.gateway.hostname"],
    ),
    Case(
        "V26 other listeners",
        FULL,
        {
            "nova.gateway": gateway("a.com", sectionName="one"),
            "nova.metadataGateway": gateway("a.com", sectionName="two"),
            "nova.consoleProxy.gateway": gateway("a.com", namespace="edge"),
        },
    ),
    Case("V27", FULL, {"nova.dbArchive.schedule": "61 * * * *"}, ["Invalid nova.dbArchive.schedule"]),
    Case("V27 descriptor", FULL, {"nova.dbArchive.schedule": "@daily"}),
    Case(
        "V28",
        EXTERNAL,
        {
            "namespaceAssignments": [
                {"namespace": "a"},
                {"namespace": "a", "targetClusterRef": {"name": "edge"}},
                {"namespace": "a", "allowedRoles": ["member"]},
            ]
        },
        ["Duplicate namespaceAssignments[2]"],
    ),
    Case("V29 to V32 satisfied", REMOTE, {}),
    Case("V29", REMOTE, {"infrastructure.messaging": {}}, ["Forbidden nova.remoteCompute"]),
    Case("V30", REMOTE, {"infrastructure.messaging.tls": DROP}, ["Required infrastructure.messaging.tls"]),
    Case("V31 unpublished", REMOTE, {"keystone.gateway": DROP}, ["Required keystone.publicEndpoint"]),
    Case("V31 absent", REMOTE, {"keystone": DROP}, ["Required keystone.publicEndpoint"]),
    Case("V31 http", REMOTE, {"keystone.publicEndpoint": "http://a.com/v3"}, ["Invalid keystone.publicEndpoint"]),
    Case(
        "V32",
        REMOTE,
        {f"{name}.publicEndpoint": DROP for name in NAME_LIMITS},
        [f"Required {name}.publicEndpoint" for name in ("glance", "placement", "neutron", "cinder", "barbican")],
    ),
    Case("V33 to V38 satisfied", PLACED, placed("keystone") | {"keystone.caBundleSecretRef.name": "ca"}),
    Case("V33", PLACED, {"placement.namespace": DROP}, ["Required placement.namespace"]),
    Case("V34", PLACED, {"placement.publicEndpoint": DROP}, ["Required placement.publicEndpoint"]),
    Case(
        "V34 spares Horizon", PLACED, {"horizon": {"targetClusterRef": {"name": "edge"}, "namespace": {"name": "far"}}}
    ),
    Case("V35", PLACED, {"keystone.namespace.name": "far"}, ["Invalid placement.targetClusterRef"]),
    Case("V36 unpublished", PLACED, {"keystone": {}}, ["Required keystone.publicEndpoint"]),
    Case("V36 absent", PLACED, {"keystone": DROP}, ["Required keystone.publicEndpoint"]),
    Case("V37", PLACED, {"keystone.publicEndpoint": "http://a.com/v3"}, ["Invalid keystone.publicEndpoint"]),
    Case("V38 unplaced", MINIMAL, {"keystone.caBundleSecretRef.name": "ca"}, ["Forbidden keystone.caBundleSecretRef"]),
    Case(
        "V38 apart",
        PLACED,
        placed("keystone", "core", "near") | {"keystone.caBundleSecretRef.name": "ca"},
        ["Forbidden keystone.caBundleSecretRef"],
    ),
    *[
        Case(f"C1 {length}", FULL, {"metadata.name": "n" * length, "cinder.backends.0.name": "b"}, name_errors(length))
        for length in (32, 33, 34, 35, 36, 37)
    ],
    Case("C1 53", MINIMAL, {"metadata.name": "n" * 53, "placement": {}}),
    Case("C1 54", MINIMAL, {"metadata.name": "n" * 54, "placement": {}}, ["Invalid metadata.name"]),
    Case("C2 foreign", FULL, {CENTRAL: "far"}, [f"Forbidden {CENTRAL}"]),
    Case("C2 Managed", FULL, {CENTRAL: "far", "neutron.namespace.name": "far"}, [f"Forbidden {CENTRAL}"]),
    Case("C2 External", FULL, {CENTRAL: "far", "glance.namespace": {"name": "far", "lifecycle": "External"}}),
    Case("C3", FULL, {"openStackRelease": "2025.2"}, ["Invalid openStackRelease"]),
    Case("C3 External", EXTERNAL, {"openStackRelease": "2025.2"}, ["Invalid openStackRelease"]),
    Case(
        "C4",
        FULL,
        {f"{name}.image": {"repository": "a/b", "tag": "2025.2"} for name in ("keystone", "horizon", "glance")},
        ["Invalid keystone.image.tag", "Invalid horizon.image.tag", "Invalid glance.image.tag"],
    ),
    Case("C4 other tags", FULL, {"keystone.image": {"repository": "a/b", "tag": "latest"}}),
    Case("C5", MINIMAL, {}, ["Forbidden metadata.namespace"], cluster=[neighbour("openstack")], says="other"),
    Case(
        "C6 its own",
        MINIMAL,
        {"keystone.namespace.name": "far"},
        ["Invalid keystone.namespace.name"],
        cluster=[neighbour("far")],
    ),
    Case(
        "C6 its service's",
        MINIMAL,
        {"keystone.namespace.name": "near"},
        ["Invalid keystone.namespace.name"],
        cluster=[neighbour("far", **{"keystone.namespace.name": "near"})],
    ),
    Case(
        "C7",
        MINIMAL,
        {},
        ["Forbidden metadata.namespace"],
        cluster=[neighbour("far", **{"keystone.namespace.name": "openstack"})],
    ),
    Case("C5 to C7 satisfied", MINIMAL, {"keystone.namespace.name": "near"}, cluster=[neighbour("far")]),
    Case("W1", FULL, {"glance.publicEndpoint": "http://images"}, warnings=["glance.publicEndpoint"]),
    Case("W2", FULL, {"barbican.secretStore": {"dedicated": {}}}, warnings=["barbican.secretStore.dedicated"]),
]
