"""How the Neutron API runs under uWSGI, and how many database connections the whole service needs."""

from ..api.fields.workloads import DEFAULT_PROCESSES, DEFAULT_THREADS, pre_stop_seconds
from ..api.options import options_of
from ..api.resources import Manifest

PORT = 9696
# Where uWSGI's router hands requests to the workers.
_WORKER_PORT = 9697
# The kernel has this file unless it lacks IPv6.
_HAS_IPV6 = "/proc/net/if_inet6"
_DRAINING = "/var/lib/neutron/draining"
# A connection that is kept alive outlasts the pod's place in the Service, so its client must be told to leave.
_APPLICATION = f"""\
import os
from neutron.wsgi import api
def application(environ, start_response):
    def start(status, headers, *error):
        leave = [("Connection", "close")] if os.path.exists("{_DRAINING}") else []
        return start_response(status, [*headers, *leave], *error)
    return api.application(environ, start)
"""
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
    # An IPv6 socket takes IPv4 too.
    command = ["uwsgi", "--if-exists", _HAS_IPV6, "--http", f"[::]:{PORT}", "--endif"]
    command += ["--if-not-exists", _HAS_IPV6, "--http", f":{PORT}", "--endif"]
    command += ["--socket", f"127.0.0.1:{_WORKER_PORT}"]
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
    command += ["--eval", _APPLICATION, "--master", "--lazy-apps", "--need-app"]
    command += ["--processes", str(uwsgi["processes"]), "--threads", str(uwsgi["threads"])]
    command += ["--ini", "/etc/neutron/uwsgi.ini"]
    # By default uWSGI reloads on SIGTERM, and is killed at the end of the grace period.
    command += ["--hook-master-start", "unix_signal:15 gracefully_kill_them_all"]
    # A restarted container finds the files of the last. Neutron's are named after the master's PID, which recurs.
    neutrons = " /tmp/neutron_start_time* /tmp/neutron_first_worker*" if needs_writable_tmp(spec) else ""
    command += ["--hook-asap", f"exec:rm -f {_DRAINING}{neutrons}"]
    if "harakiri" in uwsgi:
        command += ["--harakiri", str(uwsgi["harakiri"])]
    return command


def drain_hook(spec: Manifest) -> Manifest:
    """Holds SIGTERM back until every request is answered: on it, uWSGI drops those that wait for a worker."""
    # The router's ends that are established, connecting, or still hold an answer for a slow client.
    busy = f"grep -q ':{_WORKER_PORT:04X} 0[128] ' /proc/net/tcp"
    script = f"touch {_DRAINING}; sleep {pre_stop_seconds(spec['deployment'])}; while {busy}; do sleep 0.2; done"
    return {"preStop": {"exec": {"command": ["/bin/sh", "-c", script]}}}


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
