"""What a Neutron must satisfy beyond its schema."""

from collections.abc import Iterator

from ..admission import Lookup, Review
from ..fields.workloads import DEFAULT_REPLICAS
from ..resource_defaults import api_defaults, with_resource_defaults
from ..resources import Manifest
from ..rules.autoscaling import check_behavior, check_replica_bounds, check_targets
from ..rules.backing import check_cache_servers, check_cluster_ref
from ..rules.configuration import check_logging
from ..rules.networking import check_gateway, check_network_policy
from ..rules.placement import check_spread
from ..rules.pods import check_harakiri, check_pods
from ..rules.text import check_one_line, check_schedule, check_url

_SYNC_SUFFIX = "-ovn-db-sync"
_MAX_CRON_JOB_NAME = 52
MAX_NAME_LENGTH = _MAX_CRON_JOB_NAME - len(_SYNC_SUFFIX)

_CONFIG_FILE = "neutron.conf"
_IDENTITY = ("username", "projectName", "userDomainName", "projectDomainName")
_IDENTITY_FIELDS = (
    "region",
    *(f"serviceUser.{name}" for name in _IDENTITY),
    "nova.region",
    *(f"nova.serviceUser.{name}" for name in _IDENTITY),
)
_ONE_LINE_FIELDS = (
    *_IDENTITY_FIELDS,
    "ovn.centralRef.name",
    "ovn.centralRef.namespace",
    "gateway.hostname",
)


def check_name(review: Review, name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        review.refuse(
            "metadata.name",
            f'name must be at most {MAX_NAME_LENGTH} characters: the ovn-db-sync CronJob appends "{_SYNC_SUFFIX}" '
            f"and Kubernetes caps CronJob names at {_MAX_CRON_JOB_NAME} characters",
        )
    if name[:1].isdigit() or "." in name:
        review.refuse("metadata.name", "name must start with a letter and have no dot: it is also the Service's name")


def check_spec(review: Review, name: str, spec: Manifest, lookup: Lookup | None) -> None:
    for service in ("database", "cache", "messaging"):
        check_cluster_ref(review, f"spec.{service}", spec.get(service, {}))
    check_cache_servers(review, "spec.cache", spec.get("cache", {}))
    for endpoint in ("keystoneEndpoint", "keystonePublicEndpoint"):
        check_url(review, f"spec.{endpoint}", spec.get(endpoint, ""))
    for field in _ONE_LINE_FIELDS:
        check_one_line(review, f"spec.{field}", _text_at(spec, field), _CONFIG_FILE)
    check_logging(review, "spec.logging", spec.get("logging", {}), _CONFIG_FILE)
    _check_api(review, name, spec, lookup)
    _check_workers(review, spec.get("workers", {}).get("deployment", {}), lookup)
    check_pods(review, "spec.jobs", spec.get("jobs", {}), lookup)
    check_schedule(review, "spec.ovnDBSync.schedule", _text_at(spec, "ovnDBSync.schedule"))
    check_network_policy(review, "spec.networkPolicy", spec.get("networkPolicy", {}))
    if "gateway" in spec:
        check_gateway(review, "spec.gateway", spec["gateway"])


def identity_fields(spec: Manifest) -> Iterator[tuple[str, str]]:
    return ((f"spec.{field}", _text_at(spec, field)) for field in _IDENTITY_FIELDS)


def _check_api(review: Review, name: str, spec: Manifest, lookup: Lookup | None) -> None:
    deployment, uwsgi = spec.get("deployment", {}), spec.get("apiServer", {}).get("uwsgi", {})
    check_pods(review, "spec.deployment", deployment, lookup)
    check_harakiri(review, "spec.apiServer.uwsgi", uwsgi, deployment)
    selector = {"name": "neutron", "instance": name, "component": "api"}
    check_spread(
        review,
        "spec.deployment.topologySpreadConstraints",
        deployment.get("topologySpreadConstraints", []),
        {f"app.kubernetes.io/{key}": value for key, value in selector.items()},
    )
    if autoscaling := spec.get("autoscaling"):
        replicas = deployment.get("replicas", DEFAULT_REPLICAS)
        resources = with_resource_defaults(deployment.get("resources"), api_defaults(uwsgi))
        check_replica_bounds(review, "spec.autoscaling", autoscaling, "spec.deployment.replicas", replicas)
        check_targets(review, "spec.autoscaling", autoscaling, "spec.deployment.resources", resources)
        check_behavior(review, "spec.autoscaling.behavior", autoscaling.get("behavior", {}))


def _check_workers(review: Review, deployment: Manifest, lookup: Lookup | None) -> None:
    check_pods(review, "spec.workers.deployment", deployment, lookup)
    if deployment.get("topologySpreadConstraints"):
        review.refuse(
            "spec.workers.deployment.topologySpreadConstraints",
            "topologySpreadConstraints is not supported here: the operator projects the periodic-workers and "
            "ovn-maintenance-worker Deployments from this block, each with its own selector, so a constraint set here "
            "would spread each worker's pods against the pods of the other components. An empty list, which only "
            "switches the injected defaults off, is accepted",
            "Forbidden",
        )


def _text_at(spec: Manifest, field: str) -> str:
    *parents, name = field.split(".")
    for parent in parents:
        spec = spec.get(parent, {})
    return str(spec.get(name, ""))
