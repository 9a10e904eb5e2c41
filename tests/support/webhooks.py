"""Runs the webhooks for the namespaces that ask for them, so that other tests on the cluster see none."""

import secrets
from contextlib import contextmanager

from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.lookup import ClusterLookup
from smalt.webhooks import WebhookServer, webhook_configurations
from smalt_sandbox import ApiError
from tests.support.driving import example


@contextmanager
def serving_webhooks(sandbox, kinds, folder, kubeconfig=None):
    """Yields a function that switches them on for a namespace. `kinds` must include Neutron."""
    name = f"test-{secrets.token_hex(4)}"
    labels = {"webhooks": name}
    sandbox.authority.issue("webhook", hosts=["127.0.0.1"]).write(folder, "tls")
    lookup = ClusterLookup(Client.from_kubeconfig(str(kubeconfig or sandbox.kubeconfig)))

    def switch_on(namespace):
        sandbox.api.patch("Namespace", "", namespace, {"metadata": {"labels": labels}})
        sandbox.api.wait_for(lambda: _both_answer(sandbox, namespace), "the webhooks to be called")

    with WebhookServer(kinds, lookup, host="127.0.0.1", port=0, cert_dir=folder) as server:
        authority = sandbox.authority.certificate
        configurations = webhook_configurations(kinds, name, server.url, authority, {"matchLabels": labels})
        try:
            for configuration in configurations:
                sandbox.api.create(configuration)
            yield switch_on
        finally:
            for configuration in configurations:
                sandbox.api.delete(configuration["kind"], "", configuration["metadata"]["name"])


def _both_answer(sandbox, namespace):
    # Only the mutating webhook gets this past the schema, and only the validating one then refuses it.
    spec = {"logging": {"format": ""}, "region": "\n"}
    try:
        sandbox.api.create(
            example("neutron.yaml", namespace, {"metadata": {"name": "probe"}, "spec": spec}), dry_run=True
        )
    except ApiError as error:
        return "vneutron.kb.io" in error.message
    return False
