"""Rules for a sizing: for its values as written, and for what they come to once the layers are merged."""

from collections.abc import Iterable, Iterator

from ...admission import Lookup, LookupFailed, Review
from ...quantity import nanos
from ...resource_defaults import api_defaults, with_resource_defaults
from ...resources import Manifest, resource
from ...rules.autoscaling import check_behavior, check_replica_bounds, check_targets
from ...rules.placement import check_placement, check_priority_class
from ...rules.pods import amounts, check_resources
from ...services import SERVICES
from ..paths import block_at, value_at
from ..plane import Plane
from ..sizing.components import set_components
from ..sizing.layers import base_profile, profile_name, resolve
from ..sizing.profiles import PROFILES
from .backing import check_quorum
from .listing import list_planes

_SIZING = "spec.sizing"
_PROFILE_REF = f"{_SIZING}.profileRef.name"
_LEAST_CACHE_MEMORY = "96Mi"


def check_values(review: Review, root: str, sizing: Manifest, old: Manifest, lookup: Lookup | None) -> None:
    """For the sizing fields of either kind, which lie at the path `root`."""
    classes = {settings.get("priorityClassName") for _, settings in _settings(root, old)}
    for path, settings in _settings(root, sizing):
        _check_resources(review, path, settings)
        check_placement(review, path, settings)
        check_behavior(review, f"{path}.autoscaling.behavior", block_at(settings, "autoscaling.behavior"))
        if (name := settings.get("priorityClassName")) and name not in classes:
            classes.add(name)
            check_priority_class(review, f"{path}.priorityClassName", name, lookup)
    check_quorum(review, f"{root}.database", block_at(sizing, "database"))
    limit = amounts(block_at(sizing, "cache.resources"), "limits").get("memory")
    if limit is not None and limit < nanos(_LEAST_CACHE_MEMORY):
        message = f"memory limit must be at least {_LEAST_CACHE_MEMORY}, to hold Memcached's cache and its overhead"
        review.refuse(f"{root}.cache.resources.limits.memory", message)


def check_plane_sizing(review: Review, plane: Plane, old: Plane | None, lookup: Lookup | None) -> None:
    sizing = block_at(plane.spec, "sizing")
    check_values(review, _SIZING, sizing, block_at(old.spec, "sizing") if old else {}, lookup)
    proxy_is_off = value_at(plane.service("nova"), "consoleProxy.enabled") is False
    if proxy_is_off and "consoleProxy" in block_at(sizing, "nova"):
        review.refuse(f"{_SIZING}.nova.consoleProxy", "must not be set while the console proxy is off", "Forbidden")
    for service in SERVICES:
        if service in sizing and service not in plane.services:
            review.warn(f"{_SIZING}.{service}", f"has no effect, since spec.services.{service} is not set")


def check_resolution(review: Review, plane: Plane, old: Plane | None, lookup: Lookup | None) -> None:
    if "sizing" not in plane.spec or (old and old.spec.get("sizing") == plane.spec["sizing"]):
        return
    name = profile_name(plane.manifest)
    if not name:
        _check_merged(review, plane.manifest, None)
        return
    if lookup is None:
        review.skip(_PROFILE_REF, f'the SizingProfile "{name}" must exist, and suit the values in {_SIZING}')
        return
    try:
        profile = lookup.get(resource("SizingProfile"), name)
    except LookupFailed as error:
        review.refuse(_PROFILE_REF, f"failed to look up SizingProfile: {error}", "InternalError")
        return
    if profile:
        _check_merged(review, plane.manifest, profile)
    elif old is None or profile_name(old.manifest) != name:
        review.refuse(_PROFILE_REF, f'Not found: "{name}": the cluster has no such SizingProfile', "NotFound")


def check_against_profiles(review: Review, plane: Plane, old: Plane | None, profiles: Iterable[Manifest]) -> None:
    """Without a cluster, for profiles that come with the plane."""
    named = [profile for profile in profiles if profile["metadata"]["name"] == profile_name(plane.manifest)]
    if named and not (old and old.spec.get("sizing") == plane.spec["sizing"]):
        review.skipped = [finding for finding in review.skipped if finding.path != _PROFILE_REF]
        _check_merged(review, plane.manifest, named[-1])


def check_referring_planes(review: Review, profile: Manifest, lookup: Lookup | None) -> None:
    if lookup is None:
        review.skip("spec", "the profile must suit each ControlPlane that refers to it")
        return
    planes = list_planes(review, "spec", lookup)
    for plane in planes:
        if profile_name(plane.manifest) == value_at(profile, "metadata.name"):
            merged = Review()
            _check_merged(merged, plane.manifest, profile)
            for finding in merged.errors:
                review.refuse("spec", f"would break ControlPlane {plane.namespace}/{plane.name}: {finding}")


def _settings(root: str, sizing: Manifest) -> Iterator[tuple[str, Manifest]]:
    yield root, sizing
    for path, settings in set_components(sizing):
        yield f"{root}.{path}", settings


def _check_resources(review: Review, path: str, settings: Manifest) -> None:
    # Whether a pod can have claims is for the child's operator to say.
    bounds = {name: block_at(settings, f"resources.{name}") for name in ("requests", "limits")}
    check_resources(review, f"{path}.resources", bounds)


def _check_merged(review: Review, plane: Manifest, profile: Manifest | None) -> None:
    if base_profile(plane, profile) not in PROFILES:
        return
    sizing = resolve(plane, profile)
    for component, settings in set_components(sizing):
        path = f"{_SIZING}.{component}"
        _check_resources(review, path, settings)
        if autoscaling := settings.get("autoscaling"):
            check_replica_bounds(review, f"{path}.autoscaling", autoscaling, f"{path}.replicas", settings["replicas"])
            containers = [component]
            if component == "keystone.api" and block_at(sizing, "keystone.federationProxy"):
                containers.append("keystone.federationProxy")
            _check_targets(
                review, f"{path}.autoscaling", autoscaling, {name: block_at(sizing, name) for name in containers}
            )


def _check_targets(review: Review, path: str, autoscaling: Manifest, containers: dict[str, Manifest]) -> None:
    """Every container needs a request, but one with room above its request puts a target within reach."""
    each = Review()
    for component, settings in containers.items():
        resources = with_resource_defaults(settings.get("resources"), api_defaults({}))
        check_targets(each, path, autoscaling, f"{_SIZING}.{component}.resources", resources)
    paths = [finding.path for finding in each.errors]
    for finding in {finding.path: finding for finding in each.errors}.values():
        if not finding.path.startswith(path) or paths.count(finding.path) == len(containers):
            review.errors.append(finding)
