from smalt_sandbox import manifest, wait_for
from smalt_sandbox.seeds import secret_store


def test_a_keystone_follows_its_password_and_purges_its_backups(sandbox, api, namespace):
    spec = {
        "bootstrap": {"adminPasswordSecretRef": {"name": "admin", "key": "password"}},
        "secretStoreRef": {"kind": "SecretStore", "name": "tenant"},
    }
    api.create(secret_store("SecretStore", namespace, "tenant"))
    api.put_secret(namespace, "admin", {"password": "one"})
    api.create(manifest("Keystone", namespace, "keystone", spec=spec))
    url = api.wait_for_condition("Keystone", namespace, "keystone")["status"]["endpoint"]
    keystone = sandbox.stand_ins.keystones[namespace]
    assert keystone.accepts("admin", "one")
    api.put_secret(namespace, "admin", {"password": "two"})
    wait_for(lambda: keystone.accepts("admin", "two"), "the new password")
    wait_for(lambda: len(sandbox.stand_ins.vault.paths(namespace)) == 2, "both key backups")

    api.delete("Keystone", namespace, "keystone")
    api.wait_until_gone("Keystone", namespace, "keystone")
    assert sandbox.stand_ins.vault.paths(namespace) == []
    assert sandbox.stand_ins.keystones.at(url) is None
