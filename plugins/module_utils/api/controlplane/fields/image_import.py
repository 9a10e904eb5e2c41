"""How Glance imports, stages and caches images. The plane hands these blocks to the Glance as they are."""

from ... import quantity
from ...duration import DurationError, nanoseconds
from ...fields.kubernetes import QUANTITY
from ...flaws.addresses import host_flaws
from ...resources import Manifest
from ...schema.language import Rule, Schema, block, boolean, integer, list_of, map_of, string

_MOST_ENTRIES = 64
_LONGEST_TEXT = 255


def _lasts_a_minute(interval: str) -> bool:
    try:
        return nanoseconds(interval) >= nanoseconds("1m")
    except DurationError:
        return False


_SIZE = QUANTITY.with_rules(
    Rule(
        "type(self) == int ? self >= 1048576 : isQuantity(self) && !quantity(self).isLessThan(quantity('1Mi'))",
        "sizeLimit must be at least 1Mi",
        lambda size: quantity.is_quantity(size) and quantity.compare(size, "1Mi") >= 0,
    )
)
_FILTERS = {
    "Schemes": string(enum=("http", "https")),
    # Such an entry matches no URL, and does no other harm.
    "Hosts": string(
        min_size=1,
        max_size=253,
        flaws=lambda path, host: (flaw._replace(is_fatal=False) for flaw in host_flaws(path, host)),
    ),
    "Ports": integer(minimum=1, maximum=65535),
}


def _filter_lists(what: str, entry: Schema) -> dict[str, Schema]:
    return {
        f"allowed{what}": list_of(entry, f"The only {what.lower()} to import from.", max_size=_MOST_ENTRIES),
        f"disallowed{what}": list_of(entry, f"The {what.lower()} not to import from.", max_size=_MOST_ENTRIES),
    }


def _not_both_filled(what: str) -> Rule:
    names = (f"allowed{what}", f"disallowed{what}")
    return Rule(
        " || ".join(f"!has(self.{name}) || size(self.{name}) == 0" for name in names),
        f"{' and '.join(names)} must not both have entries",
        lambda lists: not all(map(lists.get, names)),
    )


_FILTERING = block(
    "The URLs that an image may be imported from.",
    {name: one for what, entry in _FILTERS.items() for name, one in _filter_lists(what, entry).items()},
    rules=tuple(map(_not_both_filled, _FILTERS)),
)

_STAGING = block(
    "The scratch space of an import.",
    {"sizeLimit": _SIZE.but("Its size, at least 1Mi."), "unbounded": boolean("Leaves it without a limit.")},
    rules=(
        Rule(
            "!has(self.sizeLimit) || !has(self.unbounded) || !self.unbounded",
            "sizeLimit must not be set while unbounded is true",
            lambda staging: "sizeLimit" not in staging or not staging.get("unbounded"),
        ),
    ),
)

_CACHE = block(
    "Its presence keeps copies of images on each API pod.",
    {
        "sizeLimit": _SIZE.but("The cache's size, at least 1Mi."),
        "maintenanceInterval": string(
            "How often it is pruned, at least `1m`.",
            max_size=64,
            pattern=r"^(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|ms|s|m|h))+$",
            mismatch="must be a duration such as 90s or 1h30m",
            rules=(
                Rule("duration(self) >= duration('1m')", "maintenanceInterval must be at least 1m", _lasts_a_minute),
            ),
        ),
    },
)

_PLUGINS = block(
    "What is done to an image on import.",
    {
        "conversion": block(
            "Converts it.", {"outputFormat": string("The format that it gets.", enum=("qcow2", "raw", "vmdk"))}
        ),
        "decompression": block("`{}` unpacks it. Needs `staging.sizeLimit` or `staging.unbounded`.", {}),
        "injectMetadata": block(
            "Sets properties on it.",
            {
                "properties": map_of(
                    string(max_size=_LONGEST_TEXT),
                    "The values, by name.",
                    required=True,
                    min_size=1,
                    max_size=_MOST_ENTRIES,
                    rules=(
                        Rule(
                            f"self.all(name, size(name) <= {_LONGEST_TEXT})",
                            f"a property's name must have at most {_LONGEST_TEXT} characters",
                            lambda properties: all(len(name) <= _LONGEST_TEXT for name in properties),
                        ),
                    ),
                ),
                "ignoreUserRoles": list_of(
                    string(min_size=1, max_size=_LONGEST_TEXT),
                    "The roles whose imports get none.",
                    max_size=_MOST_ENTRIES,
                ),
            },
        ),
    },
)

BLOCKS = {"importFiltering": _FILTERING, "staging": _STAGING, "imageCache": _CACHE, "importPlugins": _PLUGINS}


def _has_room_to_unpack(glance: Manifest) -> bool:
    staging = glance.get("staging", {})
    return (
        "decompression" not in glance.get("importPlugins", {})
        or "sizeLimit" in staging
        or bool(staging.get("unbounded"))
    )


DECOMPRESSION_NEEDS_STAGING = Rule(
    "!has(self.importPlugins) || !has(self.importPlugins.decompression) || (has(self.staging)"
    " && (has(self.staging.sizeLimit) || (has(self.staging.unbounded) && self.staging.unbounded)))",
    "importPlugins.decompression needs staging.sizeLimit or staging.unbounded",
    _has_room_to_unpack,
)
