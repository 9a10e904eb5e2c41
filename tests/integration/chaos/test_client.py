"""What Smalt's client makes of single bad answers."""

import time

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import ApiError, Unreachable
from smalt_sandbox import manifest


@pytest.fixture(scope="module")
def proxy(sandbox, smalt_kubeconfig):
    with sandbox.fault_proxy(smalt_kubeconfig) as running:
        yield running


@pytest.fixture
def create(proxy, namespace, counted_fault):
    def send(timeout=15):
        client = Client.from_kubeconfig(str(proxy.kubeconfig), timeout=timeout)
        client.call("POST", resource("ConfigMap"), namespace, body=manifest("ConfigMap", namespace, "a"))

    yield send
    proxy.clear()


def test_a_throttled_request_is_sent_again_when_the_server_says(api, namespace, proxy, create):
    proxy.fail("POST", "", 429, times=1, retry_after=1)
    began = time.monotonic()
    create()
    assert time.monotonic() - began >= 1
    assert api.get("ConfigMap", namespace, "a")


@pytest.mark.parametrize(
    ("code", "retry_after", "requests"),
    [(429, 0, 6), (429, 16, 1), (429, None, 1), (429, -1, 1), (429, "soon", 1), (500, 0, 1)],
)
def test_the_repeats_are_bounded_and_only_for_throttling(proxy, create, code, retry_after, requests):
    fault = proxy.fail("POST", "", code, retry_after=retry_after)
    with pytest.raises(ApiError) as raised:
        create()
    assert (raised.value.code, fault.hits) == (code, requests)


def test_the_pauses_count_against_the_timeout(proxy, create):
    fault = proxy.fail("POST", "", 429, retry_after=1)
    with pytest.raises(ApiError):
        create(timeout=1.99)
    assert fault.hits == 2


def test_a_write_whose_reply_is_lost_is_not_sent_again(api, namespace, proxy, create):
    fault = proxy.lose_reply("POST", "")
    with pytest.raises(Unreachable):
        create()
    assert fault.hits == 1
    assert api.get("ConfigMap", namespace, "a")


@pytest.mark.parametrize(
    "ask",
    [
        lambda client: client.get(resource("Secret"), "a", "default"),
        lambda client: client.list(resource("MariaDB")),
        lambda client: client.list_metadata(resource("MariaDB")),
        lambda client: client.served("k8s.mariadb.com/v1alpha1"),
    ],
    ids=["get", "list", "list_metadata", "served"],
)
def test_a_404_for_everything_is_an_outage_and_not_a_missing_crd(proxy, counted_fault, ask):
    with proxy.fail("*", "", 404), pytest.raises(Unreachable, match="not a Kubernetes API server"):
        ask(Client.from_kubeconfig(str(proxy.kubeconfig)))
