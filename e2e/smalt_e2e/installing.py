"""From empty namespaces to a cluster that has the operator and all that a Neutron refers to."""

import json
import secrets
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from smalt_sandbox import Api, manifest
from smalt_sandbox.crds import crds
from smalt_sandbox.pki import Authority
from smalt_sandbox.seeds import seed_cluster_store

from .host import ROOT, say
from .images import BACKING, KEYSTONE, OPERATOR, PAUSE
from .neighbours import start_neighbours
from .node import PATIENCE, Kubectl, Node
from .services import COMPUTE_NAMESPACE, NAMESPACE, Services

OPERATOR_NAMESPACE = "smalt-system"


def new_password() -> str:
    """With characters that a URL or oslo.config would read as syntax."""
    return f"{secrets.token_hex(8)}@/:%41#$word"


def install(node: Node, archives: Mapping[str, Path]) -> None:
    kubectl, api, services = node.kubectl, node.kubectl.api, Services(node.kubectl)
    node.start_containerd()
    with ThreadPoolExecutor(1) as meanwhile:
        loads = {image: meanwhile.submit(node.load_image, archive) for image, archive in archives.items()}
        node.start_api_server()
        for crd in crds(None, smalt=False).values():
            api.create(crd)
        node.start_the_rest()
        for name in (NAMESPACE, OPERATOR_NAMESPACE, COMPUTE_NAMESPACE):
            labels = {"pod-security.kubernetes.io/enforce": "privileged" if name == COMPUTE_NAMESPACE else "restricted"}
            api.create(manifest("Namespace", "", name, metadata={"labels": labels}))
            api.wait_for_object("ServiceAccount", name, "default", timeout=PATIENCE)
        say("The node is Ready")
        service_password = _create_secrets(api)
        for image in (PAUSE, BACKING, KEYSTONE):
            loads[image].result()
        kubectl("create", f"--namespace={NAMESPACE}", f"--filename={ROOT / 'e2e/backing.yaml'}")
        loads[OPERATOR].result()
        _install_chart(kubectl)
        for load in loads.values():
            load.result()
    kubectl("wait", f"--namespace={NAMESPACE}", "--for=condition=Ready", f"--timeout={PATIENCE}s", "pods", "--all")
    services.register_neutron(service_password)
    start_neighbours(Api(kubectl.kubeconfig), services)
    seed_cluster_store(api)
    api.create(manifest("MariaDB", NAMESPACE, "openstack-db", spec={}))
    for namespace in (NAMESPACE, COMPUTE_NAMESPACE):
        api.create(manifest("OVNCentral", namespace, "ovn", spec={}))
    api.create(manifest("OVNChassis", COMPUTE_NAMESPACE, "compute", spec={"centralRef": {"name": "ovn"}}))
    say("MariaDB, memcached, OVN and Keystone run")


def _create_secrets(api: Api) -> str:
    """Returns the service user's password."""
    mariadb, ovn, service_password = Authority("mariadb"), Authority("ovn"), new_password()
    contents = {
        "mariadb-server": mariadb.tls_secret("server", [f"openstack-db.{NAMESPACE}.svc"]),
        "mariadb-client": mariadb.tls_secret("client"),
        "ovn-server": ovn.tls_secret("server"),
        "ovn-client": ovn.tls_secret("client"),
        "keystone": {"OS_PASSWORD": secrets.token_hex(12)},
        "neutron-db": {"username": "neutron", "password": new_password()},
        "neutron-service-user": {"password": service_password},
        # No broker runs. With OVN, Neutron needs a URL and never dials it.
        "neutron-messaging": {"transport_url": f"rabbit://neutron:unused@rabbitmq.{NAMESPACE}.svc:5672/"},
    }
    for name, data in contents.items():
        api.put_secret(NAMESPACE, name, data)
    for name in ("ovn-client", "neutron-messaging"):
        api.put_secret(COMPUTE_NAMESPACE, name, contents[name])
    api.put_secret(COMPUTE_NAMESPACE, "nova-metadata", {"shared_secret": new_password()})
    return service_password


def _install_chart(kubectl: Kubectl) -> None:
    authority = Authority("webhooks")
    certificate = authority.tls_secret("smalt", [f"smalt.{OPERATOR_NAMESPACE}.svc"])
    kubectl.api.put_secret(OPERATOR_NAMESPACE, "serving", certificate, type="kubernetes.io/tls")
    repository, tag = OPERATOR.split(":")
    values = {
        "image": {"repository": repository, "tag": tag, "pullPolicy": "Never"},
        "controller": {"defaultImagePullPolicy": "Never"},
        "webhook": {"existingSecret": "serving", "caBundle": authority.certificate},
    }
    options = (f"--namespace={OPERATOR_NAMESPACE}", "--values=-", "--wait", f"--timeout={PATIENCE}s")
    kubectl.helm("install", "smalt", ROOT / "charts/smalt", *options, stdin=json.dumps(values))
    say("Helm has installed the operator")
