"""Neither a webhook nor another controller keeps Smalt writing."""

from smalt_sandbox import manifest
from tests.support.other_writers import MIRROR, STAMP, mirroring_and_stamping, scale_as

NAME = "neutron-basic"


def test_a_stamping_webhook_ends_quiet_and_a_controller_that_sets_back_is_named(
    smalt, sandbox, driven_as, api, namespace, neutron, tmp_path
):
    driven = driven_as("Neutron", namespace, NAME)
    with mirroring_and_stamping(sandbox, namespace, tmp_path):
        file = smalt.file(neutron, manifest("ConfigMap", namespace, "beside", data={"a": "b"}))
        smalt.run("apply", "-f", file, "--timeout", "2m")
        deployment = driven.child("Deployment")
        assert deployment["spec"]["template"]["spec"]["containers"][0]["image"] == f"{MIRROR}c5c3/neutron:2026.1"
        assert STAMP in deployment["metadata"]["annotations"]
        mark = sandbox.audit.mark()
        assert not smalt.json("plan", "-f", file)["changed"]
        assert (driven.run().outcome, driven.writes_since(mark)) == ("done", [])

        def patches_after_setting_back():
            scale_as(api, "downscaler", deployment, 1)
            return [change["kind"] for change in driven.run().changes].count("Deployment")

        assert [patches_after_setting_back() for _ in range(5)] == [1] * 5
        # With the clock set back, no pause is over.
        driven.clock_offset = -60
        assert patches_after_setting_back() == 0
        said = f'Deployment {namespace}/{NAME}: the field manager "downscaler" keeps changing spec.replicas,'
        assert driven.condition("Reconciling")[1] == "WriteLoop" and said in driven.condition("Reconciling")[2]
        for driven.clock_offset in (10, 20):
            assert patches_after_setting_back() == 1
        assert driven.condition("Stalled")[1] == "WriteLoop"
        assert len(driven.events("WriteLoop")) == 1
        driven.clock_offset = 40
        driven.converge()
