"""Rules for globalExtraConfig and each service's extraConfig."""

import re
from collections.abc import Iterator

from ... import release
from ...admission import Review
from ...flaws import Flaw, weigh_flaws
from ...flaws.sizes import size_flaws
from ...neutron import catalog
from ...neutron.option_flaws import option_flaws, rendered_field_flaws
from ...options import OPTION_FIELDS, Ini, folded, section_name
from ...owned_key import OwnedKey
from ...rules.configuration import check_ini, check_owned_keys, check_supplied
from ..owned_keys import OWNED_HORIZON_SETTINGS, OWNED_KEYS, REFUSED_HORIZON_SETTINGS
from ..paths import block_at
from ..plane import Plane, service_path

_GLOBAL = "spec.globalExtraConfig"

# Options that the plane derives from a second service: (service, section, key or "" for all) -> that service.
_DERIVED = {
    ("keystone", "federation", "trusted_dashboard"): "horizon",
    ("cinder", "key_manager", "backend"): "barbican",
    ("cinder", "barbican", "barbican_endpoint"): "barbican",
    ("cinder", "barbican", "auth_endpoint"): "barbican",
    ("nova", "cinder", ""): "cinder",
    ("nova", "key_manager", ""): "barbican",
    ("nova", "barbican", ""): "barbican",
}


def check_extra_config(review: Review, plane: Plane, old: Plane | None) -> None:
    check_ini(review, _GLOBAL, block_at(plane.manifest, _GLOBAL))
    _check_horizon(review, plane)
    for service in _configured(plane):
        for own in (service_path(service, field) for field in OPTION_FIELDS):
            check_ini(review, own, block_at(plane.manifest, own))
        check_supplied(review, service_path(service), plane.service(service) | {"extraConfig": _merged(plane, service)})
        blocks = {path: ini for path, ini in _blocks(plane, service).items() if any(ini.values())}
        # Only Neutron's operator admits a refused value that its object already has.
        carried_over = _blocks(old, service) if old and service == "neutron" and service in old.services else {}
        for path, ini in blocks.items():
            # Another operator looks for its options under their section's usual spelling only.
            judged = {name: ini[name] for name in ini if service == "neutron" or name == section_name(name)}
            check_owned_keys(review, path, judged, carried_over.get(path, {}), _owned_keys(plane, service))
        if blocks and (old is None or _catalog_inputs(plane, service) != _catalog_inputs(old, service)):
            _check_catalog(review, plane, service, blocks)


def check_option_flaws(review: Review, plane: Plane, old: Plane | None) -> None:
    weigh_flaws(review, _flaws(plane), _flaws(old) if old else ())


def _flaws(plane: Plane) -> Iterator[Flaw]:
    for service in _configured(plane):
        own = service_path(service, "extraConfig")
        is_all_shared = not block_at(plane.manifest, own) or any(size_flaws("", block_at(plane.manifest, _GLOBAL)))
        yield from size_flaws(_GLOBAL if is_all_shared else own, _merged(plane, service))
    if "neutron" not in plane.services:
        return
    own, name = service_path("neutron", "extraConfig"), plane.spec.get("openStackRelease", "")
    written, shared = block_at(plane.manifest, own), block_at(plane.manifest, _GLOBAL)
    yield from rendered_field_flaws({"region": plane.spec.get("region", "")}, name)
    # A shared value that Neutron's own replaces is another service's business.
    replaced = folded(written)
    reaching = {
        section: {key: value for key, value in options.items() if key not in replaced.get(section_name(section), {})}
        for section, options in shared.items()
    }
    for path, ini in ((_GLOBAL, reaching), (own, written)):
        yield from option_flaws(path, ini, name, "server", OWNED_KEYS["neutron"])


def _configured(plane: Plane) -> list[str]:
    """The services that have INI files."""
    return [name for name in plane.services if name in OWNED_KEYS and not (name == "keystone" and plane.is_external)]


def _blocks(plane: Plane, service: str) -> dict[str, Ini]:
    paths = (_GLOBAL, *(service_path(service, field) for field in OPTION_FIELDS))
    return {path: block_at(plane.manifest, path) for path in paths}


def _merged(plane: Plane, service: str) -> Ini:
    return folded(block_at(plane.manifest, _GLOBAL), block_at(plane.service(service), "extraConfig"))


def _owned_keys(plane: Plane, service: str) -> list[OwnedKey]:
    entries = []
    for entry in OWNED_KEYS[service]:
        source = _DERIVED.get((service, entry.section, entry.key)) or _DERIVED.get((service, entry.section, ""), "")
        is_derived = plane.is_published(source) if source == "horizon" else source in plane.services
        entries.append(entry._replace(owner=service_path(source), refused=True) if is_derived else entry)
    return entries


def _catalog_inputs(plane: Plane, service: str) -> tuple[object, ...]:
    image = plane.service(service).get("image") if service == "keystone" else None
    return service in plane.services, plane.spec.get("openStackRelease"), image, _blocks(plane, service)


def _check_catalog(review: Review, plane: Plane, service: str, blocks: dict[str, Ini]) -> None:
    name = plane.spec.get("openStackRelease", "")
    wanted = release.try_parse(name)
    if service == "neutron" and wanted and catalog.load(wanted):
        catalog.check_catalog(review, blocks, name, OWNED_KEYS[service])
        return
    why = f'Smalt has none for "{name}"' if service == "neutron" else f"the {service} operator checks them"
    review.warn(service_path(service, "extraConfig"), f"options were not validated against an option catalog: {why}")


def _check_horizon(review: Review, plane: Plane) -> None:
    path = service_path("horizon", "extraConfig")
    for name in block_at(plane.manifest, path):
        if not name:
            review.refuse(path, "a setting's name must not be empty")
        elif not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            review.refuse(f"{path}[{name}]", "a setting's name must be a Python identifier")
        elif name in REFUSED_HORIZON_SETTINGS:
            review.refuse(f"{path}[{name}]", f"{name} is set by the plane and must not be in extraConfig", "Forbidden")
        elif name in OWNED_HORIZON_SETTINGS:
            review.warn(f"{path}[{name}]", "overrides a value that the horizon operator computes")
