"""The options that each Neutron release knows. `scripts/generate_catalogs.py` writes the data."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .. import release
from ..admission import Review
from ..owned_key import OwnedKey
from ..rules.configuration import Ini
from ..suggestions import did_you_mean

CATALOGS = Path(__file__).parent / "catalogs"


class Section(NamedTuple):
    options: frozenset[str]
    # Each deprecated name's replacement, as `[section] name`, or nothing.
    deprecated: dict[str, str]


@cache
def load(wanted: release.Release) -> dict[str, Section] | None:
    file = CATALOGS / f"{wanted}.json"
    if not file.is_file():
        return None
    sections = json.loads(file.read_bytes())["sections"]
    return {name: Section(frozenset(each["options"].split()), each["deprecated"]) for name, each in sections.items()}


def check_catalog(review: Review, path: str, ini: Ini, release_name: str, registry: Iterable[OwnedKey]) -> None:
    """Owned keys are exempt. Where there is no catalog, the options pass with a warning."""
    if not ini:
        return
    wanted = release.try_parse(release_name)
    catalog = load(wanted) if wanted else None
    if catalog is None:
        why = "spec.openStackRelease does not name an OpenStack release"
        if wanted:
            why = f'no catalog for release "{release_name}" is embedded in this operator build'
        review.warn(path, f"{path} was not validated against an option catalog: {why}")
        return

    exempt = {f"{path}[{entry.section}][{entry.key}]" for entry in registry} | {error.path for error in review.errors}
    for name, options in ini.items():
        section = catalog.get(name)
        for key in options:
            here = f"{path}[{name}][{key}]"
            if not name or not key or here in exempt or (section and key in section.options):
                continue
            if section is None:
                hint = did_you_mean(name, catalog)
                review.refuse(here, f"no such section in the neutron {wanted} option catalog{hint}")
            elif key in section.deprecated:
                fate = f", replaced by {section.deprecated[key]}" if section.deprecated[key] else " with no replacement"
                review.warn(here, f"{path} [{name}] {key}: deprecated option in neutron {wanted}{fate}")
            else:
                hint = _elsewhere(key, catalog) or did_you_mean(key, section.options)
                review.refuse(here, f"no such option in the neutron {wanted} option catalog{hint}")


def _elsewhere(key: str, catalog: dict[str, Section]) -> str:
    homes = [f"[{name}]" for name, section in catalog.items() if key in section.options]
    return f"; did you mean the one in {' or '.join(homes)}?" if homes else ""
