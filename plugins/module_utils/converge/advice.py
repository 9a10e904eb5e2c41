"""The next thing to do about a cause."""

import re

from .causes import Finding

_LOGS = "Read its log: kubectl logs {where} {target} --all-containers"
_DESCRIBE = "kubectl describe {where} {target}"
_EDIT = "Correct the manifest as the message says, and preview it with: smalt plan -f FILE"
# By a pattern for `Kind/Reason: message`. The first that matches counts, and its named groups can be used.
_ADVICE = {
    r"the CRD \S+ serves only [^;]+; (?P<remedy>[^);]+)": "To go on, {remedy}; smalt preflight lists all",
    r"the CRD \S+ is not installed; install (?P<release>[^);]+)": "Install {release}; smalt preflight lists all",
    r"the CRD (?P<crd>\S+) is not installed": "Install the operator that provides {crd}; smalt preflight lists all",
    r"(?P<group>[-.\w]+\.\w+)/\w+, Kind=\w+\): .*field not declared in schema": (
        "Its CRD lacks that field, so upgrade the operator of {group}; smalt preflight names the oldest release"
    ),
    r"/WriteLoop": "Exempt the object from that writer, or give Smalt the same value in the manifest or a site's patch",
    r"/GatewayAPINotInstalled": "Install the Gateway API, or remove spec.gateway",
    r"/VPANotInstalled": "Install the VerticalPodAutoscaler, or turn vertical autoscaling off",
    r"/Terminating: held": "Check that the controller behind that finalizer is running: " + _DESCRIBE,
    r"\bHeldBySidecar: ": (
        "Keep the sidecar out of Jobs, as the site patch examples/site/patches/mesh.yml does, or have the mesh inject"
        " a native sidecar; then delete the Job, and it runs again"
    ),
    r"\bOOMKilled\b": "Raise the memory limit in the manifest",
    r"\bFailedCreate: ": (
        "Check the namespace's quotas and admission policies, or adapt the pods with a site patch such as"
        " examples/site/patches/openshift.yml: " + _DESCRIBE
    ),
    r"\b(Evicted|OutOf\w+|TerminationByKubelet|Preempt\w+): ": (
        "Free what the node lacks, or raise the pod's requests or its priority in the manifest: " + _DESCRIBE
    ),
    r"\b(Unschedulable|SchedulingGated): |^Pod/Pending": "Check the nodes' capacity and the pod's placement: "
    + _DESCRIBE,
    r"^Job/(NoPod|JobSuspended)": "Read its events: " + _DESCRIBE,
    r"^(?!Pod/).*\(see (?P<logs>kubectl logs [^)]+ --previous)\)": "Read its log: {logs}",
    r"^Job/": _LOGS,
    r"/(\w*ImagePull\w*|InvalidImageName)": "Check the image's name and tag, and the registry's credentials",
    r"^Pod/(CrashLoopBackOff|Error|NotReady|Unhealthy)": _LOGS,
    r"/TargetClusterUnavailable": "Register the cluster, or mend its kubeconfig Secret, as the message says",
    r"Secret (?P<ns>[-\w]+)/(?P<secret>[-.\w]+) lacks (?P<keys>[^)]+)": "Add {keys} to the Secret {ns}/{secret}",
    r'Secret (?P<ns>[-\w]+)/(?P<secret>[-.\w]+) (missing|has no) key "(?P<keys>[^"]+)': (
        "Add {keys} to the Secret {ns}/{secret}"
    ),
    r'Secret "?(?P<ns>[-\w]+)/(?P<secret>[-.\w]+)"? (not found|does not exist)': (
        "Create the Secret {secret} in the namespace {ns}, or an ExternalSecret that delivers it"
    ),
    r"`(?P<command>smalt (apply|bootstrap) -f [^`]+)`": "Run: {command}",
    r'/SecretStoreNotReady: (?P<store>\w*SecretStore "[^"]+")': (
        "Create the {store}, or name another in spec.secretStoreRef"
    ),
    r"^\w*SecretStore/": "With OpenBao reachable and unsealed, run smalt bootstrap -f FILE; see also: " + _DESCRIBE,
    r"^(ExternalSecret|PushSecret)/": "For a plane's path, run smalt bootstrap -f FILE; see also: " + _DESCRIBE,
    r"^Certificate/": "Check its issuer, which for OpenBao is in examples/openbao-issuer.yaml: " + _DESCRIBE,
    r"/ClusterNotReady": "Create the MariaDB, or correct spec.database.clusterRef",
    r"/(OVNCentral|Central)NotFound": "Create it as in examples/ovn-central.yaml, or correct its name in the manifest",
    r"/(Chassis|Namespace|SizingProfile|ControlPlane)NotFound": ("Create it, or correct its name in the manifest"),
    r"/UpgradeHeld": "To go on: kubectl annotate {where} {target} smalt/hold-upgrade-",
    r"/Suspended": "To go on, remove spec.suspend from the suspended resource",
    r"/DuplicateControlPlane": "Delete one of the two ControlPlanes, or move it to a namespace of its own",
    r"/\w*(Invalid|NotSupported|Mismatch|Rejected|Forbidden|TargetChanged|ParseError)": _EDIT,
    r"/EndpointNotReady: Service (?P<service>\S+) does not exist": (
        "The next whole pass creates the Service {service} again; find out what deletes it"
    ),
    r"/(APIUnhealthy|ConnectionFailed|HealthCheck\w+)": "Read the API's log: kubectl logs {where} deployment/{name}",
    r"^HTTPRoute/": "Check that the Gateway exists and allows routes from this namespace: " + _DESCRIBE,
    r"/(NoStatus|NotObserved)": "Check that the operator for {kind} is running",
    r"": "Read its conditions and events: " + _DESCRIBE,
}


def next_step(finding: Finding) -> str:
    subject, health = finding
    kind, namespace, name = subject.ref
    group = subject.manifest["apiVersion"].rpartition("/")[0]
    # Several operators have a User, a Role or a Service.
    qualified = f"{kind}.{group}" if "." in group and not group.endswith("c5c3.io") else kind
    words = {
        "kind": kind,
        "name": name,
        "where": f"-n {namespace}" if namespace else "",
        "target": f"{qualified.lower()}/{name}",
    }
    text = f"{kind}/{health.reason}: {health.message}"
    matches = ((re.search(pattern, text), advice) for pattern, advice in _ADVICE.items())
    step = next(advice.format_map(words | match.groupdict()) for match, advice in matches if match)
    return " ".join(step.split()) + (f' (on the target cluster "{subject.cluster}")' if subject.cluster else "")
