"""A Neutron on an IPv6-only cluster whose DNS domain is not the default."""

import socket
from dataclasses import replace
from http.server import BaseHTTPRequestHandler

from ansible_collections.smalt.openstack.plugins.action.probe import ActionModule as Probe
from ansible_collections.smalt.openstack.plugins.module_utils.engine.course import Step
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from ansible_collections.smalt.openstack.plugins.module_utils.engine.run import Pass
from ansible_collections.smalt.openstack.plugins.module_utils.engine.state import PassState
from smalt_sandbox import manifest
from smalt_sandbox.servers import Background
from tests.support.neutrons import CENTRAL, NAME, config_of

DOMAIN = "corp.example"


def test_what_is_rendered_and_published(api, namespace, new_neutron, sandbox):
    # Only without a selector may a Service have a family that the sandbox's cluster lacks.
    only_ipv6 = {"clusterIP": "None", "ipFamilies": ["IPv6"], "ipFamilyPolicy": "SingleStack"}
    api.create(manifest("Service", namespace, "openstack-memcached", spec=only_ipv6))
    neutron = new_neutron(networkPolicy={"ingress": [{"namespaceSelector": {}}]})
    neutron.settings = Settings(cluster_domain=DOMAIN)
    addresses = {"northbound": "ssl:[fd00::1]:6641,ssl:[fd00::2]:6641", "southbound": "ssl:[fd00::1]:6642"}
    api.wait_for_condition("OVNCentral", namespace, CENTRAL)
    sandbox.stand_ins.stop(namespace, "OVNCentral")
    published = {database: {"internalDbAddress": address} for database, address in addresses.items()}
    api.patch_status("OVNCentral", namespace, CENTRAL, published)
    neutron.converge()

    endpoint = f"http://{NAME}.{namespace}.svc.{DOMAIN}:9696"
    assert neutron.status["endpoint"] == endpoint
    assert neutron.condition("NeutronAPIReady")[2] == f"Neutron API is responding at {endpoint}/"
    config = "".join(config_of(api, neutron.child("Deployment"))["data"].values())
    assert "memcached_servers = inet6:[openstack-memcached]:11211\n" in config
    assert f"ovn_nb_connection = {addresses['northbound']}\n" in config
    rules = neutron.child("NetworkPolicy")["spec"]["egress"]
    assert [6641, 6642] in [[each["port"] for each in rule["ports"]] for rule in rules]


class Healthy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.hosts.append(self.headers["Host"])
        self.send_response(200)
        self.end_headers()


def test_a_pod_probes_a_name_that_resolves_in_any_domain(namespace, new_neutron, smalt_kubeconfig, monkeypatch):
    state = PassState(cr=new_neutron().get(), kubeconfig=str(smalt_kubeconfig))
    run = Pass(state, Step(), check_mode=False, diff_mode=False)
    client = run.management.client
    monkeypatch.setattr(client, "credentials", replace(client.credentials, in_cluster=True))
    server, resolve = Background(("127.0.0.1", 0), Healthy), socket.getaddrinfo
    server.hosts, port = [], server.server_address[1]

    def as_in_a_pod(host, *arguments):
        if host != "127.0.0.1" and f"{NAME}.{namespace}.svc.{DOMAIN}" not in (host, f"{host}.{DOMAIN}"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve("127.0.0.1", *arguments)

    monkeypatch.setattr(socket, "getaddrinfo", as_in_a_pod)
    try:
        Probe.perform(None, run, None, NAME, port, "Neutron API", unless=[])
    finally:
        server.stop()
    assert server.hosts == [f"{NAME}.{namespace}.svc:{port}"]
