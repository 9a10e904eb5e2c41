"""The pod templates of a Neutron: the API, the workers, the migration Jobs and the OVN sync."""

from collections.abc import Mapping, Sequence

from ..api.resource_defaults import MIGRATION, OVN_DB_SYNC, WORKER, api_defaults, with_resource_defaults
from ..api.resources import Manifest
from ..credentials.database_url import uses_tls
from ..credentials.escaping import escaped_secret_name
from ..credentials.transport_url import TRANSPORT_URL_KEY
from .api_server import PORT, api_command, database_timeouts, drain_hook, needs_writable_tmp, probes, uwsgi_settings
from .secret_options import FILE, secret_option_names
from .workloads.containers import SERVICE_USER_ID, Volume, image_fields, restricted_context, secret_variable
from .workloads.deployments import deployment, job_placement, object_labels

CONFIG_DIRECTORY = "/etc/neutron"
_CONFIG_FILES = ("neutron.conf", "ml2_conf.ini")
_SECRET_DIRECTORY = "/etc/neutron-secret"
STATE_VOLUME = Volume.scratch("state", "/var/lib/neutron")
TMP_VOLUME = Volume.scratch("tmp", "/tmp")


def api_deployment(cr: Manifest, config_map: str, digests: Mapping[str, str], escaped: Sequence[str] = ()) -> Manifest:
    """The Deployment of a Neutron's API."""
    spec = cr["spec"]
    password = spec["serviceUser"]["secretRef"]
    environment = [
        {"name": "OS_NEUTRON_CONFIG_DIR", "value": CONFIG_DIRECTORY},
        {"name": "OS_NEUTRON_CONFIG_FILES", "value": ";".join([*_CONFIG_FILES, *_secret_files(spec)])},
        *_connections(cr),
        *_notifier(cr, escaped),
        password_variable(cr, "OS_KEYSTONE_AUTHTOKEN__PASSWORD", password, "authtoken", escaped),
        *database_timeouts(spec),
    ]
    container = {
        "name": "neutron-api",
        "command": api_command(spec),
        "ports": [{"name": "neutron-api", "containerPort": PORT}],
        "env": environment,
        "resources": with_resource_defaults(spec["deployment"].get("resources"), api_defaults(uwsgi_settings(spec))),
        "lifecycle": drain_hook(spec),
        **probes(),
    }
    pod = _pod(cr, container, _volumes(cr, config_map, state=True, tmp=needs_writable_tmp(spec)))
    # Under an autoscaler this count applies only on creation.
    block = {**spec["deployment"], "replicas": 1} if "autoscaling" in spec else spec["deployment"]
    return deployment(cr, cr["name"], "api", block, {"metadata": rollout_metadata(digests), "spec": pod})


def worker_deployment(
    cr: Manifest, component: str, config_map: str, digests: Mapping[str, str], escaped: Sequence[str] = ()
) -> Manifest:
    """The Deployment of one of a Neutron's workers."""
    block = cr["spec"]["workers"]["deployment"]
    container = {
        "name": component,
        "command": [f"neutron-{component}", *config_flags(cr["spec"], *_CONFIG_FILES)],
        "env": [*_connections(cr), *_notifier(cr, escaped)],
        "resources": with_resource_defaults(block.get("resources"), WORKER),
    }
    template = {
        "metadata": rollout_metadata(digests),
        "spec": _pod(cr, container, _volumes(cr, config_map, state=True)),
    }
    return deployment(cr, f"{cr['name']}-{component}", component, block, template)


def migration_job(cr: Manifest, suffix: str, arguments: Sequence[str], config_map: str) -> Manifest:
    """A Job that runs `neutron-db-manage` with these arguments."""
    container = {
        "name": suffix,
        "command": ["neutron-db-manage", *config_flags(cr["spec"], *_CONFIG_FILES), *arguments],
        "env": _connections(cr),
        "resources": with_resource_defaults(cr["spec"].get("jobs", {}).get("resources"), MIGRATION),
    }
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": f"{cr['name']}-{suffix}"},
        "spec": {"backoffLimit": 4, "template": {"spec": _job_pod(cr, container, _volumes(cr, config_map))}},
    }


def sync_pod_template(cr: Manifest, mode: str, config_map: str, escaped: Sequence[str] = ()) -> Manifest:
    """The pod template of the CronJob that compares the Neutron and OVN databases."""
    spec = cr["spec"]
    container = {
        "name": "ovn-db-sync",
        "command": ["neutron-ovn-db-sync-util", *config_flags(spec, *_CONFIG_FILES), "--ovn-neutron_sync_mode", mode],
        "env": [*_connections(cr), *_notifier(cr, escaped)],
        "resources": with_resource_defaults(spec.get("jobs", {}).get("resources"), OVN_DB_SYNC),
    }
    volumes = _volumes(cr, config_map, state=True, tmp=needs_writable_tmp(spec))
    return {"metadata": {"labels": object_labels(cr, "ovn-db-sync")}, "spec": _job_pod(cr, container, volumes)}


def rollout_metadata(digests: Mapping[str, str]) -> Manifest:
    """A value that pods read only at start rolls them through an annotation."""
    annotations = {f"neutron.c5c3.io/{name}-hash": digest for name, digest in digests.items() if digest}
    return {"annotations": annotations or None}


def config_volumes(spec: Manifest, config_map: str) -> list[Volume]:
    files = Volume("config", CONFIG_DIRECTORY, {"configMap": {"name": config_map}})
    secret = Volume("secret-config", _SECRET_DIRECTORY, {"secret": {"secretName": config_map, "defaultMode": 0o400}})
    return [files, secret] if _secret_files(spec) else [files]


def config_flags(spec: Manifest, *files: str) -> list[str]:
    paths = [*(f"{CONFIG_DIRECTORY}/{file}" for file in files), *_secret_files(spec)]
    return [token for path in paths for token in ("--config-file", path)]


def _secret_files(spec: Manifest) -> list[str]:
    return [f"{_SECRET_DIRECTORY}/{FILE}"] if secret_option_names(spec) else []


def broker_volumes(spec: Manifest) -> list[Volume]:
    tls = spec.get("messaging", {}).get("tls")
    return [Volume.ca_bundle("rabbitmq-ca", "/etc/rabbitmq-ca", tls["caBundleSecretRef"])] if tls else []


def transport_variable(cr: Manifest) -> Manifest:
    return secret_variable("OS_DEFAULT__TRANSPORT_URL", f"{cr['name']}-transport-url", TRANSPORT_URL_KEY)


def password_variable(cr: Manifest, name: str, source: Manifest, use: str, escaped: Sequence[str]) -> Manifest:
    """`use` is the name of the password's digest, and `escaped` has those that the secret gate copied."""
    if use in escaped:
        return secret_variable(name, escaped_secret_name(cr["name"]), use)
    return secret_variable(name, source["name"], source["key"])


def _connections(cr: Manifest) -> list[Manifest]:
    return [
        secret_variable("OS_DATABASE__CONNECTION", f"{cr['name']}-db-connection", "connection"),
        transport_variable(cr),
    ]


def _notifier(cr: Manifest, escaped: Sequence[str]) -> list[Manifest]:
    if "nova" not in cr["spec"]:
        return []
    password = cr["spec"]["nova"]["serviceUser"]["secretRef"]
    return [password_variable(cr, "OS_NOVA__PASSWORD", password, "nova-notifier", escaped)]


def _volumes(cr: Manifest, config_map: str, state: bool = False, tmp: bool = False) -> list[Volume]:
    database = cr["spec"]["database"]
    identity = {"secret": {"secretName": f"{cr['name']}-ovn-client", "defaultMode": 0o400}}
    return [
        *config_volumes(cr["spec"], config_map),
        Volume("ovn-tls", "/etc/ovn/tls", identity),
        *([STATE_VOLUME] if state else []),
        *([_database_volume(database["tls"])] if uses_tls(database) else []),
        *broker_volumes(cr["spec"]),
        *([TMP_VOLUME] if tmp else []),
    ]


def _database_volume(tls: Manifest) -> Volume:
    keys = {"caBundleSecretRef": ["ca.crt"], "clientCertSecretRef": ["tls.crt", "tls.key"]}
    sources = [
        {"secret": {"name": tls[reference]["name"], "items": [{"key": key, "path": key} for key in files]}}
        for reference, files in keys.items()
    ]
    return Volume("db-tls", "/etc/neutron-db-tls/", {"projected": {"defaultMode": 0o400, "sources": sources}})


def _pod(cr: Manifest, container: Manifest, volumes: Sequence[Volume]) -> Manifest:
    mounts = [volume.mount for volume in volumes]
    return {
        # The mounted keys have mode 0400, so only the group ownership makes them readable.
        "securityContext": {"fsGroup": SERVICE_USER_ID},
        "containers": [
            {**container, **image_fields(cr), "securityContext": restricted_context(), "volumeMounts": mounts}
        ],
        "volumes": [volume.definition for volume in volumes],
    }


def _job_pod(cr: Manifest, container: Manifest, volumes: Sequence[Volume]) -> Manifest:
    return {**_pod(cr, container, volumes), **job_placement(cr["spec"]), "restartPolicy": "Never"}
