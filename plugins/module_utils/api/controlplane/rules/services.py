"""Rules that concern one service's own fields."""

from ipaddress import IPv4Network

from ...admission import Review
from ...duration import DurationError
from ...resources import Manifest
from ...rules.images import check_image_release
from ...rules.text import check_schedule, check_url
from ...services import SERVICES
from ..key_rotation import rotation_schedule
from ..paths import block_at, value_at
from ..plane import Plane, service_path
from .backing import BUS
from .exposure import check_keystone_is_encrypted, check_keystone_is_published

_LONGEST_NAME = 253
# What a Job named `<plane>-cinder-<backend>-service-remove` leaves of 63 characters.
_CINDER_NAME_BUDGET = 47


def check_services(review: Review, plane: Plane) -> None:
    if plane.is_external:
        _check_external_keystone(review, plane)
    _check_glance(review, plane)
    _check_barbican(review, block_at(plane.service("barbican"), "secretStore"))
    _check_cinder(review, plane)
    for service in plane.services:
        for needed in SERVICES[service].needs:
            if needed not in plane.services:
                review.refuse(service_path(needed), f"{needed} must be set, since {service} needs it", "Required")
    if "nova" in plane.services:
        _check_nova(review, plane)


def check_image_releases(review: Review, plane: Plane, old: Plane | None) -> None:
    """Where a service has no field for its release, the image's tag may choose another."""
    for service, block in plane.services.items():
        if SERVICES[service].has_release_field:
            path, wanted = service_path(service, "image"), plane.spec.get("openStackRelease", "")
            check_image_release(review, path, block_at(block, "image"), wanted, refuse=old is None)


def check_rotation_interval(review: Review, plane: Plane) -> None:
    path = service_path("keystone", "rotationInterval")
    interval = value_at(plane.manifest, path)
    try:
        if interval is not None:
            rotation_schedule(interval)
    except DurationError as error:
        review.refuse(path, str(error))


def _check_external_keystone(review: Review, plane: Plane) -> None:
    paths = [f"spec.{field}" for field in ("infrastructure", "sizing") if field in plane.spec]
    paths += ["spec.regionDescription"] if plane.spec.get("regionDescription") else []
    for path in paths + [service_path(service) for service in plane.services if service != "keystone"]:
        review.refuse(path, "must not be set when Keystone is External: the plane then runs nothing", "Forbidden")

    external, path = block_at(plane.service("keystone"), "external"), service_path("keystone", "external.authURL")
    url = external.get("authURL", "")
    check_url(review, path, url)
    if url.startswith("http://") and "caBundleSecretRef" in external:
        review.refuse(path, "must use https when caBundleSecretRef is set: with http nothing is verified")


def _check_glance(review: Review, plane: Plane) -> None:
    for index, backend in enumerate(plane.service("glance").get("backends", [])):
        path = service_path("glance", f"backends[{index}]")
        check_url(review, f"{path}.s3.endpoint", block_at(backend, "s3").get("endpoint", ""))
        if len(f"{plane.name}-glance-{backend.get('name', '')}") > _LONGEST_NAME:
            message = f"the GlanceBackend's name would exceed {_LONGEST_NAME} characters; shorten this or the plane's"
            review.refuse(f"{path}.name", message)


def _check_barbican(review: Review, store: Manifest) -> None:
    path = service_path("barbican", "secretStore")
    check_url(review, f"{path}.external.url", block_at(store, "external").get("url", ""))
    if "dedicated" in store:
        review.warn(f"{path}.dedicated", "this OpenBao has one replica and a static seal, and is unfit for production")


def _check_cinder(review: Review, plane: Plane) -> None:
    cinder = plane.service("cinder")
    room = _CINDER_NAME_BUDGET - len(f"{plane.name}-cinder")
    for index, backend in enumerate(cinder.get("backends", [])):
        path, name = service_path("cinder", f"backends[{index}]"), backend.get("name", "")
        if name.lower() == "default":
            review.refuse(f"{path}.name", 'name must not be "default", which is a section of cinder.conf')
        elif len(name) > room:
            message = f"together with the plane's name, it must have at most {len(plane.name) + room} characters"
            review.refuse(f"{path}.name", message)
        _check_ceph(review, f"{path}.rbd", block_at(backend, "rbd"))
    _check_ceph(review, service_path("cinder", "backupBackend.rbd"), block_at(cinder, "backupBackend.rbd"))


def _check_ceph(review: Review, path: str, rbd: Manifest) -> None:
    for index, monitor in enumerate(rbd.get("monitors", [])):
        port = monitor.partition(":")[2]
        if port.isdecimal() and len(port) <= 5 and not 1 <= int(port) <= 65535:
            review.refuse(f"{path}.monitors[{index}]", "the port must be between 1 and 65535")
    for index, network in enumerate(rbd.get("networks", [])):
        try:
            canonical = str(IPv4Network(network, strict=False))
        except ValueError:
            canonical = "10.0.0.0/24"
        if network != canonical:
            review.refuse(
                f"{path}.networks[{index}]", f"must be an IPv4 network in canonical form, such as {canonical}"
            )


def _check_nova(review: Review, plane: Plane) -> None:
    nova = plane.service("nova")
    check_schedule(review, service_path("nova", "dbArchive.schedule"), block_at(nova, "dbArchive").get("schedule", ""))
    if "remoteCompute" in nova:
        _check_remote_compute(review, plane)


def _check_remote_compute(review: Review, plane: Plane) -> None:
    why = "nova.remoteCompute is set"
    bus = block_at(plane.manifest, BUS)
    if "clusterRef" in bus:
        message = "remoteCompute needs an existing broker with TLS: a managed one cannot be reached from outside"
        review.refuse(service_path("nova", "remoteCompute"), message, "Forbidden")
    elif bus and "tls" not in bus:
        review.refuse(f"{BUS}.tls", f"tls must be set, since {why}", "Required")
    check_keystone_is_published(review, plane, why)
    check_keystone_is_encrypted(review, plane, why)
    for service in plane.services:
        if SERVICES[service].serves_compute and not plane.is_published(service):
            message = f"{service} needs a publicEndpoint or a gateway, since {why}"
            review.refuse(service_path(service, "publicEndpoint"), message, "Required")
