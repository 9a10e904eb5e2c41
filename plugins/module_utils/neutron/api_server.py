"""How the Neutron API runs under uWSGI, and how many database connections the whole service needs."""

from ..api.fields.workloads import DEFAULT_PROCESSES, DEFAULT_THREADS
from ..api.options import options_of
from ..api.resources import Manifest

PORT = 9696
_LOG_FORMAT = "%(method) %(uri) => generated %(rsize) bytes in %(msecs) msecs (%(proto) %(status))"
# oslo.db's max_pool_size: what one process keeps open once it has seen load.
_POOL_SIZE = 5
_WORKER_DEPLOYMENTS = 2
_JOB_CONNECTIONS = 2


def uwsgi_settings(spec: Manifest) -> Manifest:
    defaults = {"processes": DEFAULT_PROCESSES, "threads": DEFAULT_THREADS, "httpKeepAlive": True}
    return {**defaults, **spec.get("apiServer", {}).get("uwsgi", {})}


def needs_writable_tmp(spec: Manifest) -> bool:
    """From 2026.2 on, Neutron keeps its start time and its first-worker election in temporary files."""
    return bool(spec["openStackRelease"] >= "2026.2")


def api_command(spec: Manifest) -> list[str]:
    uwsgi = uwsgi_settings(spec)
    command = ["uwsgi", "--http", f":{PORT}"]
    if uwsgi["httpKeepAlive"]:
        # The flag's value is the timeout, except that 1 only means "on".
        timeout = uwsgi.get("httpKeepAliveTimeout")
        command.append(f"--http-keepalive={max(timeout, 2)}" if timeout else "--http-keepalive")
    command += ["--log-master", "--log-format", _LOG_FORMAT]
    # By default the master cuts a record at 8 KiB, which takes the cause off the end of a traceback.
    command += ["--log-master-bufsize", "131072"]
    # A slow reader of the log must not hold up the master.
    command += ["--threaded-logger"]
    # The router sizes its tables by the limit on descriptors, which some container runtimes set to a billion.
    command += ["--max-fd", "65536", "--shutdown-sockets"]
    command += ["--module", "neutron.wsgi.api", "--master", "--lazy-apps", "--need-app"]
    command += ["--processes", str(uwsgi["processes"]), "--threads", str(uwsgi["threads"])]
    command += ["--ini", "/etc/neutron/uwsgi.ini"]
    # By default uWSGI reloads on SIGTERM, and is killed at the end of the grace period.
    command += ["--hook-master-start", "unix_signal:15 gracefully_kill_them_all"]
    if needs_writable_tmp(spec):
        # The files are named after the master's PID, which a restarted container has again.
        command += ["--hook-asap", "exec:rm -f /tmp/neutron_start_time* /tmp/neutron_first_worker*"]
    if "harakiri" in uwsgi:
        command += ["--harakiri", str(uwsgi["harakiri"])]
    return command


def database_timeouts(spec: Manifest) -> list[Manifest]:
    """For the API alone: a migration's statements may take longer. The variable would override `extraConfig`."""
    if "connection_parameters" in options_of(spec).get("database", {}):
        return []
    return [{"name": "OS_DATABASE__CONNECTION_PARAMETERS", "value": "read_timeout=10&write_timeout=10"}]


def probes() -> Manifest:
    """Neutron can hang at its start with the port open, so only liveness may do without a request."""
    root = {"httpGet": {"path": "/", "port": PORT}}
    return {
        "startupProbe": {**root, "periodSeconds": 10, "timeoutSeconds": 8, "failureThreshold": 30},
        # Busy workers answer late, which is no reason to kill them.
        "livenessProbe": {
            "tcpSocket": {"port": PORT},
            "initialDelaySeconds": 15,
            "periodSeconds": 20,
            "timeoutSeconds": 10,
        },
        "readinessProbe": {
            **root,
            "initialDelaySeconds": 10,
            "periodSeconds": 15,
            "timeoutSeconds": 10,
            "failureThreshold": 3,
        },
    }


def max_user_connections(spec: Manifest) -> int:
    """How many connections a Neutron's database user needs.

    Every pool at its fullest, with one surge pod for each Deployment.
    """
    uwsgi = uwsgi_settings(spec)
    api_pods = spec["autoscaling"]["maxReplicas"] if "autoscaling" in spec else spec["deployment"]["replicas"]
    api: int = (api_pods + 1) * uwsgi["processes"] * (_POOL_SIZE + uwsgi["threads"] - 1)
    workers: int = _WORKER_DEPLOYMENTS * (spec["workers"]["deployment"]["replicas"] + 1) * _POOL_SIZE
    return api + workers + _JOB_CONNECTIONS
