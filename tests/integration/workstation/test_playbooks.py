"""Plain ansible-playbook: converge, check mode, tags, and roles in a user's own playbook."""

from tests.support.stock import ansible_playbook
from tests.support.workstation import USER

NAME = "neutron-basic"
OWN_PLAYBOOK = """
- hosts: localhost
  gather_facts: false
  tasks:
    - smalt.openstack.begin: {kind: Neutron}
      register: smalt_cr
    - ansible.builtin.import_role: {name: smalt.openstack.neutron_db_connection}
    - smalt.openstack.finish:
"""


def one_pass(smalt, namespace, *flags, playbook="smalt.openstack.neutron"):
    return ansible_playbook(playbook, smalt.kubeconfig, *flags, smalt_namespace=namespace, smalt_name=NAME)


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


def test_a_role_works_in_a_users_own_playbook(smalt, sandbox, namespace, new_neutron, tmp_path):
    new_neutron()
    (tmp_path / "own.yml").write_text(OWN_PLAYBOOK)
    mark = sandbox.audit.mark()
    result = one_pass(smalt, namespace, playbook=tmp_path / "own.yml")
    assert result.returncode == 0, result.stdout
    assert [one.name for one in sandbox.audit.writes(mark, user=USER, kind="Secret")] == [f"{NAME}-db-connection"]
    assert "is ready" not in result.stdout
