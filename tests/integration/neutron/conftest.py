import pytest

from tests.support.neutrons import add_chassis, agent_manifest


@pytest.fixture
def proxy(sandbox, smalt_kubeconfig):
    with sandbox.fault_proxy(smalt_kubeconfig) as running:
        yield running


@pytest.fixture
def faulty_pass(proxy):
    """Runs one pass in which the API server answers the matching requests with an error."""

    def run(driven, method, pattern, code=500, **fault):
        with proxy.fail(method, pattern, code, **fault) as rule:
            record = driven.run(kubeconfig=proxy.kubeconfig)
        assert rule.hits, driven.output
        return record

    return run


@pytest.fixture
def new_agent(sandbox, namespace, drive, new_neutron):
    """Creates an agent with these spec fields, beside a chassis of the example's OVNCentral."""
    add_chassis(sandbox.api, namespace)
    return lambda name="agent", **spec: drive(agent_manifest(namespace, name, **spec))
