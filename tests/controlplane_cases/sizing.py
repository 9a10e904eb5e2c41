"""The sizing rules, on a ControlPlane and on a SizingProfile."""

from .case import FULL, MINIMAL, PROFILE, Case, edited, profile

API = "keystone.api"
REFERRING = edited(MINIMAL, {"sizing": {"profileRef": {"name": "site"}}})
PRIORITY_CLASS = {
    "apiVersion": "scheduling.k8s.io/v1",
    "kind": "PriorityClass",
    "metadata": {"name": "high"},
    "value": 9,
}


def both(rule, edits, errors=(), old=None, **more):
    """The same case on each kind; paths are under the sizing."""
    return [
        Case(
            f"{rule} on a {base['kind']}",
            base,
            {f"{root}.{path}": value for path, value in edits.items()},
            [error.replace(" ", f" {root}.", 1) for error in errors],
            old=old and {f"{root}.{path}": value for path, value in old.items()},
            **more,
        )
        for base, root in ((MINIMAL, "spec.sizing"), (PROFILE, "spec"))
    ]


def toleration(rule, entry, *errors):
    return both(rule, {"tolerations": [entry]}, [error.replace(" ", " tolerations[0].") for error in errors])


def scaled(rule, autoscaling, resources, errors=(), proxy=None):
    keystone = {"api": {"autoscaling": {"maxReplicas": 5, **autoscaling}, "resources": resources}}
    if proxy is not None:
        keystone["federationProxy"] = {"resources": proxy}
    errors = [f"Invalid sizing.keystone.{path}" for path in errors]
    return Case(rule, MINIMAL, {"sizing": {"keystone": keystone}}, errors)


def cpu(request, limit):
    return {"requests": {"cpu": request}, "limits": {"cpu": limit}}


CPU, MEMORY = "targetCPUUtilization", "targetMemoryUtilization"
BEHAVIOR = {
    "scaleUp": {"stabilizationWindowSeconds": 3601, "selectPolicy": "Most", "tolerance": "-10m"},
    "scaleDown": {
        "stabilizationWindowSeconds": 0,
        "policies": [
            {"type": "Nodes", "value": 0, "periodSeconds": 1801},
            {"type": "Pods", "value": 1, "periodSeconds": 1800},
        ],
    },
}
OVER_THE_LIMIT = {"database": {"resources": {"requests": {"memory": "2Gi"}}}}

CASES = [
    *both("S1", {f"{API}.resources": cpu("1100m", 1)}, [f"Invalid {API}.resources.requests.cpu"]),
    *both("S1 equal", {f"{API}.resources": cpu("1000m", 1)}),
    *both(
        "S2",
        {"nodeSelector": {"a b": "x"}, "database.nodeSelector": {"example.com/a": "-", "b": ""}},
        ["Invalid nodeSelector", "Invalid database.nodeSelector[example.com/a]"],
    ),
    *toleration("S3", {"key": "a b", "value": "-"}, "Invalid key", "Invalid value"),
    *toleration("S3 Gt", {"key": "a", "operator": "Gt", "value": "x"}, "Invalid value"),
    *toleration("S3 Lt", {"key": "a", "operator": "Lt", "value": "-5"}),
    *toleration("S4 no key", {"operator": "Equal"}, "Invalid operator"),
    *toleration("S4 Exists", {"key": "a", "operator": "Exists", "value": "x"}, "Invalid operator"),
    *toleration("S4 seconds", {"key": "a", "effect": "NoSchedule", "tolerationSeconds": 0}, "Invalid effect"),
    *toleration("S4", {"key": "a", "operator": "In", "effect": "No"}, "NotSupported operator", "NotSupported effect"),
    *both(
        "S5",
        {f"{API}.autoscaling": {"maxReplicas": 5, CPU: 80, "behavior": BEHAVIOR}},
        [
            error.replace(" ", f" {API}.autoscaling.behavior.")
            for error in (
                "Invalid scaleUp.stabilizationWindowSeconds",
                "NotSupported scaleUp.selectPolicy",
                "Invalid scaleUp.tolerance",
                "NotSupported scaleDown.policies[0].type",
                "Invalid scaleDown.policies[0].value",
                "Invalid scaleDown.policies[0].periodSeconds",
            )
        ],
    ),
    *both(
        "S7",
        {"cache.resources": {"limits": {"memory": "95Mi"}, "requests": {"memory": "16Mi"}}},
        ["Invalid cache.resources.limits.memory"],
    ),
    *both("S7 at the floor", {"cache.resources.limits.memory": "96Mi"}),
    Case(
        "S6 on a ControlPlane",
        MINIMAL,
        {"sizing.database.replicas": 2},
        ["Invalid sizing.database.replicas", "Invalid infrastructure.database.replicas"],
    ),
    Case("S6 on a SizingProfile", PROFILE, {"database.replicas": 2}, ["Invalid database.replicas"]),
    *both(
        "S8",
        {"priorityClassName": "gone", "database.priorityClassName": "gone", "keystone.jobs.priorityClassName": ""},
        ["NotFound priorityClassName"],
    ),
    *both("S8 present", {"priorityClassName": "high"}, cluster=[PRIORITY_CLASS]),
    *both("S8 already used", {"priorityClassName": "gone"}, old={"database.priorityClassName": "gone"}),
    Case(
        "S9",
        FULL,
        {"nova.consoleProxy.enabled": False, "sizing.nova.consoleProxy": {}},
        ["Forbidden sizing.nova.consoleProxy"],
    ),
    Case("S10", REFERRING, {}, ["NotFound sizing.profileRef.name"]),
    Case("S10 present", REFERRING, {}, cluster=[PROFILE]),
    Case("S10 kept", REFERRING, {"sizing.cache.replicas": 1}, old={}),
    Case("S10 changed", REFERRING, {"sizing.profileRef.name": "new"}, ["NotFound sizing.profileRef.name"], old={}),
    Case(
        "S11",
        REFERRING,
        {"sizing.database": OVER_THE_LIMIT["database"]},
        ["Invalid sizing.database.resources.requests.memory"],
        cluster=[profile("site", base="Minimal")],
    ),
    Case(
        "S11 only when the sizing changes",
        REFERRING,
        {"infrastructure.database.replicas": 3, "infrastructure.database.storageSize": "100Gi"},
        old={
            "sizing.database": OVER_THE_LIMIT["database"],
            "infrastructure.database": {"replicas": 3, "storageSize": "100Gi"},
        },
        cluster=[profile("site", base="Minimal")],
    ),
    Case(
        "S11 on a SizingProfile",
        PROFILE,
        {"base": "Minimal"},
        ["Invalid spec"],
        old={},
        cluster=[edited(REFERRING, {"sizing.database": OVER_THE_LIMIT["database"]})],
        says="ControlPlane openstack/cloud",
    ),
    Case(
        "S11 on an unchanged SizingProfile",
        PROFILE,
        {"metadata.labels": {"a": "b"}},
        old={"base": "Minimal"},
        cluster=[edited(REFERRING, {"sizing.database": OVER_THE_LIMIT["database"]})],
    ),
    scaled("S12 request", {CPU: 80}, {"requests": {"cpu": "0", "memory": "0"}}, ["api.resources.requests.cpu"]),
    scaled("S12 limit", {MEMORY: 80}, {"limits": {"memory": 0}}, ["api.resources.limits.memory"]),
    scaled("S12 proxy", {CPU: 80}, {}, ["federationProxy.resources.requests.cpu"], {"requests": {"cpu": "0m"}}),
    scaled("S13", {CPU: 80, "maxReplicas": 2}, {}, ["api.autoscaling.maxReplicas"]),
    scaled("S13 with minReplicas", {CPU: 80, "minReplicas": 1, "maxReplicas": 2}, {}),
    scaled("S14 at the ceiling", {CPU: 166}, cpu("300m", "500m")),
    scaled("S14 above it", {CPU: 167}, cpu("300m", "500m"), [f"api.autoscaling.{CPU}"]),
    scaled("S14 only a limit", {CPU: 101}, {"limits": {"cpu": 1}}, [f"api.autoscaling.{CPU}"]),
    scaled("S14 only a request", {MEMORY: 900}, {"requests": {"memory": "1Gi"}}),
    scaled("S14 neither", {CPU: 900, MEMORY: 101}, {}, [f"api.autoscaling.{MEMORY}"]),
    scaled("S14 the proxy has room", {CPU: 200}, cpu(1, 1), proxy=cpu(1, 2)),
    Case("W3", MINIMAL, {"sizing.nova.api.replicas": 2}, warnings=["sizing.nova"]),
]
