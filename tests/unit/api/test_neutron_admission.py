import copy
import subprocess
import sys

import pytest
from hypothesis import given

from ansible_collections.smalt.openstack.plugins.module_utils.api import release
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron import catalog
from ansible_collections.smalt.openstack.plugins.module_utils.api.neutron.owned_keys import OWNED_KEYS
from ansible_collections.smalt.openstack.plugins.module_utils.api.offline import review_offline
from tests.support.admission_cases import CASES, Case
from tests.support.specs import AGENT, NEUTRON, manifests, seeded


def defaulted(base, **spec):
    return KINDS[base["kind"]].default(Case("a", base, spec).manifest("home"))["spec"]


def leaves(value, path=()):
    if not isinstance(value, dict | list) or not value:
        return {path: value}
    children = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, child in children for at, leaf in leaves(child, (*path, key)).items()}


@seeded(150)
@given(manifests("home"))
def test_defaulting_is_idempotent_and_keeps_all_that_was_said(manifest):
    kind, original = KINDS[manifest["kind"]], copy.deepcopy(manifest)
    once = kind.default(manifest)

    assert kind.default(once) == once
    assert manifest == original
    assert {at: leaf for at, leaf in leaves(manifest).items() if leaf not in ("", {})}.items() <= leaves(once).items()
    assert review_offline(kind, manifest).errors == kind.validate_stored(once).errors == []


def test_the_defaults_of_a_minimal_neutron():
    account = dict.fromkeys(("username", "projectName", "userDomainName", "projectDomainName"))
    spec = defaulted(NEUTRON, deployment=None, workers=None, serviceUser=account | {"secretRef": {"key": None}})

    assert spec["deployment"] == spec["workers"]["deployment"] == {"replicas": 3}
    assert spec["cache"]["backend"] == "dogpile.cache.pymemcache"
    assert spec["logging"] == {"format": "text", "level": "INFO", "debug": False}
    assert spec["ovn"]["centralRef"]["namespace"] == "home"
    assert spec["messaging"] == {
        "secretRef": {"name": "neutron-basic-messaging", "key": "transport_url"},
        "replicas": 3,
    }
    assert spec["serviceUser"] == {
        "username": "neutron",
        "projectName": "service",
        "userDomainName": "Default",
        "projectDomainName": "Default",
        "secretRef": {"name": "keystone-admin", "key": "password"},
    }
    assert not spec.keys() & {"nova", "apiServer", "ovnDBSync", "jobs", "secretStoreRef"}


def test_optional_blocks_are_filled_but_never_created():
    spec = defaulted(
        NEUTRON,
        nova={"serviceUser": {"secretRef": {"name": "a"}, "username": ""}},
        apiServer={"uwsgi": {}},
        messaging={"tls": {"caBundleSecretRef": {"name": "a"}}},
        ovnDBSync={},
    )
    assert spec["nova"]["serviceUser"]["username"] == "neutron-nova"
    assert spec["nova"]["serviceUser"]["secretRef"]["key"] == "password"
    assert spec["apiServer"] == {"uwsgi": {"processes": 2, "threads": 1, "httpKeepAlive": True}}
    assert spec["messaging"]["tls"]["caBundleSecretRef"]["key"] == "ca.crt"
    assert spec["ovnDBSync"] == {}
    assert defaulted(NEUTRON, apiServer={})["apiServer"] == {}


def test_empty_values_stay():
    jobs = {"priorityClassName": "", "nodeSelector": {}, "tolerations": [], "affinity": {}}
    assert defaulted(NEUTRON, jobs=jobs)["jobs"] == jobs


def test_the_defaults_of_an_agent():
    assert defaulted(AGENT) == AGENT["spec"] | {"logging": {"format": "text", "level": "INFO", "debug": False}}
    named = {"name": "a"}
    spec = defaulted(
        AGENT, novaMetadata={"sharedSecretRef": named, "caBundleSecretRef": named}, messaging={"secretRef": named}
    )
    assert spec["messaging"]["secretRef"] == named
    assert spec["novaMetadata"] == {
        "port": 8775,
        "protocol": "http",
        "sharedSecretRef": {"name": "a", "key": "shared_secret"},
        "caBundleSecretRef": {"name": "a", "key": "ca.crt"},
    }


def can_be_stored(case):
    return not case.schema.startswith(("must be of type", "unknown field"))


@pytest.mark.parametrize("case", [case for case in CASES if can_be_stored(case)], ids=lambda case: case.id)
def test_a_pass_refuses_what_admission_does_unless_a_stored_object_may_keep_it(case):
    kind = KINDS[case.base["kind"]]
    errors = kind.validate_stored(kind.default(case.manifest("home"))).errors
    assert {error.path for error in errors} == (set() if case.kept else set(case.errors or {}))


def test_a_pass_loads_no_catalog_and_no_heavy_library():
    script = f"""
import sys
from {catalog.__package__.removesuffix(".neutron")}.kinds import KINDS
from {catalog.__name__} import load
kind = KINDS["Neutron"]
kind.validate_stored(kind.default({Case("a", NEUTRON, {"extraConfig": {"a": {"b": "c"}}}).manifest("home")!r}))
print(load.cache_info().misses, sorted(sys.modules.keys() & {{"jsonschema", "yaml", "difflib", "decimal"}}))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0 []\n"


@pytest.mark.parametrize(("kind", "refused", "honoured"), [("Neutron", 15, 49), ("NeutronMetadataAgent", 6, 15)])
def test_the_number_of_owned_keys(kind, refused, honoured):
    entries = {(entry.section, entry.key): entry.refused for entry in OWNED_KEYS[kind]}
    assert (sum(entries.values()), len(entries), len(OWNED_KEYS[kind])) == (refused, *[refused + honoured] * 2)


@pytest.mark.parametrize("name", ["2026.1", "2026.2"])
def test_neutron_knows_every_owned_key(name):
    known = catalog.load(release.parse(name))
    assert [str(one) for keys in OWNED_KEYS.values() for one in keys if one.key not in known[one.section]] == []
