"""The rules for globalExtraConfig and each service's extraConfig."""

from .case import DROP, EXTERNAL, FULL, Case

GLOBAL = "globalExtraConfig"
INI_SERVICES = ("keystone", "glance", "placement", "barbican", "neutron", "cinder", "nova")
REFUSED = [
    *[(service, "keystone_authtoken", "password") for service in INI_SERVICES[1:]],
    ("glance", "import_filtering_opts", "disallowed_ports"),
    ("glance", "DEFAULT", "image_cache_dir"),
    ("placement", "api", "auth_strategy"),
    ("barbican", "vault_plugin", "root_token_id"),
    ("neutron", "ovn", "ovn_sb_private_key"),
    ("cinder", "privsep_osbrick", "helper_command"),
    ("nova", "api_database", "connection"),
    ("nova", "oslo_messaging_rabbit", "ssl"),
]
OWNED = [
    ("keystone", "credential", "max_active_keys"),
    ("glance", "os_glance_tasks_store", "filesystem_store_datadir"),
    ("placement", "placement_database", "max_retries"),
    ("barbican", "queue", "enable"),
    ("neutron", "ml2", "type_drivers"),
    ("cinder", "oslo_messaging_rabbit", "ssl"),
    ("nova", "glance", "endpoint_override"),
]


def no_catalog(*services):
    return [f"{service}.extraConfig" for service in services if service != "neutron"]


def one_option(rule, service, section, option, *, refused, edits=None):
    path = f"{service}.extraConfig[{section}][{option}]"
    return Case(
        f"{rule} {path}",
        FULL,
        {f"{service}.extraConfig": {section: {option: "x"}}, **(edits or {})},
        [f"Forbidden {path}"] if refused else [],
        no_catalog(service) + ([] if refused else [path]),
    )


def neutron(section, option, value="x"):
    return {"neutron.extraConfig": {section: {option: value}}}


NO_BARBICAN, NO_CINDER = {"barbican": DROP}, {"cinder": DROP}
AUTH_STRATEGY = "neutron.extraConfig[DEFAULT][auth_strategy]"
MISSPELT = "neutron.extraConfig[DEFAULT][api_wrokers]"

CASES = [
    Case(
        "X1",
        EXTERNAL,
        {GLOBAL: {"": {"a": "1"}, "a\nb": {"a": "1"}, "s": {"": "1", "k\r": "1", "v": "1\n[x]"}}},
        [f"Invalid {GLOBAL}{at}" for at in ("", "", "[s]", "[s][k\r]", "[s][v]")],
    ),
    Case(
        "X2",
        FULL,
        {"horizon.extraConfig": {"": 1, "1A": 1, "A\n": 1, "SITE_BRANDING": {"any": ["value", 0]}}},
        [f"Invalid horizon.extraConfig{at}" for at in ("", "[1A]", "[A\n]")],
    ),
    *[one_option("X3", *option, refused=True) for option in REFUSED],
    Case(
        "X3 in both blocks",
        FULL,
        {GLOBAL: {"DEFAULT": {"api_paste_config": "x"}}, **neutron("DEFAULT", "api_paste_config")},
        [f"Forbidden {block}[DEFAULT][api_paste_config]" for block in (GLOBAL, GLOBAL, "neutron.extraConfig")],
        no_catalog(*INI_SERVICES),
    ),
    Case("X3 spares External", EXTERNAL, {GLOBAL: {"keystone_authtoken": {"password": "x"}}}),
    Case("X3 carried over", FULL, {}, warnings=[AUTH_STRATEGY], old=neutron("DEFAULT", "auth_strategy")),
    Case(
        "X3 carried over and changed",
        FULL,
        neutron("DEFAULT", "auth_strategy", "y"),
        [f"Forbidden {AUTH_STRATEGY}"],
        old=neutron("DEFAULT", "auth_strategy"),
    ),
    one_option("X4", "keystone", "federation", "trusted_dashboard", refused=True),
    one_option("X4 unpublished", "keystone", "federation", "trusted_dashboard", refused=False, edits={"horizon": {}}),
    one_option("X5", "cinder", "barbican", "auth_endpoint", refused=True),
    one_option("X5 alone", "cinder", "key_manager", "backend", refused=False, edits=NO_BARBICAN),
    one_option("X5 spares", "cinder", "barbican", "barbican_endpoint_type", refused=False),
    one_option("X6", "nova", "cinder", "catalog_info", refused=True),
    one_option("X6", "nova", "barbican", "barbican_endpoint_type", refused=True),
    one_option("X6 alone", "nova", "cinder", "catalog_info", refused=False, edits=NO_CINDER),
    one_option("X6 alone", "nova", "key_manager", "backend", refused=False, edits=NO_BARBICAN),
    Case("X7 known", FULL, neutron("DEFAULT", "log_file", "{{ 7*7 }}")),
    Case("X7 option", FULL, neutron("DEFAULT", "api_wrokers"), [f"Invalid {MISSPELT}"]),
    Case("X7 section", FULL, neutron("nowhere", "a"), ["Invalid neutron.extraConfig[nowhere][a]"]),
    Case("X7 kept", FULL, {"regionDescription": "x"}, old=neutron("DEFAULT", "api_wrokers")),
    Case(
        "X7 on a new release",
        FULL,
        {"openStackRelease": "2026.2"},
        [f"Invalid {MISSPELT}"],
        old=neutron("DEFAULT", "api_wrokers"),
    ),
    Case(
        "X7 with no catalog",
        FULL,
        {"openStackRelease": "2099.1", **neutron("DEFAULT", "api_wrokers")},
        warnings=["neutron.extraConfig"],
    ),
    Case(
        "X8",
        FULL,
        {"horizon.extraConfig": {"SECRET_KEY": "x", "WEBSSO_ENABLED": False}},
        ["Forbidden horizon.extraConfig[SECRET_KEY]", "Forbidden horizon.extraConfig[WEBSSO_ENABLED]"],
    ),
    *[one_option("W5", *option, refused=False) for option in OWNED],
    Case("W5 Horizon", FULL, {"horizon.extraConfig": {"DEBUG": True}}, warnings=["horizon.extraConfig[DEBUG]"]),
]
