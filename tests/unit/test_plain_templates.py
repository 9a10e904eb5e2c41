"""Jinja alone gives what Ansible gives, or nothing at all."""

import pytest
import yaml
from ansible.template import trust_as_template

from smalt.runner.plain_templates import NotPlain, Scope, condition_of, refuse, renderer_of
from tests.support.driving import ROOT

RESULTS = {"cr": {"spec": {"replicas": 3, "items": [1, 2], "text": "{{ 7 * 7 }}", "nothing": None}}}
ROLE = {
    "wrong": "{{ cr.spec['items'][5].name }}{{ 1 + cr }}",
    "mixed": {"good": "{{ cr.spec.replicas }}", "bad": "{{ wrong }}"},
}


def trusted(value):
    if isinstance(value, dict):
        return {key: trusted(item) for key, item in value.items()}
    return trust_as_template(value) if isinstance(value, str) else value


def scope():
    return Scope(RESULTS, trusted(ROLE))


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ cr.spec.replicas }}", 3),
        ("{{ 3 }}", 3),
        ("{{ '3' }}", "3"),
        ("{{ true }}", True),
        ("{{ none }}", None),
        ("{{ cr.spec.replicas }}{{ 1 }}", "31"),
        ("a{{ cr.spec.nothing }}b", "ab"),
        ("{{ cr.spec.text }}", "{{ 7 * 7 }}"),
        ("[{{ cr.spec.text }}]", "[{{ 7 * 7 }}]"),
        ("{{ cr.spec.absent.deeper['still'] | default('none') }}", "none"),
        ("{{ cr.spec['items'] | select('eq', 2) == [2] }}", True),
        ("{{ mixed.good }}", 3),
        ("{{ 1 if true else wrong }}", 1),
    ],
)
def test_it_renders(template, expected):
    found = scope().template(trusted(template))
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    "template",
    [
        "{{ absent }}",
        "{{ [absent] }}",
        "a{{ absent }}",
        "{{ cr.spec.items }}",
        "{{ mixed }}",
        "{{ wrong | default(1) }}",
        "{{ wrong is defined }}",
        "{{ absent | length }}",
        "{{ 1 if false }}",
        "{{ cr.spec.absent | default(omit) }}",
        "{{ lookup('env', 'HOME') }}",
        "{{ 'a' | upper }}",
        "{{ 'a\\n' }}",
        "{{ 'a' }}\n",
        "{% if true %}a{% endif %}",
        "list: {{ cr.spec['items'] }}",
        "{{ cr.spec.",
    ],
)
def test_it_leaves_to_ansible(template):
    with pytest.raises(NotPlain):
        scope().template(trusted(template))


@pytest.mark.parametrize("condition", [trusted("cr.spec.replicas"), trusted("absent"), "true", trusted("{{ true }}")])
def test_a_condition_must_be_trusted_and_give_a_boolean(condition):
    assert scope().holds(trusted("cr.spec.replicas == 3"))
    with pytest.raises(NotPlain):
        scope().holds(condition)


def _texts(value, key=""):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _texts(item, name)
    elif isinstance(value, str):
        yield key, trust_as_template(value)


def test_no_template_of_a_passs_roles_is_too_unusual_for_it():
    """Such a task still works, and is several times slower."""
    files = [file for file in ROOT.glob("roles/*/[dtv]*/*.yml") if not file.parts[-3].startswith("bootstrap")]
    texts = [pair for file in files for pair in _texts(yaml.load(file.read_text(), yaml.CSafeLoader))]
    refused = [text for key, text in texts if (condition_of if key == "when" else renderer_of)(text) is refuse]
    assert (len(texts) > 1000, refused) == (True, [])
