"""`make lint` holds each role to its argument spec, so that no pass has to."""

from importlib import import_module
from pathlib import Path

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.services import SERVICES, ServiceType
from ansible_collections.smalt.openstack.plugins.module_utils.engine.steps import PLAYBOOKS
from ansible_collections.smalt.openstack.plugins.modules import info, pause

ROOT = Path(__file__).parents[2]
TEXT = {"type": "str", "description": "A text."}


@pytest.fixture
def roles(tmp_path, monkeypatch):
    """Takes each role's tasks, defaults and written options."""
    monkeypatch.syspath_prepend(ROOT / "scripts")

    def read(**written):
        for name, (tasks, defaults, options) in written.items():
            spec = {"argument_specs": {"main": {"short_description": "Do", "options": options}}}
            for file, content in {"tasks/main": tasks, "defaults/main": defaults, "meta/argument_specs": spec}.items():
                (path := tmp_path / name / f"{file}.yml").parent.mkdir(parents=True)
                path.write_text(yaml.safe_dump(content))
        return import_module("role_files").Roles(tmp_path)

    return read


def test_an_input_that_the_spec_lacks_and_an_option_that_nothing_reads_are_named(roles):
    message = "{% for each in a_list %}{{ each | smalt.openstack.any(__a_seen, ansible_facts) }}{% endfor %}"
    tasks = [{"block": [{"when": ["a_flag.on"], "debug": {"msg": message}, "register": "__a_seen"}]}]
    assert roles(a=(tasks, {}, {"a_old": TEXT})).problems == [
        "roles/a: it reads a_flag; give its type and description in meta/argument_specs.yml",
        "roles/a: it reads a_list; give its type and description in meta/argument_specs.yml",
        "roles/a: nothing reads its option a_old",
    ]


def test_defaults_come_from_the_role_and_calls_are_checked(roles):
    call = {"ansible.builtin.import_role": {"name": "smalt.openstack.b"}, "vars": {"b_nmae": "x"}}
    uses = [{"debug": {"msg": "{{ smalt_cr.name }}{{ b_name }}{{ b_size }}"}}]
    found = roles(a=([call], {}, {}), b=(uses, {"b_size": "2"}, {"b_name": TEXT, "b_size": TEXT | {"default": "1"}}))
    assert found.problems == [
        "roles/a: it calls b without b_name",
        "roles/a: it calls b with b_nmae, which that role does not read",
    ]
    assert found.specs["b"]["options"]["b_size"] == TEXT | {"default": "2"}
    assert found.specs["a"]["options"]["smalt_cr"]["required"]
    written = {file.parts[-3]: yaml.safe_load(text) for file, text in found.files() if file.stem == "argument_specs"}
    assert {name: list(spec["argument_specs"]) for name, spec in written.items()} == {"a": ["main"], "b": ["leg"]}


@pytest.mark.parametrize("module", [info, pause])
def test_a_module_offers_every_kind_that_has_a_playbook(module):
    assert yaml.safe_load(module.DOCUMENTATION)["options"]["kind"]["choices"] == sorted(PLAYBOOKS)


def test_a_service_of_the_table_gets_its_step_in_the_playbook(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    with_service_steps = import_module("service_steps").with_service_steps
    playbook = (ROOT / "playbooks/controlplane.yml").read_text()
    heat = ServiceType("heat", "Orchestration.", port=8004, stage=65)
    assert with_service_steps(playbook, SERVICES.values()) == playbook
    [play] = yaml.safe_load(with_service_steps(playbook, [*SERVICES.values(), heat]))
    [group] = [task["block"] for task in play["tasks"][1]["block"] if task.get("vars") == {"smalt_grouped": True}]
    added, follower = group[-4:-2]
    assert (added["vars"]["smalt_role"], added["tags"]) == ("smalt.openstack.controlplane_heat", ["heat"])
    assert follower["name"] == "ServiceAccounts"
