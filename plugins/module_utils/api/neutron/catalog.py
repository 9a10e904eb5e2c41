"""The options that each Neutron release knows. `scripts/generate_catalogs.py` writes the data."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from .. import release
from ..admission import Review
from ..options import AUTH_PLUGINS, CATALOGS, SOURCE, Ini, entries, folded, section_name, unquoted
from ..owned_key import OwnedKey
from ..suggestions import did_you_mean

# Its `type` and that type's limits, and where they apply: `secret`, `multi`, `only` (the one program that reads it)
# and `deprecated` (the replacement as `[section] name`, or nothing).
Option = Mapping[str, Any]
Catalog = Mapping[str, Mapping[str, Option]]

# A guess costs a thousand times what the finding does.
_MOST_GUESSES = 50


@cache
def load(wanted: release.Release) -> Catalog | None:
    file = CATALOGS / f"{wanted}.json"
    if not file.is_file():
        return None
    sections = json.loads(file.read_bytes())["sections"]
    return {name: sections[AUTH_PLUGINS] | one if "auth_type" in one else one for name, one in sections.items()}


def catalog_for(release_name: str, ini: Ini) -> Catalog | None:
    """With the sections that these options name, for a login or as a further source."""
    wanted = release.try_parse(release_name)
    known = load(wanted) if wanted else None
    if known is None:
        return None
    catalog = {name: options for name, options in known.items() if name not in (AUTH_PLUGINS, SOURCE)}
    for section, key, value in entries(ini):
        if isinstance(value, str) and key in known.get(section_name(section), ()):
            if key == "auth_section":
                name, login = section_name(unquoted(value)), {"auth_type": {}, **known[AUTH_PLUGINS]}
                catalog[name] = {**login, **catalog.get(name, {})}
            elif key == "config_source":
                catalog = {section_name(one.strip()): known[SOURCE] for one in unquoted(value).split(",")} | catalog
    return catalog


def check_catalog(review: Review, blocks: Mapping[str, Ini], release_name: str, registry: Iterable[OwnedKey]) -> None:
    """`blocks` are by path. Owned keys are exempt. Where there is no catalog, the options pass with a warning."""
    blocks = {path: ini for path, ini in blocks.items() if ini}
    if not blocks:
        return
    catalog, wanted = catalog_for(release_name, folded(*blocks.values())), release.try_parse(release_name)
    if catalog is None:
        why = "spec.openStackRelease does not name an OpenStack release"
        if wanted:
            why = f'no catalog for release "{release_name}" is embedded in this operator build'
        for path in blocks:
            review.warn(path, f"{path} was not validated against an option catalog: {why}")
        return

    owned, refused = {(entry.section, entry.key) for entry in registry}, {error.path for error in review.errors}
    guesses = 0
    for path, ini in blocks.items():
        for name, key, _ in entries(ini):
            here, section = f"{path}[{name}][{key}]", catalog.get(section_name(name))
            if not name or not key or here in refused or (section_name(name), key) in owned:
                continue
            if section is None or key not in section:
                guesses += 1
                hint = _guess(catalog, name, key) if guesses <= _MOST_GUESSES else ""
                what = "section" if section is None else "option"
                review.refuse(here, f"no such {what} in the neutron {wanted} option catalog{hint}")
            elif (replacement := section[key].get("deprecated")) is not None:
                replacement = replacement.replace(AUTH_PLUGINS, name)
                fate = f", replaced by {replacement}" if replacement else " with no replacement"
                review.warn(here, f"{path} [{name}] {key}: deprecated option in neutron {wanted}{fate}")


def _guess(catalog: Catalog, section: str, key: str) -> str:
    if section_name(section) not in catalog:
        return did_you_mean(section, catalog)
    current = {name: [one for one in options if "deprecated" not in options[one]] for name, options in catalog.items()}
    if homes := [f"[{name}]" for name, options in current.items() if key in options]:
        return f"; did you mean the one in {' or '.join(homes)}?"
    return did_you_mean(key, current[section_name(section)])
