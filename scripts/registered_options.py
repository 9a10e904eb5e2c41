"""Prints, as JSON, every option that Neutron's programs register. It runs in the environment of one Neutron release.

    python registered_options.py server|agent|listed|auth

oslo-config-generator knows only what a package lists, so the programs and their plugins are loaded too.
Each source needs a process of its own, since they register some names differently.
"""

import json
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any
from unittest.mock import patch

from oslo_config import cfg

# The libraries register most of these on first use, which needs a database or a broker.
NAMESPACES = """
    neutron neutron.agent neutron.db neutron.experimental neutron.extensions neutron.ml2 neutron.ml2.ovn
    neutron.ovn.metadata.agent nova.auth ironic.auth placement.auth designate.auth oslo.log oslo.cache oslo.db
    oslo.config oslo.policy oslo.privsep oslo.concurrency oslo.messaging oslo.reports oslo.versionedobjects
    oslo.middleware oslo.middleware.cors oslo.middleware.healthcheck oslo.middleware.http_proxy_to_wsgi
    oslo.service.periodic_task oslo.service.service keystonemiddleware.auth_token osprofiler
"""
# All that a configuration can make the server load.
PLUGINS = """
    neutron.core_plugins neutron.service_plugins neutron.ipam_drivers neutron.ml2.type_drivers
    neutron.ml2.mechanism_drivers neutron.ml2.extension_drivers neutron.services.external_dns_drivers
"""
SERVER = """
    neutron.server.api neutron.server.periodic neutron.server.ovn_maintenance neutron.auth neutron.api.wsgi
    neutron.pecan_wsgi.app neutron.cmd.ovn.neutron_ovn_db_sync_util keystonemiddleware.auth_token
"""
# These stand for any section that names an auth plugin, and for any that `config_source` names.
AUTH_PLUGINS, SOURCE = "<auth>", "<source>"

Registration = tuple[str, Any]


def listed() -> Iterator[Registration]:
    for namespace in NAMESPACES.split():
        (entry,) = entry_points(group="oslo.config.opts", name=namespace)
        for group, options in entry.load()():
            section = getattr(group, "name", group) or "DEFAULT"
            yield from ((SOURCE if section == "sample_remote_file_source" else section, one) for one in options)


def of_server() -> Iterator[Registration]:
    import_module("neutron.common.config").register_common_config_options()
    for module in SERVER.split():
        import_module(module)
    for group in PLUGINS.split():
        for entry in entry_points(group=group):
            entry.load()
    for extension in pkgutil.iter_modules(import_module("neutron.extensions").__path__, "neutron.extensions."):
        import_module(extension.name)
    # The constructors that register these would connect somewhere.
    import_module("neutron.conf.plugins.ml2.drivers.ovn.ovn_conf").register_opts()
    import_module("neutron.conf.services.bgp").register_opts(cfg.CONF)
    import_module("oslo_service.wsgi").register_opts(cfg.CONF)
    return _registered()


def of_agent() -> Iterator[Registration]:
    """Runs it up to where it would read its files."""
    with patch("neutron.common.config.init", side_effect=SystemExit), suppress(SystemExit):
        import_module("neutron.agent.ovn.metadata_agent").main()
    return _registered()


def _registered() -> Iterator[Registration]:
    groups: dict[str, Any] = {"DEFAULT": cfg.CONF, **cfg.CONF._groups}
    for name, group in groups.items():
        yield from ((name, info["opt"]) for info in group._opts.values())


def of_auth_plugins() -> Iterator[Registration]:
    loading = import_module("keystoneauth1.loading")
    for entry in entry_points(group="keystoneauth1.plugin"):
        yield from ((AUTH_PLUGINS, option) for option in loading.get_auth_plugin_conf_options(entry.load()()))


SOURCES = {"server": of_server, "agent": of_agent, "listed": listed, "auth": of_auth_plugins}


def type_of(kind: Any) -> dict[str, Any]:
    """As the nearest of oslo.config's own types. Nothing is known of what a function accepts."""
    names = [base.__name__ for base in type(kind).__mro__ if base.__module__ == "oslo_config.types"]
    name = {int: "Integer", float: "Float"}.get(kind) if isinstance(kind, type) else next(iter(names), None)
    described = {
        "type": None if name in ("String", "MultiString", "ConfigType") else name,
        **{bound: getattr(kind, bound, None) for bound in ("min", "max", "schemes")},
        "max_length": getattr(kind, "max_length", None) or None,
        "choices": [choice for choice in getattr(kind, "choices", None) or () if choice is not None] or None,
        "regex": getattr(getattr(kind, "regex", None), "pattern", None),
        "ignore_case": getattr(kind, "ignore_case", None) or None,
    }
    if item := getattr(kind, "item_type", None):
        described["item"] = type_of(item) or None
    return {name: value for name, value in described.items() if value is not None}


def main() -> None:
    options = [
        {
            "section": section,
            "name": option.dest,
            "type": type_of(option.type),
            "secret": bool(option.secret),
            "multi": bool(option.multi),
            "for_removal": bool(option.deprecated_for_removal),
            "aliases": [(alias.group or section, alias.name or option.dest) for alias in option.deprecated_opts],
        }
        for section, option in SOURCES[sys.argv[1]]()
    ]
    json.dump(options, sys.stdout)


if __name__ == "__main__":
    main()
