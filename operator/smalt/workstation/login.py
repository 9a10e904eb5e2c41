"""The shell commands that log in to a plane as its administrator. They name Secrets, and hold no value."""

import json
import re
import shlex

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.identity.plane import (
    Source,
    access_of,
    admin_password_source,
    ca_bundle_source,
)
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.layout import layout
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.korc.clouds import CLOUDS_KEY

# Not Keystone's own 5000, which macOS keeps for itself.
_LOCAL_PORT = 15000
_IN_CLUSTER = re.compile(
    r"http://(?P<service>[-\w]+)\.(?P<namespace>[-\w]+)\.svc(\.cluster\.local)?(:(?P<port>\d+))?(?P<path>/.*)?"
)


def login_commands(connection: Connection, manifest: Manifest) -> list[str]:
    plane = KINDS["ControlPlane"].default(manifest)
    access, password, keystone = access_of(plane), admin_password_source(plane), layout(plane).services["keystone"]
    url = access.auth_url if access.external else keystone.public_url or keystone.internal_url
    lines = []
    if inside := _IN_CLUSTER.fullmatch(url):
        ports = f"{_LOCAL_PORT}:{inside['port'] or 80}"
        forward = _kubectl(connection, inside["namespace"], "port-forward", f"service/{inside['service']}", ports)
        lines += ["# Keystone has no address outside the cluster, so leave this running in another terminal:"]
        lines += [f"#   {forward}"]
        url = f"http://127.0.0.1:{_LOCAL_PORT}{inside['path'] or ''}"
    if password.cluster:
        # The password's Secret is on a cluster that this kubeconfig need not know. K-ORC's copy is at home.
        copy = Source("", access.namespace, f"{access.plane}-admin-password-cloud", CLOUDS_KEY)
        lines += [*_into_file(connection, "OS_CLIENT_CONFIG_FILE", copy), _export(OS_CLOUD=access.cloud_name)]
    else:
        # With the version in the URL the client asks Keystone for no other address, which a forward would not reach.
        method = "v3password" if url.rstrip("/").endswith("/v3") else "password"
        lines += [
            _export(OS_AUTH_URL=url, OS_AUTH_TYPE=method, OS_REGION_NAME=access.region),
            _export(OS_USERNAME=access.admin_user, OS_USER_DOMAIN_NAME=access.admin_domain),
            _export(OS_PROJECT_NAME=access.admin_project, OS_PROJECT_DOMAIN_NAME=access.admin_domain),
            f'export OS_PASSWORD="$({_reading(connection, password)})"',
        ]
    if url.startswith("https:") and (bundle := ca_bundle_source(plane)):
        lines += _into_file(connection, "OS_CACERT", bundle)
    return [*lines, "openstack token issue"]


def _export(**values: str) -> str:
    return " ".join(["export", *(f"{name}={shlex.quote(value)}" for name, value in values.items())])


def _into_file(connection: Connection, variable: str, source: Source) -> list[str]:
    return [f'export {variable}="$(mktemp)"', f'{_reading(connection, source)} > "${variable}"']


def _reading(connection: Connection, source: Source) -> str:
    template = f"go-template={{{{index .data {json.dumps(source.key)} | base64decode}}}}"
    return _kubectl(connection, source.namespace, "get", "secret", source.name, "-o", template)


def _kubectl(connection: Connection, namespace: str, *arguments: str) -> str:
    chosen = {"--kubeconfig": connection.kubeconfig, "--context": connection.chosen_context, "-n": namespace}
    return shlex.join(["kubectl", *(word for pair in chosen.items() if pair[1] for word in pair), *arguments])
