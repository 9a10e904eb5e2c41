"""Which of its own writes to the resource a pass may count as handled."""

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.parts import fingerprint_of
from tests.support.driving import example
from tests.support.other_writers import WANTS_LABEL, mirroring_and_stamping


@pytest.mark.parametrize(("annotations", "is_handled"), [({}, True), ({WANTS_LABEL: ""}, False)])
def test_a_label_that_admission_adds_to_its_patch_calls_for_another_pass(
    sandbox, drive, namespace, tmp_path, annotations, is_handled
):
    with mirroring_and_stamping(sandbox, namespace, tmp_path):
        neutron = drive(example("neutron.yaml", namespace, {"metadata": {"annotations": annotations}}))
        created = fingerprint_of(neutron.get())
        record = neutron.run()
    stored = fingerprint_of(neutron.get())
    assert stored != created
    assert (record.fingerprint == stored) is is_handled
