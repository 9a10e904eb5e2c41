from smalt.runner.reach import named_parts, reachable_names
from tests.support.driving import ROOT

VARIABLES = {
    "a": {"key": ["{{ b | default(1) }}"]},
    "b": "{{ a.key }} {{ result }}",
    "other": "{{ c }}",
    "smalt_step": "S",
}


def test_names_are_followed_through_other_variables_and_conditions():
    names = reachable_names({"objects": "{{ a }}", "text": "other"}, ["flag is defined"], VARIABLES)
    assert {"a", "b", "result", "flag", "smalt_step"} <= names
    assert not {"other", "c"} & names


def test_a_computed_name_may_be_any():
    assert reachable_names("{{ a }}", [], {"a": "{{ lookup('vars', 'x' ~ y) }}"}) is None


def test_a_playbook_reaches_the_roles_that_its_roles_include_and_no_others():
    files, actions = named_parts(ROOT, [ROOT / "playbooks/keystone_service.yml"])
    roles = {file.parts[-3] for file in files}
    assert {"registration_gates", "registration_halt"} <= roles
    assert "neutron_config" not in roles
    assert {"begin", "finish"} <= actions
    assert "probe" not in actions
