"""Hypothesis strategies for specs that admission accepts, with every optional block.

The specs refer to no PriorityClass but Kubernetes' own, and use nothing that a default 1.34 API server refuses.
"""

import copy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.support.driving import example

AGENT = {
    "apiVersion": "neutron.openstack.c5c3.io/v1alpha1",
    "kind": "NeutronMetadataAgent",
    "metadata": {"name": "agent"},
    "spec": {
        "openStackRelease": "2026.1",
        "image": {"repository": "ghcr.io/c5c3/neutron", "tag": "2026.1"},
        "chassisRef": {"name": "chassis"},
    },
}
NEUTRON = example("neutron.yaml", "openstack")


def seeded(examples):
    """A decorator that makes a property test try the same examples on every run."""
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def one_of(*values):
    return st.sampled_from(values).map(copy.deepcopy)


def block(required=None, /, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def few(items, at_least=0):
    return st.lists(items, min_size=at_least, max_size=2)


def joined(*blocks):
    return st.tuples(*blocks).map(lambda parts: {key: value for part in parts for key, value in part.items()})


NAMES = one_of("a", "db-1", "x.example", "0")
TEXT = one_of("", "RegionOne", "{{ 7*7 }}", "true", "1.10", "a: b # c", "$$HOME %s", "Zürich ☁")
LABEL_KEYS = one_of("zone", "example.com/Role", "a_b.c")
LABELS = st.dictionaries(LABEL_KEYS, one_of("", "a", "true", "1.10"), max_size=2)
COUNTS = st.integers(1, 6)
PORTS = st.integers(1, 65535)
SECRET_REFS = block({"name": NAMES}, key=one_of("", "password", "My_key.txt"))
CLUSTER_REFS = block({"clusterRef": block({"name": NAMES})})
PRIORITY_CLASSES = one_of("", "system-cluster-critical")
RELEASES = one_of("2026.1", "2026.2")

REQUIREMENTS = block({"key": LABEL_KEYS, "operator": one_of("Exists", "DoesNotExist")}) | block(
    {"key": LABEL_KEYS, "operator": one_of("In", "NotIn"), "values": few(one_of("a", "1"), 1)}
)
SELECTORS = block(matchLabels=LABELS, matchExpressions=few(REQUIREMENTS))
NODE_TERMS = block(
    matchExpressions=few(REQUIREMENTS | one_of({"key": "cores", "operator": "Gt", "values": ["8"]})),
    matchFields=one_of([{"key": "metadata.name", "operator": "NotIn", "values": ["node-1"]}]),
)
POD_TERMS = block(
    {"topologyKey": LABEL_KEYS, "labelSelector": SELECTORS},
    namespaceSelector=SELECTORS,
    namespaces=few(one_of("one", "two")),
    matchLabelKeys=one_of(["pod-template-hash"]),
    mismatchLabelKeys=one_of(["tenant"]),
)


def _affinity(required, term_name, terms):
    return block(
        requiredDuringSchedulingIgnoredDuringExecution=required,
        preferredDuringSchedulingIgnoredDuringExecution=few(block({"weight": st.integers(1, 100), term_name: terms})),
    )


POD_AFFINITIES = _affinity(few(POD_TERMS), "podAffinityTerm", POD_TERMS)
AFFINITIES = block(
    nodeAffinity=_affinity(block({"nodeSelectorTerms": few(NODE_TERMS, 1)}), "preference", NODE_TERMS),
    podAffinity=POD_AFFINITIES,
    podAntiAffinity=POD_AFFINITIES,
)
TOLERATIONS = one_of(
    {"operator": "Exists"},
    {"key": "dedicated", "value": "network", "effect": "NoSchedule"},
    {"key": "example.com/a", "operator": "Equal", "value": "", "effect": "PreferNoSchedule"},
    {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 0},
)
LOW = block(cpu=one_of("100m", "0.5", 1), memory=one_of("256Mi", "0.5Gi", "500M", 536870912))
HIGH = block(cpu=one_of("1500m", 2, "2e0"), memory=one_of("1024Mi", "2Gi", "3G"))
RESOURCES = block(requests=LOW, limits=joined(HIGH, one_of({}, {"ephemeral-storage": "1Gi"}, {"example.com/nic": 1})))
VERTICAL = block(
    {"updateMode": one_of("Off", "Initial", "Recreate", "InPlaceOrRecreate", "Auto")},
    minReplicas=COUNTS,
    minAllowed=LOW,
    maxAllowed=HIGH,
)
STRATEGIES = one_of({}, {"type": "Recreate"}) | block(
    {"rollingUpdate": block(maxSurge=one_of(1, "50%"), maxUnavailable=one_of(0, 1, "100%"))},
    type=one_of("RollingUpdate"),
)
JOBS = block(
    resources=RESOURCES,
    priorityClassName=PRIORITY_CLASSES,
    nodeSelector=LABELS,
    tolerations=few(TOLERATIONS),
    affinity=AFFINITIES,
)
PODS = joined(
    JOBS,
    block(
        replicas=COUNTS,
        terminationGracePeriodSeconds=st.integers(20, 600),
        preStopSleepSeconds=st.integers(0, 9),
        strategy=STRATEGIES,
        topologySpreadConstraints=one_of([]),
    ),
)
UWSGI = joined(
    block(processes=COUNTS, threads=COUNTS, harakiri=st.integers(1, 10)),
    one_of({"httpKeepAlive": False}) | block(httpKeepAlive=one_of(True), httpKeepAliveTimeout=COUNTS),
)
SCALING_RULES = block(
    stabilizationWindowSeconds=st.integers(0, 3600),
    selectPolicy=one_of("Max", "Min", "Disabled"),
    policies=few(block({"type": one_of("Pods", "Percent"), "value": COUNTS, "periodSeconds": st.integers(1, 1800)}), 1),
    tolerance=one_of("0.05", "100m", 0),
)
AUTOSCALING = joined(
    block(
        {"maxReplicas": st.integers(6, 20)},
        minReplicas=COUNTS,
        behavior=block(scaleUp=SCALING_RULES, scaleDown=SCALING_RULES),
    ),
    st.dictionaries(one_of("targetCPUUtilization", "targetMemoryUtilization"), st.integers(1, 100), min_size=1),
)
IMAGES = joined(
    block(
        {"repository": one_of("neutron", "registry.example:5000/a/b")},
        pullPolicy=one_of("Always", "IfNotPresent", "Never"),
    ),
    one_of({"tag": "latest"}, {"tag": "1.10"}, {"digest": "sha256:" + "0a" * 32}),
)
DATABASES = joined(
    block(
        {"database": one_of("neutron", "N_1"), "secretRef": SECRET_REFS},
        port=PORTS,
        replicas=COUNTS,
        storageSize=one_of("10Gi"),
        tls=block(
            {"caBundleSecretRef": SECRET_REFS, "clientCertSecretRef": SECRET_REFS},
            mode=one_of("disabled", "prefer", "require", "verify-ca", "verify-full"),
        ),
    ),
    joined(CLUSTER_REFS, block(credentialsMode=one_of("Static", "Dynamic")))
    | block({"host": one_of("db.example", "10.0.0.1")}, credentialsMode=one_of("Static")),
)
CACHES = joined(
    block(backend=one_of("", "dogpile.cache.memcached"), replicas=COUNTS),
    joined(CLUSTER_REFS, block(servers=one_of([])))
    | block({"servers": few(one_of("cache", "cache:11212", "[fd00::1]:11211"), 1)}),
)
MESSAGING = joined(
    block(replicas=COUNTS, tls=block({"caBundleSecretRef": SECRET_REFS})),
    CLUSTER_REFS | block({"secretRef": SECRET_REFS}),
)
ACCOUNTS = block(
    {"secretRef": SECRET_REFS}, username=TEXT, projectName=TEXT, userDomainName=TEXT, projectDomainName=TEXT
)
URLS = one_of("http://keystone:5000/v3", "https://id.example", "http://[fd00::1]/identity")
GATEWAYS = block(
    {
        "hostname": one_of("network.example", "*.example.com"),
        "parentRef": block({"name": NAMES}, namespace=one_of("", "edge"), sectionName=one_of("", "https")),
    },
    path=one_of("", "/", "/network/", "network"),
    annotations=st.dictionaries(LABEL_KEYS, TEXT, max_size=2),
)
EGRESS = block(
    ports=few(
        one_of({}, {"port": 443}, {"port": "dns", "protocol": "UDP"}, {"port": 80, "endPort": 90, "protocol": "SCTP"})
    ),
    to=few(
        one_of({"ipBlock": {"cidr": "10.0.0.0/8", "except": ["10.1.0.0/16"]}}, {"ipBlock": {"cidr": "fd00::/8"}})
        | block({"podSelector": SELECTORS}, namespaceSelector=SELECTORS)
    ),
)
NETWORK_POLICIES = block(
    {"ingress": few(block({"namespaceSelector": SELECTORS}, podSelector=SELECTORS), 1)}, additionalEgress=few(EGRESS)
)
LEVELS = one_of("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
LOGGING = block(
    format=one_of("text", "json"),
    level=LEVELS,
    debug=st.booleans(),
    perLoggerLevels=st.dictionaries(one_of("neutron", "oslo.db", "amqp"), LEVELS),
)
EXTRA_CONFIG = block(
    DEFAULT=block(debug=one_of("true", "Off"), log_file=TEXT),
    ovn=block(enable_distributed_floating_ip=one_of("1")),
    quotas=block(quota_port=one_of("", "-1"), quota_driver=TEXT),
)
TARGETS = block(targetClusterRef=block({"name": NAMES}))


def _spread(name):
    labels = {"name": "neutron", "instance": name, "component": "api"}
    selector = {"matchLabels": {f"app.kubernetes.io/{key}": value for key, value in labels.items()}}
    constraint = joined(
        block(
            {"maxSkew": COUNTS, "topologyKey": LABEL_KEYS, "labelSelector": one_of(selector)},
            matchLabelKeys=one_of(["pod-template-hash"]),
            nodeAffinityPolicy=one_of("Honor", "Ignore"),
            nodeTaintsPolicy=one_of("Honor", "Ignore"),
        ),
        one_of({"whenUnsatisfiable": "ScheduleAnyway"}, {"whenUnsatisfiable": "DoNotSchedule", "minDomains": 2}),
    )
    return st.lists(constraint, max_size=2, unique_by=lambda each: each["topologyKey"])


def neutron_specs(name, *, placed=True):
    """`name` is the Neutron's. With `placed=False` no spec has a targetClusterRef."""
    required = {
        "openStackRelease": RELEASES,
        "image": IMAGES,
        "database": DATABASES,
        "cache": CACHES,
        "messaging": MESSAGING,
        "ovn": block({"centralRef": block({"name": NAMES}, namespace=one_of("", "ovn"))}),
        "keystoneEndpoint": URLS,
        "serviceUser": ACCOUNTS,
    }
    unscaled = block(
        required,
        keystonePublicEndpoint=URLS,
        region=TEXT,
        nova=block({"serviceUser": ACCOUNTS}, region=TEXT),
        apiServer=block(uwsgi=UWSGI),
        workers=block(deployment=joined(PODS, block(verticalAutoscaling=VERTICAL))),
        jobs=JOBS,
        ovnDBSync=block(
            schedule=one_of("", "*/5 1-3 ? jan,JUL mon-fri", "@daily", "@every 90m"),
            syncMode=one_of("log", "repair"),
            suspend=st.booleans(),
        ),
        gateway=GATEWAYS,
        networkPolicy=NETWORK_POLICIES,
        logging=LOGGING,
        extraConfig=EXTRA_CONFIG,
        secretStoreRef=block({"name": NAMES}, kind=one_of("ClusterSecretStore", "SecretStore")),
    )
    api = joined(PODS, block(topologySpreadConstraints=_spread(name)))
    scaling = block(deployment=api, autoscaling=AUTOSCALING) | block(
        {"deployment": joined(api, block({"verticalAutoscaling": VERTICAL}))}
    )
    return joined(unscaled, scaling, TARGETS if placed else block())


def agent_specs(*, placed=True):
    nova = joined(
        block(host=one_of("", "nova.example"), port=PORTS, sharedSecretRef=SECRET_REFS),
        block(protocol=one_of("http")) | block({"protocol": one_of("https")}, caBundleSecretRef=SECRET_REFS),
    )
    spec = block(
        {"openStackRelease": RELEASES, "image": IMAGES, "chassisRef": block({"name": NAMES})},
        messaging=MESSAGING,
        novaMetadata=nova,
        metadataWorkers=st.integers(0, 16),
        resources=RESOURCES,
        verticalAutoscaling=VERTICAL,
        logging=LOGGING,
        extraConfig=EXTRA_CONFIG,
    )
    return joined(spec, TARGETS if placed else block())


def manifests(namespace, name="generated", *, placed=True):
    """Whole objects of either kind."""
    metadata = {"name": name, "namespace": namespace}
    return st.one_of(
        neutron_specs(name, placed=placed).map(lambda spec: NEUTRON | {"metadata": dict(metadata), "spec": spec}),
        agent_specs(placed=placed).map(lambda spec: AGENT | {"metadata": dict(metadata), "spec": spec}),
    )
