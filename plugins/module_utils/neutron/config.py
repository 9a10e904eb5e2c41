"""Neutron's config files from sections of options, and the check on keys that Smalt owns."""

from ..api.neutron.owned_keys import OWNED_KEYS
from ..api.options import options_of
from ..api.owned_key import overridden
from ..api.resources import Manifest
from .ini import Sections, overlay_sections, render
from .secret_options import written_options

_ML2_SECTIONS = {"ml2", "ovn", "ovn_nb_global", "ovs", "ovs_driver", "securitygroup", "sriov_driver"} | {
    f"ml2_type_{driver}" for driver in ("flat", "geneve", "gre", "vlan", "vxlan")
}


def neutron_files(defaults: Sections, spec: Manifest) -> dict[str, str]:
    """A Neutron's config files, by name.

    Each section goes to the file that its consumer reads, the user's sections too. Secret options are left out.
    """
    sections = _with_shared_and_extra(defaults, spec)
    return {
        "neutron.conf": render({name: options for name, options in sections.items() if name not in _ML2_SECTIONS}),
        "ml2_conf.ini": render({name: options for name, options in sections.items() if name in _ML2_SECTIONS}),
        # uWSGI expands %t only in a file that it reads, not on its command line.
        "uwsgi.ini": render({"uwsgi": {"start-time": "%t"}}),
        **_logging_files(spec["logging"]),
    }


def agent_files(defaults: Sections, spec: Manifest) -> dict[str, str]:
    """A metadata agent's config files, by name."""
    sections = _with_shared_and_extra(defaults, spec)
    return {"neutron_ovn_metadata_agent.ini": render(sections), **_logging_files(spec["logging"])}


def overridden_keys(spec: Manifest, kind: str) -> list[str]:
    """The options that a spec sets although Smalt would, each with the impact of overriding it."""
    return [
        f"{key} ({key.impact})" if key.impact else str(key) for key in overridden(OWNED_KEYS[kind], options_of(spec))
    ]


def _with_shared_and_extra(defaults: Sections, spec: Manifest) -> Sections:
    return overlay_sections(overlay_sections(_shared_sections(spec), defaults), written_options(spec, secret=False))


def _shared_sections(spec: Manifest) -> dict[str, dict[str, object]]:
    """The options that the server and the agent set alike."""
    logging = spec["logging"]
    levels = ",".join(f"{logger}={level}" for logger, level in sorted(logging.get("perLoggerLevels", {}).items()))
    sections: dict[str, dict[str, object]] = {
        "DEFAULT": {
            "state_path": "/var/lib/neutron",
            "debug": logging["debug"],
            "default_log_levels": levels or None,
            "log_config_append": "/etc/neutron/logging.conf" if logging["format"] == "json" else None,
        },
        "oslo_concurrency": {"lock_path": "/var/lib/neutron/lock"},
        # Nothing drains a notification queue.
        "oslo_messaging_notifications": {"driver": "noop"},
    }
    if "messaging" in spec:
        queues = ("rabbit_quorum_queue", "rabbit_transient_quorum_queue", "use_queue_manager")
        tls = {"ssl": True, "ssl_ca_file": "/etc/rabbitmq-ca/ca.crt"} if "tls" in spec["messaging"] else {}
        sections["oslo_messaging_rabbit"] = {**dict.fromkeys(queues, True), **tls}
    return sections


def _logging_files(logging: Manifest) -> dict[str, str]:
    if logging["format"] != "json":
        return {}
    sections: Sections = {
        "loggers": {"keys": "root"},
        "handlers": {"keys": "stderr"},
        "formatters": {"keys": "json"},
        "logger_root": {"level": logging["level"], "handlers": "stderr"},
        "handler_stderr": {"class": "StreamHandler", "args": "(sys.stderr,)", "level": "NOTSET", "formatter": "json"},
        "formatter_json": {"class": "oslo_log.formatters.JSONFormatter"},
    }
    return {"logging.conf": render(sections)}
