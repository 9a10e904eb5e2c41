"""Each way of running Smalt gets a sandbox of its own, whose OpenBao is empty."""

import pytest

from smalt_sandbox.real.sandbox import RealSandbox
from tests.support.operating import RunningOperator
from tests.support.real import FromWorkstation, ThroughOperator


@pytest.fixture(scope="module", params=["workstation", "operator"])
def way(request, real_schemas):
    with RealSandbox(real_schemas) as sandbox:
        if request.param == "workstation":
            yield FromWorkstation(sandbox)
        else:
            kubeconfig = sandbox.users.kubeconfig("operator")
            with RunningOperator(sandbox, kubeconfig, controllers="neutron,controlplane") as operator:
                yield ThroughOperator(sandbox, operator)


@pytest.fixture(scope="module")
def sandbox(way):
    return way.sandbox
