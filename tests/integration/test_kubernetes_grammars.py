"""Smalt's reading of schedules, quantities, YAML and Kubernetes' types, held against Kubernetes' own."""

import json
import random

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api import cron, quantity
from ansible_collections.smalt.openstack.plugins.module_utils.api.fields import kubernetes, scheduling
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt_sandbox import ApiError, manifest

POD = {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a"}]}


def schedules():
    terms = """* ? 0 1 6 7 12 13 23 24 31 32 59 60 +5 -1 05 1-5 5-1 1- 1-2-3 *-9 */5 */0 */ /5 5/10 1-5/2 */+2 */-2 */99
    1/2/3 1,2 1,,2 , 1, jan DEC Sun sat mon-fri fri-mon jan-3 monday L 5L 1#2 15W H 1.5 0x1 1_0 \u0663
    */9223372036854775807 */9223372036854775808""".split()  # noqa: SIM905
    for position in range(5):
        yield from (" ".join(term if index == position else "*" for index in range(5)) for term in terms)
    durations = """1h 90m 1h30m 1.5h .5s 5.s . 0 00 +0 -1h --1h 1 1d 1us 1\u00b5s 1\u03bcs 1ns 1ms 1H h 1hh 1e3s
    2562047h 2562048h 0000000000000000000000001s""".split()  # noqa: SIM905
    yield from (f"@every {duration}" for duration in [*durations, "", " 1h", "1h ", "1h 1m"])
    words = ["yearly", "annually", "monthly", "weekly", "daily", "midnight", "hourly", "reboot", "Daily", "daily ", ""]
    yield from (f"@{word}" for word in words)
    yield from (space.join("*****") for space in ("  ", "\t", "\n", "\xa0", "\u2003", "\x1c", "\u200b"))
    yield from (" * * * * * ", " @daily", " ", "* * * *", "* * * * * *", "0 0 30 2 *")
    yield from ("TZ=UTC * * * * *", "CRON_TZ=UTC @daily", "*-TZ * * * *")
    chance = random.Random(1)
    for _ in range(150):
        yield "* * * * " + "".join(chance.choices("*?,-/+0126", k=chance.randint(1, 5)))


def accepts(check, refusal, schedule):
    try:
        check(schedule)
    except refusal:
        return False
    return True


def test_a_schedule_is_accepted_exactly_when_a_cron_job_accepts_it(sandbox, namespace):
    def create(schedule):
        spec = {"schedule": schedule, "jobTemplate": {"spec": {"template": {"spec": POD}}}}
        sandbox.api.create(manifest("CronJob", namespace, "a", spec=spec), dry_run=True)

    theirs = {schedule: accepts(create, ApiError, schedule) for schedule in schedules()}
    assert {schedule: accepts(cron.check, cron.CronError, schedule) for schedule in theirs} == theirs
    assert 100 < sum(theirs.values()) < len(theirs) - 100


def test_quantities_have_the_value_and_the_form_that_kubernetes_gives_them(sandbox, namespace):
    numbers = ("0", "1", "0.5", ".25", "1.5", "1000", "1024", "1536", "2048", "12345678", "0.0000000001")
    suffixes = ("", "n", "u", "m", "k", "M", "G", "Ki", "Mi", "Gi", "Ti", "e3", "e-3", "e2")
    given = [number + suffix for number in numbers for suffix in suffixes]
    metrics = [
        {"type": "Pods", "pods": {"metric": {"name": "a"}, "target": {"type": "AverageValue", "averageValue": each}}}
        for each in given
        if quantity.nanos(each)
    ]
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"}
    spec = {"maxReplicas": 1, "scaleTargetRef": target, "metrics": metrics}
    stored = sandbox.api.create(manifest("HorizontalPodAutoscaler", namespace, "a", spec=spec), dry_run=True)

    ours, theirs = (
        [metric["pods"]["target"]["averageValue"] for metric in each] for each in (metrics, stored["spec"]["metrics"])
    )
    assert len(ours) == len(given) - len(suffixes)
    assert [quantity.canonical(each) for each in ours] == theirs
    assert all(quantity.compare(*pair) == 0 for pair in zip(ours, theirs, strict=True))


def test_yaml_is_read_as_kubectl_reads_it(sandbox, tmp_path):
    scalars = """y N yes No ON off oN true TRUE tRue ~ null Null nil 0 -0 +1 010 08 0o17 0x1F 0b11 -0x1 1_000 _1 1_
    1e3 1E-2 1e999 3.0 1.10 2026.1 .5 5. 1.2.3 1:30 1:65536 2026-01-02 2026-01-02T03:04:05Z = 500m 1Gi 0x 1e + .
    "1" 'true' 1,000 9007199254740993""".split()  # noqa: SIM905
    scalars += ["", "!!str 1", '!!int "7"', "!custom 1", "!!binary YWJj", "|\n      a\n      b", ">-\n      a\n      b"]
    lines = ["apiVersion: v1", "kind: ConfigMap", "metadata: {name: a}", "values:"]
    lines += [f"  - {scalar}" for scalar in scalars]
    lines += ["keys: {1: a, on: b, 0x10: c, 1.5: d}", "one: &one {a: 1, b: 1}", "two: &two {b: 2, c: 2}"]
    lines += ["merged: {a: 0, <<: [*one, *two], c: 3}"]
    file = tmp_path / "a.yaml"
    file.write_text("\n".join(lines) + "\n")

    theirs = sandbox.kubectl("label", "--local", "--filename", file, "--output=json", "a=b").stdout
    (ours,) = read_manifests(file)
    ours["metadata"]["labels"] = {"a": "b"}
    assert json.dumps(ours, sort_keys=True, indent=1) == json.dumps(json.loads(theirs), sort_keys=True, indent=1)


@pytest.mark.parametrize(
    ("group", "name", "schema"),
    [
        ("apps/v1", "core.v1.Affinity", scheduling.AFFINITY),
        ("apps/v1", "core.v1.Toleration", scheduling.TOLERATIONS.element),
        ("apps/v1", "core.v1.TopologySpreadConstraint", scheduling.SPREAD_CONSTRAINT),
        ("apps/v1", "core.v1.ResourceRequirements", kubernetes.RESOURCES),
        ("apps/v1", "apps.v1.DeploymentStrategy", kubernetes.DEPLOYMENT_STRATEGY),
        ("autoscaling/v2", "autoscaling.v2.HorizontalPodAutoscalerBehavior", kubernetes.SCALING_BEHAVIOR),
        ("networking.k8s.io/v1", "networking.v1.NetworkPolicyEgressRule", kubernetes.EGRESS_RULE),
    ],
)
def test_kubernetes_types_have_every_field(sandbox, group, name, schema):
    definitions = sandbox.api.request("GET", f"/openapi/v3/apis/{group}")["components"]["schemas"]

    def theirs(node):
        if reference := node.get("$ref") or node.get("allOf", [{}])[0].get("$ref"):
            return theirs(definitions[reference.rpartition("/")[2]])
        if element := node.get("items") or node.get("additionalProperties"):
            return node["type"], theirs(element)
        return {key: theirs(value) for key, value in node.get("properties", {}).items()} or node.get("type")

    def ours(node):
        if node.element:
            return node.type, ours(node.element)
        scalar = None if node.type == "int-or-string" else node.type
        return {key: ours(value) for key, value in node.fields.items()} or scalar

    assert ours(schema) == theirs(definitions[f"io.k8s.api.{name}"])
