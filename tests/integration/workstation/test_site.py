"""The example site, and a site's mistakes, through plan, apply, status and a bare playbook."""

import os
import re
from unittest import mock

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.folder import load_site
from smalt.runner.passes import PassRunner
from tests.support.sites import EXAMPLE_SITE, assert_is_patched_as_the_example_says, chat, write_site
from tests.support.stock import ansible_playbook
from tests.support.workstation import Workstation, consequences, operator_lease

SITE = ("--site", str(EXAMPLE_SITE))
NAME = "neutron-basic"


@pytest.fixture(scope="module")
def with_site(sandbox, tmp_path_factory):
    with (
        chat() as (address, heard),
        mock.patch.dict(os.environ, NOTIFY_URL=address),
        PassRunner(["smalt.openstack.neutron"], site=str(EXAMPLE_SITE)) as runner,
    ):
        assert runner.warm
        yield Workstation(sandbox, runner, tmp_path_factory.mktemp("site")), heard


def test_the_example_site_is_planned_and_applied_and_a_failed_dump_stops_the_upgrade(
    with_site, sandbox, api, namespace, neutron
):
    smalt, heard = with_site
    file = smalt.file(neutron)
    assert "- name: mirror" in smalt.run("plan", "-f", file, "--diffs", "all", *SITE).stdout
    assert heard == []
    smalt.run("apply", "--timeout=3m", "-f", file, *SITE)
    assert_is_patched_as_the_example_says(api, namespace, NAME)
    assert api.get("Job", namespace, f"{NAME}-db-dump") is None
    assert "Nothing changed" in smalt.run("apply", "--timeout=3m", "-f", file, *SITE).stdout
    assert heard == [f"Neutron {namespace}/{NAME} is Ready on 2026.1"]

    neutron["spec"]["openStackRelease"] = neutron["spec"]["image"]["tag"] = "2026.2"
    file, mark = smalt.file(neutron), sandbox.audit.mark()
    jobs = consequences(smalt.json("plan", "-f", file, *SITE), "job")
    assert {f"{NAME}-db-dump", f"{NAME}-db-expand"} <= jobs.keys()
    assert smalt.writes(mark) == []
    with sandbox.stand_ins.fail(namespace, "Job", f"{NAME}-db-dump", message="Access denied"):
        assert "DumpFailed" in smalt.run("apply", "--timeout=3m", "-f", file, *SITE, exit_code=1).output
        status = smalt.run("status", "-n", namespace).stdout
        assert re.search(f"Cause: .*{NAME}-db-dump.*Access denied", status) and "DumpFailed" in status
    assert api.get("Job", namespace, f"{NAME}-db-expand") is None
    assert len(heard) == 1

    api.delete("Job", namespace, f"{NAME}-db-dump")
    api.wait_until_gone("Job", namespace, f"{NAME}-db-dump")
    mark = sandbox.audit.mark()
    smalt.run("apply", "--timeout=3m", "-f", file, *SITE)
    created = [
        one.name.removeprefix(f"{NAME}-db-")
        for one in smalt.writes(mark)
        if (one.verb, one.resource, one.code) == ("create", "jobs", 201)
    ]
    assert created == ["dump", "expand", "migrate", "contract", "dump", "sync"]
    assert heard[1:] == [f"Neutron {namespace}/{NAME} is Ready on 2026.2"]
    assert "ownerReferences" not in api.get("PersistentVolumeClaim", namespace, f"{NAME}-dumps")["metadata"]


def test_a_failed_task_of_a_hook_is_the_cause_in_a_bare_playbook_and_in_status(smalt, api, new_neutron, tmp_path):
    neutron = new_neutron()
    site = write_site(tmp_path, {"hooks/neutron/before_secrets.yml": "- name: Ask\n  fail: {msg: no ticket}\n"})
    where = {"smalt_namespace": neutron.namespace, "smalt_name": NAME}
    bare = ansible_playbook("smalt.openstack.neutron", smalt.kubeconfig, smalt_site=site, **where)
    cause = 'the site\'s hook neutron/before_secrets failed at "Ask": no ticket'
    assert bare.returncode and cause in bare.stdout
    [line] = (line for line in smalt.run("status", "-n", neutron.namespace).stdout.splitlines() if "Cause:" in line)
    assert cause in line
    assert neutron.child("Secret", "-db-connection") is None


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("hooks/neutron/before_migration.yml", "- name: Fine\n  debug:\n\n- name: Dump\n  no_such_module:\n", 4),
        ("hooks/neutron/after_ready.yml", "- name: Tell\n  debug:\n    msg: a: hunter2\n", 3),
        ("patches/a.yml", "- target: {kind: Job}\n  patch:\n    metadata:\n      name: other\n", 4),
    ],
)
def test_a_malformed_site_is_named_by_file_and_line_before_any_write(
    smalt, sandbox, neutron, tmp_path, file, text, line
):
    site, mark = write_site(tmp_path, {file: text}), sandbox.audit.mark()
    said = smalt.run("apply", "-f", smalt.file(neutron), "--site", site, exit_code=1).output
    assert f"{site}/{file}:{line}: " in said
    assert "hunter2" not in said
    assert smalt.writes(mark) == []


def test_another_site_than_the_operators_writes_only_when_told_to(with_site, smalt, sandbox, api, namespace, neutron):
    digest, mark = load_site(str(EXAMPLE_SITE)).digest, sandbox.audit.mark()
    file = smalt.file(neutron)
    with operator_lease(sandbox, namespace, site=digest):
        assert f"records the site {digest}, and this run has no site" in smalt.run("plan", "-f", file).stderr
        assert "--force-site" in smalt.run("apply", "--timeout=3m", "-f", file, exit_code=1).output
        assert "differ" not in with_site[0].run("plan", "-f", file, *SITE).stderr
        api.create(neutron)
        bare = ansible_playbook("smalt.openstack.neutron", smalt.kubeconfig, smalt_namespace=namespace, smalt_name=NAME)
        assert bare.returncode and "smalt_force_site" in bare.stdout
        assert smalt.writes(mark) == []
        assert "Ready." in smalt.run("apply", "--timeout=3m", "-f", file, "--force-site").stdout


def test_hooks_that_an_inventory_names_too_late_are_refused(smalt, namespace, tmp_path):
    inventory = tmp_path / "hosts.ini"
    inventory.write_text(f"localhost smalt_site={EXAMPLE_SITE}\n")
    bare = ansible_playbook(
        "smalt.openstack.credential_rotation",
        smalt.kubeconfig,
        f"-i{inventory}",
        smalt_namespace=namespace,
        smalt_name="a",
    )
    assert bare.returncode and "not in the inventory" in bare.stdout
