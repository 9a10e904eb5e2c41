from smalt.runner.reach import reachable_names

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
