"""`smalt adopt`, after the restore of a backup whose children had no ownership labels."""

from smalt_sandbox import manifest
from tests.support.neutrons import NAME, OPTIONAL_CHILDREN, children
from tests.support.restores import identities, restore, unlabel


def test_a_neutron_gets_its_children_back_and_nothing_else(smalt, sandbox, api, namespace, new_neutron):
    neutron = new_neutron(**OPTIONAL_CHILDREN)
    neutron.converge()
    names = {key for key in children(neutron) if not key.startswith("Job/")}
    restore((sandbox, namespace), edit=unlabel)
    api.create(manifest("ConfigMap", namespace, f"{NAME}-notes"))
    theirs = api.put_secret(namespace, f"{NAME}-escaped-passwords", {"mine": "too"})
    neutron.run_until(lambda record: "exists and is not owned" in record.msg, "a refusal")
    command = ("adopt", f"neutron/{NAME}", "-n", namespace, "--except", f"secret/{NAME}-escaped-passwords")

    mark, before = sandbox.audit.mark(), identities(api, namespace)
    shown = smalt.run(*command, "--dry-run").stdout.splitlines()[1:]
    assert {line.strip().replace(f" {namespace}", "") for line in shown} == names - children(neutron).keys()
    assert "pass --yes" in smalt.run(*command, exit_code=1).stderr
    assert "secret/typo" in smalt.run(*command, "--except", "secret/typo", "--yes", exit_code=1).stderr
    assert smalt.writes(mark) == []

    smalt.run(*command, "--yes")
    neutron.converge()
    assert {key for key in children(neutron) if not key.startswith("Job/")} == names
    assert (identities(api, namespace), neutron.child("Secret", "-escaped-passwords")) == (before, theirs)
