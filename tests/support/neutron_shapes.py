"""The children of a Neutron and an agent as CobaltCore shapes them, written out apart from the product's code."""

CONF = ["--config-file", "/etc/neutron/neutron.conf", "--config-file", "/etc/neutron/ml2_conf.ini"]
LOG_FORMAT = "%(method) %(uri) => generated %(rsize) bytes in %(msecs) msecs (%(proto) %(status))"
# Stands for a script in a command. Other tests run each.
SCRIPT = object()
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "readOnlyRootFilesystem": True,
    "runAsNonRoot": True,
    "runAsUser": 42424,
    "runAsGroup": 42424,
    "seccompProfile": {"type": "RuntimeDefault"},
}
ROOT_PAGE = {"httpGet": {"path": "/", "port": 9696}}
API_FIELDS = {
    "ports": [{"name": "neutron-api", "containerPort": 9696}],
    "startupProbe": {**ROOT_PAGE, "periodSeconds": 10, "timeoutSeconds": 8, "failureThreshold": 30},
    "livenessProbe": {
        "tcpSocket": {"port": 9696},
        "initialDelaySeconds": 15,
        "periodSeconds": 20,
        "timeoutSeconds": 10,
    },
    "readinessProbe": {
        **ROOT_PAGE,
        "initialDelaySeconds": 10,
        "periodSeconds": 15,
        "timeoutSeconds": 10,
        "failureThreshold": 3,
    },
}
CONFIG_VARIABLES = [
    {"name": "OS_NEUTRON_CONFIG_DIR", "value": "/etc/neutron"},
    {"name": "OS_NEUTRON_CONFIG_FILES", "value": "neutron.conf;ml2_conf.ini"},
]
TIMEOUTS = {"name": "OS_DATABASE__CONNECTION_PARAMETERS", "value": "read_timeout=10&write_timeout=10"}
STATE = ("state", "/var/lib/neutron", {"emptyDir": {}})
TMP = ("tmp", "/tmp", {"emptyDir": {}})


def selector(name, component=None, kind="neutron"):
    values = {"name": kind, "instance": name, "component": component}
    return {f"app.kubernetes.io/{key}": value for key, value in values.items() if value}


def labels(name, component=None, kind="neutron"):
    return {**selector(name, component, kind), "app.kubernetes.io/managed-by": f"{kind}-operator"}


def variable(name, secret, key):
    return {"name": name, "valueFrom": {"secretKeyRef": {"name": secret, "key": key}}}


def connections(name):
    return [
        variable("OS_DATABASE__CONNECTION", f"{name}-db-connection", "connection"),
        variable("OS_DEFAULT__TRANSPORT_URL", f"{name}-transport-url", "transport_url"),
    ]


def sized(memory, cpu="70m"):
    return {"requests": {"cpu": cpu, "memory": memory}, "limits": {"memory": memory}}


def stamps(**digests):
    return {f"neutron.c5c3.io/{name.replace('_', '-')}-hash": digest for name, digest in digests.items()}


def ca_volume(name, secret, key):
    source = {"secretName": secret, "defaultMode": 292, "items": [{"key": key, "path": "ca.crt"}]}
    return name, f"/etc/{name}", {"secret": source}


def base_volumes(name, config_map):
    return [
        ("config", "/etc/neutron", {"configMap": {"name": config_map}}),
        ("ovn-tls", "/etc/ovn/tls", {"secret": {"secretName": f"{name}-ovn-client", "defaultMode": 256}}),
    ]


def mounts(volumes):
    return [
        {"name": name, "mountPath": path, **({} if source.keys() & {"emptyDir", "hostPath"} else {"readOnly": True})}
        for name, path, source in volumes
    ]


def pod(container, volumes, **fields):
    return {
        "securityContext": {"fsGroup": 42424},
        "containers": [{"securityContext": RESTRICTED, "volumeMounts": mounts(volumes), **container}],
        "volumes": [{"name": name, **source} for name, _, source in volumes],
        **fields,
    }


def uwsgi(keep_alive, processes, threads, *last, stale=""):
    return [
        *("uwsgi", "--if-exists", "/proc/net/if_inet6", "--http", "[::]:9696", "--endif"),
        *("--if-not-exists", "/proc/net/if_inet6", "--http", ":9696", "--endif"),
        *("--socket", "127.0.0.1:9697", *keep_alive, "--log-master", "--log-format", LOG_FORMAT),
        *("--log-master-bufsize", "131072", "--threaded-logger", "--max-fd", "65536", "--shutdown-sockets"),
        *("--eval", SCRIPT, "--master", "--lazy-apps", "--need-app"),
        *("--processes", processes, "--threads", threads, "--ini", "/etc/neutron/uwsgi.ini"),
        *("--hook-master-start", "unix_signal:15 gracefully_kill_them_all"),
        *("--hook-asap", f"exec:rm -f /var/lib/neutron/draining{stale}", *last),
    ]


def deployment(name, component, replicas, annotations, container, volumes, sleep=5, strategy=None, **fields):
    own = {"matchLabels": selector(name, component)}
    spread = [
        {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "ScheduleAnyway", "labelSelector": own}
        for key in ("topology.kubernetes.io/zone", "kubernetes.io/hostname")
    ]
    lifecycle = {
        "preStop": {"exec": {"command": ["/bin/sh", "-c", SCRIPT if component == "api" else f"sleep {sleep}"]}}
    }
    fields = {"terminationGracePeriodSeconds": 30, "topologySpreadConstraints": spread, **fields}
    return {
        "replicas": replicas,
        "selector": own,
        "strategy": strategy or {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
        "template": {
            "metadata": {"labels": labels(name, component), "annotations": annotations},
            "spec": pod({**container, "lifecycle": lifecycle}, volumes, **{k: v for k, v in fields.items() if v}),
        },
    }


def service(name):
    return {"selector": selector(name, "api"), "ports": [{"port": 9696, "targetPort": 9696, "protocol": "TCP"}]}


def budget(name, **bound):
    no_job = {"key": "batch.kubernetes.io/job-name", "operator": "DoesNotExist"}
    return {**bound, "selector": {"matchLabels": selector(name, "api"), "matchExpressions": [no_job]}}


def vertical(kind, name, update, **bounds):
    policy = {"containerName": "*", "controlledValues": "RequestsOnly", "controlledResources": ["cpu", "memory"]}
    return {
        "targetRef": {"apiVersion": "apps/v1", "kind": kind, "name": name},
        "updatePolicy": update,
        "resourcePolicy": {"containerPolicies": [policy | bounds]},
    }


def tcp(*ports):
    return {"ports": [{"protocol": "TCP", "port": port} for port in ports]}


NEUTRON_CONF = """\
[DEFAULT]
api_paste_config = /var/lib/openstack/etc/neutron/api-paste.ini
auth_strategy = keystone
core_plugin = ml2
debug = false
dhcp_agent_notification = false
dns_domain = cobaltcore.local.
notify_nova_on_port_data_changes = false
notify_nova_on_port_status_changes = false
rpc_state_report_workers = 0
rpc_workers = 0
service_plugins = ovn-router
state_path = /var/lib/neutron
use_stderr = true

[database]
connection = mysql+pymysql://placeholder

[keystone_authtoken]
auth_type = password
auth_url = http://keystone.openstack.svc.cluster.local:5000/v3
http_connect_timeout = 10
memcached_servers = openstack-memcached:11211
project_domain_name = Default
project_name = admin
user_domain_name = Default
username = admin
www_authenticate_uri = http://keystone.openstack.svc.cluster.local:5000/v3

[nova]

[oslo_concurrency]
lock_path = /var/lib/neutron/lock

[oslo_messaging_notifications]
driver = noop

[oslo_messaging_rabbit]
rabbit_quorum_queue = true
rabbit_transient_quorum_queue = true
use_queue_manager = true
"""
FULL_NEUTRON_CONF = """\
[DEFAULT]
api_paste_config = /var/lib/openstack/etc/neutron/api-paste.ini
auth_strategy = keystone
core_plugin = ml2
debug = true
default_log_levels = amqp=ERROR,neutron=DEBUG
dhcp_agent_notification = false
dns_domain = example.org.
log_config_append = /etc/neutron/logging.conf
notify_nova_on_port_data_changes = true
notify_nova_on_port_status_changes = true
rpc_state_report_workers = 0
rpc_workers = 0
service_plugins = ovn-router
state_path = /var/lib/neutron
use_stderr = true

[database]
connection = mysql+pymysql://placeholder

[keystone_authtoken]
auth_type = password
auth_url = https://id.example.com/v3
http_connect_timeout = 10
memcached_servers = b:11212,a,c:11212
project_domain_name = Default
project_name = service
region_name = RegionOne
user_domain_name = Default
username = neutron
www_authenticate_uri = https://public.example.com

[nova]
auth_type = password
auth_url = https://id.example.com/v3
endpoint_type = internal
project_domain_name = Default
project_name = service
region_name = RegionTwo
timeout = 60
user_domain_name = Default
username = neutron-nova

[oslo_concurrency]
lock_path = /var/lib/neutron/lock

[oslo_messaging_notifications]
driver = noop

[oslo_messaging_rabbit]
rabbit_quorum_queue = true
rabbit_transient_quorum_queue = true
ssl = true
ssl_ca_file = /etc/rabbitmq-ca/ca.crt
use_queue_manager = true

[quotas]
quota_port = 500
"""
ML2_CONF = """\
[ml2]
extension_drivers = port_security,dns_domain_ports,tag_ports_during_bulk_creation
mechanism_drivers = ovn
tenant_network_types = geneve
type_drivers = geneve,flat

[ml2_type_flat]
flat_networks = *

[ml2_type_geneve]
max_header_size = 38
vni_ranges = 1:65536

[ovn]
ovn_l3_scheduler = leastloaded
ovn_metadata_enabled = true
ovn_nb_ca_cert = /etc/ovn/tls/ca.crt
ovn_nb_certificate = /etc/ovn/tls/tls.crt
ovn_nb_connection = ssl:10.96.0.41:6641
ovn_nb_private_key = /etc/ovn/tls/tls.key
ovn_sb_ca_cert = /etc/ovn/tls/ca.crt
ovn_sb_certificate = /etc/ovn/tls/tls.crt
ovn_sb_connection = ssl:10.96.0.41:6642
ovn_sb_private_key = /etc/ovn/tls/tls.key

[securitygroup]
enable_security_group = true
"""
UWSGI_INI = "[uwsgi]\nstart-time = %t\n"
LOGGING_CONF = """\
[loggers]
keys = root

[handlers]
keys = stderr

[formatters]
keys = json

[logger_root]
level = WARNING
handlers = stderr

[handler_stderr]
class = StreamHandler
args = (sys.stderr,)
level = NOTSET
formatter = json

[formatter_json]
class = oslo_log.formatters.JSONFormatter
"""
AGENT_INI = """\
[DEFAULT]
auth_ca_cert = /etc/nova-metadata-ca/ca.crt
debug = false
metadata_workers = 0
nova_metadata_host = nova.example.com
nova_metadata_port = 8775
nova_metadata_protocol = https
state_path = /var/lib/neutron

[agent]
root_helper = env

[oslo_concurrency]
lock_path = /var/lib/neutron/lock

[oslo_messaging_notifications]
driver = noop

[oslo_messaging_rabbit]
rabbit_quorum_queue = true
rabbit_transient_quorum_queue = true
ssl = true
ssl_ca_file = /etc/rabbitmq-ca/ca.crt
use_queue_manager = true

[ovn]
ovn_sb_ca_cert = /etc/ovn/tls/ca.crt
ovn_sb_certificate = /etc/ovn/tls/tls.crt
ovn_sb_connection = ssl:10.96.0.41:6642
ovn_sb_private_key = /etc/ovn/tls/tls.key

[ovs]
ovsdb_connection = unix:/run/openvswitch/db.sock
"""
