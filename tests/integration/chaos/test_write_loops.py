"""Other writers against the running operator and against `smalt apply`, in real time."""

import time

import pytest

from smalt_sandbox import wait_for
from tests.support.operating import RunningOperator
from tests.support.other_writers import mirroring_and_stamping, scaling_back
from tests.support.workstation import Workstation

pytestmark = pytest.mark.exhaustive


def test_the_operator_and_apply_back_off_and_name_the_other_writer(
    sandbox, runner, api, namespace, new_neutron, tmp_path
):
    smalt = Workstation(sandbox, runner, tmp_path)
    with mirroring_and_stamping(sandbox, namespace, tmp_path):
        neutron = new_neutron()
        file = smalt.file({**neutron.get(), "metadata": {"name": neutron.name, "namespace": namespace}})

        def apply_names_the_loop():
            said = smalt.run("apply", "-f", file, "--timeout", "3m", exit_code=1).stderr
            assert "is stalled: WriteLoop" in said and '"downscaler" keeps changing spec.replicas' in said, said

        def is_done():
            return [neutron.condition(kind)[0] for kind in ("Ready", "Reconciling", "Stalled")] == ["True", None, None]

        with RunningOperator(sandbox, neutron.kubeconfig) as operator:
            wait_for(is_done, "Ready", 90)
            operator.wait_until_idle()
            mark = sandbox.audit.mark()
            time.sleep(3)
            assert neutron.writes_since(mark) == []

            with scaling_back(api, "downscaler", neutron.child("Deployment"), 1):
                wait_for(lambda: neutron.condition("Stalled")[1] == "WriteLoop", "the loop to be named", 60)
                apply_names_the_loop()
                assert len(neutron.writes_since(mark, kind="Deployment")) <= 8
            wait_for(is_done, "the loop to end", 90)

        with scaling_back(api, "downscaler", neutron.child("Deployment"), 1):
            wait_for(lambda: neutron.child("Deployment")["spec"]["replicas"] == 1, "the other writer")
            mark = sandbox.audit.mark()
            apply_names_the_loop()
            assert len([one for one in smalt.writes(mark) if one.resource == "deployments"]) <= 8
