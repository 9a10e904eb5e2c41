"""Plain ansible-playbook: converge, check mode and tags."""

import textwrap

import yaml
from ansible.parsing.vault import VaultLib, VaultSecret

from smalt_sandbox import manifest
from tests.support.stock import ansible_playbook

NAME = "neutron-basic"


def one_pass(smalt, namespace, *flags):
    return ansible_playbook(
        "smalt.openstack.neutron", smalt.kubeconfig, *flags, smalt_namespace=namespace, smalt_name=NAME
    )


def test_converge_previews_then_applies_then_changes_nothing(smalt, sandbox, api, namespace, neutron):
    def converge(*flags):
        result = ansible_playbook("smalt.openstack.converge", smalt.kubeconfig, *flags, smalt_file=smalt.file(neutron))
        assert result.returncode == 0, result.stdout
        return result.stdout

    mark = sandbox.audit.mark()
    preview = converge("--check", "--diff")
    assert "changed=1" in preview
    assert f"+++ after: Deployment {namespace}/{NAME}" in preview
    assert smalt.writes(mark) == []
    assert "changed=1" in converge()
    api.wait_for_condition("Neutron", namespace, NAME, "Ready", "True")
    assert "changed=0" in converge()


def test_converge_takes_a_template_and_a_vaulted_password_and_deletes(smalt, api, namespace, neutron, tmp_path):
    password, key = "from the vault {{ 7*7 }}", tmp_path / "key"
    key.write_text("key")
    vaulted = VaultLib().encrypt(password, VaultSecret(b"key")).decode()
    (tmp_path / "vars.yml").write_text("password: !vault |\n" + textwrap.indent(vaulted, "  "))
    (tmp_path / "neutron.j2").write_text(yaml.safe_dump(neutron).replace(NAME + "\n", "{{ called }}\n", 1))
    secret = manifest("Secret", namespace, "given", stringData={"password": "{{ password }}"})
    given = {"definition": ["{{ lookup('template', 'neutron.j2') }}", secret]}
    tasks = [
        {"smalt.openstack.converge": given, "check_mode": True, "register": "previewed"},
        {"smalt.openstack.converge": given | {"wait": False}, "register": "stored"},
        {"smalt.openstack.converge": given | {"state": "absent"}, "check_mode": True, "register": "doomed"},
        {"smalt.openstack.converge": given | {"state": "absent"}, "register": "deleted"},
        {"smalt.openstack.converge": given | {"state": "absent"}, "register": "again"},
        {"smalt.openstack.converge": {"definition": [{"kind": "Secret"}]}, "register": "bad", "ignore_errors": True},
    ]
    that = [
        "previewed.changes | selectattr('kind', 'eq', 'Deployment') is any",
        "stored.applied | map(attribute='action') | list == ['created', 'created'] and stored.changes == []",
        "doomed is changed and deleted.deleted | map(attribute='name') | list == ['templated']",
        "again is not changed",
        "bad.msg == 'definition[0]:1: this is no Kubernetes object: it has no apiVersion'",
    ]
    play = {"hosts": "localhost", "gather_facts": False, "vars_files": ["vars.yml"], "vars": {"called": "templated"}}
    (tmp_path / "own.yml").write_text(yaml.safe_dump([play | {"tasks": [*tasks, {"assert": {"that": that}}]}]))
    result = ansible_playbook(tmp_path / "own.yml", smalt.kubeconfig, "-vvv", "--diff", f"--vault-password-file={key}")
    assert result.returncode == 0, result.stdout[-3000:]
    assert (api.secret(namespace, "given"), api.list("Neutron", namespace)) == ({"password": password}, [])
    assert "from the vault" not in result.stdout


def test_a_tag_runs_its_step_with_what_it_needs_and_never_vouches_for_the_rest(smalt, sandbox, namespace, new_neutron):
    neutron = new_neutron()
    neutron.converge()
    neutron.edit(logging={"debug": True})
    mark = sandbox.audit.mark()
    result = one_pass(smalt, namespace, "--tags", "config")
    assert result.returncode == 0, result.stdout
    assert {one.resource for one in smalt.writes(mark)} - {"events"} == {"configmaps", "neutrons"}
    assert neutron.condition("Ready")[:2] == ("False", "NotAllReady")
    assert neutron.status["observedGeneration"] == 1


def test_skipping_a_step_is_refused_and_a_mistyped_tag_runs_none(smalt, sandbox, namespace, new_neutron):
    new_neutron()
    mark = sandbox.audit.mark()
    skipped = one_pass(smalt, namespace, "--skip-tags", "database")
    assert (skipped.returncode, "--skip-tags database is refused" in skipped.stdout) == (2, True)
    assert smalt.writes(mark) == []
    assert "No step has such a tag" in one_pass(smalt, namespace, "--tags", "confg").stdout
    assert [one.subresource for one in smalt.writes(mark)] == ["status"]
