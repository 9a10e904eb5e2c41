"""What `smalt validate` says of values that the schema takes, and that a stored object may keep."""

import cProfile
import json

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.offline import review_offline
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.validation import validate
from tests.controlplane_cases.case import BROWNFIELD, FULL, MINIMAL, PROFILE, RBD, REGISTRATION, edited, example

NEUTRON, AGENT = example("neutron"), example("neutron-metadata-agent")
DIGEST = "sha256:" + "0a" * 32
ON_A_HOST = edited(NEUTRON, {"database": {"host": "db", "database": "a", "secretRef": {"name": "a"}}})
ON_SERVERS = edited(NEUTRON, {"cache": {"servers": ["a"]}})
BY_DIGEST = edited(NEUTRON, {"image": {"repository": "a", "digest": DIGEST}})
OWN_IMAGES = edited(FULL, {f"{name}.image": {"repository": "a", "tag": "b"} for name in ("keystone", "nova")})
CEPH = edited(FULL, {"cinder.backends": [{"name": "a", "type": "RBD", "rbd": RBD}]})
LOOP = edited(NEUTRON, {"extraConfig.DEFAULT": {"log_file": "$log_dir/$log_dir", "log_dir": "${ml2.path_mtu}"}})
WITH_VLANS = edited(NEUTRON, {"extraConfig.ml2": {"type_drivers": "geneve, vlan"}})
VLANS = "extraConfig.ml2_type_vlan.network_vlan_ranges"
MEGABYTE = "a" * 1_200_000

# The object, a path in its spec, the value, and what is said: "error: ...", "warning: ..." or nothing.
ROWS = [
    (NEUTRON, "image.repository", "neutron:2026.1", "error: must not hold a tag"),
    (NEUTRON, "image.repository", "registry.example.net:5000/neutron:2026.1", "error: must not hold a tag"),
    (NEUTRON, "image.repository", "registry.example.net:port/neutron", "error: the registry's port"),
    (NEUTRON, "image.repository", "registry.example.net:99999/neutron", "error: the registry's port"),
    (NEUTRON, "image.repository", "a.example/" + "b" * 256, "error: at most 255 characters"),
    (NEUTRON, "image.repository", "localhost:5000/a/neutron", ""),
    (BY_DIGEST, "image.repository", "registry.example.net/neutron:2026.1", ""),
    (NEUTRON, "image.tag", "2026.1-p1", ""),
    (AGENT, "image.repository", "a.example/neutron:2026.1", "error: must not hold a tag"),
    (AGENT, "image.tag", "2026.2", "warning: the tag names release 2026.2"),
    (OWN_IMAGES, "keystone.image.repository", "a.example/keystone:2026.1", "error: must not hold a tag"),
    (OWN_IMAGES, "nova.image.tag", "2026.2", "error: the tag names release 2026.2"),
    (OWN_IMAGES, "keystone.image.tag", "2026.2", ""),
    (ON_A_HOST, "database.host", "db.example:3306", "error: without a port"),
    (ON_A_HOST, "database.host", "10.0.0.300", "error: four numbers up to 255"),
    (ON_A_HOST, "database.host", "db..example", "error: must be a host name"),
    (ON_A_HOST, "database.host", "fd00:::1", "error: an IPv6 address"),
    *((ON_A_HOST, "database.host", host, "") for host in ("fd00::1", "db_1.example.", "10.0.0.1", "1db")),
    (BROWNFIELD, "infrastructure.database.host", "db.example:3306", "error: without a port"),
    (ON_SERVERS, "cache.servers.0", "memcached://a:11211", "error: not a URL"),
    (ON_SERVERS, "cache.servers.0", "a:port", "error: the port must be a number"),
    (ON_SERVERS, "cache.servers.0", "a:11211 b:11211", "error: must be host:port"),
    (ON_SERVERS, "cache.servers.0", "fd00::1:11211", "error: in brackets"),
    *((ON_SERVERS, "cache.servers.0", one, "") for one in ("a:1, b:2", "inet6:[fd00::1]:1", "inet:1", "unix:/a")),
    (NEUTRON, "keystoneEndpoint", "http://keystone..svc:5000/v3", "error: its host must be"),
    (NEUTRON, "keystonePublicEndpoint", "https://https://id.example", "error: has its scheme twice"),
    (NEUTRON, "keystoneEndpoint", "http://[fd00::1]:5000/v3", ""),
    (MINIMAL, "keystone.publicEndpoint", "https://id.example:99999/v3", "error: invalid port"),
    (REGISTRATION, "catalog.endpoints.0.url", "https://10.0.0.300/v1", "error: its host must be"),
    (AGENT, "novaMetadata.host", "http://nova", "error: not a URL"),
    (AGENT, "novaMetadata.host", "nova:8775", "error: without a port"),
    (AGENT, "novaMetadata.host", "nova_metadata", "error: a name of letters, digits"),
    (AGENT, "novaMetadata.host", "fd00::1", ""),
    (CEPH, "cinder.backends.0.rbd.monitors.0", "10.0.0.300:6789", "error: four numbers"),
    (FULL, "glance.importFiltering.allowedHosts", ["https://a.example"], "warning: not a URL"),
    (NEUTRON, "ovn.centralRef.name", "OVN Central", "error: must be an object's name"),
    (AGENT, "chassisRef.name", "Compute", "error: must be an object's name"),
    (FULL, "neutron.ovn.centralRef.name", "my_ovn", "error: must be an object's name"),
    (REGISTRATION, "account.roles.0", "r" * 65, "error: at most 64 characters"),
    (REGISTRATION, "account.roles.0", "r" * 64, ""),
    (REGISTRATION, "account.project.name", "p" * 65, "error: at most 64 characters"),
    (REGISTRATION, "account.domainName", "d" * 65, "error: at most 64 characters"),
    (REGISTRATION, "account.userName", "u" * 65, ""),
    (MINIMAL, "korc.adminCredential.domainName", "d" * 65, "error: at most 64 characters"),
    (AGENT, "resources.requests.memory", "512m", 'warning: did you mean "512Mi"?'),
    (NEUTRON, "jobs.resources.limits.memory", 512, "warning: 512 means 512 bytes"),
    (NEUTRON, "workers.deployment.resources.limits.ephemeral-storage", "100m", "warning: 0.1 bytes"),
    (NEUTRON, "deployment.resources.requests.cpu", 500, 'warning: 500 whole CPUs; for thousandths write "500m"'),
    (NEUTRON, "deployment.resources.requests.cpu", "500M", "warning: 500,000,000 whole CPUs"),
    (NEUTRON, "deployment.resources.requests.cpu", "0.1m", "warning: less than 1m"),
    (NEUTRON, "deployment.resources.limits.memory", "1.1Gi", ""),
    (MINIMAL, "sizing.database.resources.requests.memory", "512m", "warning: 0.512 bytes"),
    (PROFILE, "spec.keystone.jobs.resources.requests.memory", "512m", "warning: 0.512 bytes"),
    (MINIMAL, "infrastructure.database.storageSize", "0Gi", "error: above zero"),
    (NEUTRON, "extraConfig.ovn.enable_distributed_floating_ip", "enabled", "error: takes true or false"),
    (NEUTRON, "extraConfig.network_log.rate_limit", "99", "error: takes an integer of at least 100"),
    (NEUTRON, "extraConfig.ovn.neutron_sync_mode", "fix", "error: takes one of off, log, repair"),
    (NEUTRON, "extraConfig.ovn.ovn_dhcp4_global_options", "ntp_server=a", "error: takes pairs of name:value"),
    (NEUTRON, "extraConfig.DEFAULT.base_mac", "fa-16-3e-00-00-00", "error: takes a unicast MAC address"),
    (FULL, "neutron.extraConfig.DEFAULT.base_mac", "01:16:3e:00:00:00", "error: takes a unicast MAC address"),
    (NEUTRON, "extraConfig.DEFAULT.base_mac", "FA:16:3E:4F:00:00", ""),
    (NEUTRON, VLANS, "physnet1:100-200", "warning: takes entries such as"),
    (NEUTRON, VLANS, "physnet1, physnet2:1:4094,", ""),
    (NEUTRON, "extraConfig.ml2_type_vxlan.vni_ranges", "1-1000", "warning: takes ranges such as 1:1000"),
    (NEUTRON, "extraConfig.ml2_type_gre.tunnel_id_ranges", "1:10, 20:4294967295", ""),
    (NEUTRON, "extraConfig.ovn.dns_servers", "192.0.2.1 192.0.2.2", "warning: takes IP addresses"),
    (NEUTRON, "extraConfig.ovn.dns_servers", "192.0.2.1, 2001:db8::1", ""),
    (NEUTRON, "extraConfig.service_providers.service_provider", "VPN", "warning: takes TYPE:NAME:DRIVER"),
    (NEUTRON, "extraConfig.service_providers.service_provider", "VPN:a:b.C:default,L3:d:e.F", ""),
    (NEUTRON, "extraConfig.designate.url", "designate:9001", "error: takes a URL with http or https"),
    (NEUTRON, "extraConfig.designate.url", "", "warning: takes a URL"),
    (NEUTRON, "extraConfig.QUOTAS.quota_port", "many", "error: takes an integer"),
    (NEUTRON, "extraConfig.SECURITYGROUP.enable_security_group", "false", "error: must not be set in extraConfig"),
    (AGENT, "extraConfig.DEFAULT.metadata_backlog", "4k", "error: takes an integer"),
    (NEUTRON, "extraConfig.DEFAULT.metadata_backlog", "4k", "warning: takes an integer"),
    (FULL, "neutron.extraConfig.DEFAULT.global_physnet_mtu", "jumbo", "error: takes an integer"),
    (FULL, "globalExtraConfig.database.max_pool_size", "1.5", "error: takes an integer"),
    (NEUTRON, "extraConfig.DEFAULT.log_dir", "${nothing}", "error: write $$ for a dollar sign"),
    (NEUTRON, "extraConfig.DEFAULT.log_dir", "$log_dir/a", "error: this very option"),
    (LOOP, "extraConfig.DEFAULT.log_dir", "/a", ""),
    (NEUTRON, "keystoneEndpoint", "http://keystone/$VERSION", "error: reads $VERSION as"),
    (NEUTRON, "keystonePublicEndpoint", "https://id.example/${prefix}/v3", "error: reads $prefix as"),
    (AGENT, "extraConfig.DEFAULT.log_dir", "$HOME", "error: reads $HOME as"),
    (FULL, "neutron.extraConfig.DEFAULT.log_dir", "$nothing", "error: write $$"),
    (FULL, "region", "a$b", "error: reads $b as"),
    (NEUTRON, "serviceUser.username", "svc$neutron", "error: reads $neutron as"),
    *((NEUTRON, "extraConfig.DEFAULT.log_dir", one, "") for one in ("$state_path", "$$a", r"\$a", "${ml2.path_mtu}")),
    (NEUTRON, "extraConfig.ml2.path_mtu", "$global_physnet_mtu", ""),
    (NEUTRON, "extraConfig.keystone_authtoken.application_credential_id", "a", ""),
    (NEUTRON, "extraConfig.placement.identity_provider", "a", ""),
    (NEUTRON, "extraConfig.quotas.quota_rbac_policy", "20", ""),
    (NEUTRON, "extraConfig", {"ironic": {"auth_section": "mine"}, "mine": {"auth_type": "a", "auth_url": "b"}}, ""),
    (AGENT, "extraConfig.privsep_link.thread_pool_size", "2", ""),
    (FULL, "neutron.extraConfig.network_log.burst_limit", "30", ""),
    (NEUTRON, "extraConfig", {"DEFAULT": {"log_file": MEGABYTE}}, "error: a ConfigMap holds 1 MiB"),
    (AGENT, "extraConfig", {"DEFAULT": {"log_file": "é" * 600_000}}, "error: a ConfigMap holds 1 MiB"),
    (NEUTRON, "extraConfig", {"DEFAULT": {"log_file": MEGABYTE[:1_000_000]}}, ""),
    (MINIMAL, "globalExtraConfig", {"a": {"b": MEGABYTE}}, "error: a ConfigMap holds 1 MiB"),
    (FULL, "horizon.extraConfig", {"A": MEGABYTE}, "error: a ConfigMap holds 1 MiB"),
    (MINIMAL, "keystone.replicas", 3, "error: unknown field; set this in spec.sizing.keystone.api.replicas"),
    (FULL, "neutron.workers", {}, "error: set this in spec.sizing.neutron.workers"),
    (FULL, "horizon.resources", {}, "error: set this in spec.sizing.horizon.api.resources"),
    (MINIMAL, "infrastructure.database.resources", {}, "error: set this in spec.sizing.database.resources"),
    (NEUTRON, "replicas", 3, "error: set this in spec.deployment.replicas"),
]
each_row = pytest.mark.parametrize(
    ("base", "path", "value", "said"),
    ROWS,
    ids=lambda part: part.get("kind", "") if isinstance(part, dict) else f"{part!s:.40}",
)


def findings(tmp_path, *manifests, dump=yaml.safe_dump_all):
    file = tmp_path / "input.yaml"
    file.write_text(dump(manifests))
    return [one for one in validate([str(file)]).findings if one.severity in ("error", "warning")]


def as_json(manifests):
    return "\n".join(json.dumps(one, indent=1) for one in manifests)


@each_row
def test_it_is_named_with_its_line(tmp_path, base, path, value, said):
    found = findings(tmp_path, edited(base, {path: value}), dump=as_json)
    found = [one for one in found if "not validated against" not in one.message]
    severity, _, words = said.partition(": ")
    assert [one.severity for one in found] == [severity] * bool(said), found
    for one in found:
        assert words in one.message
        line = (tmp_path / "input.yaml").read_text().splitlines()[one.line - 1]
        is_entry = one.path.endswith("[0]")
        assert json.dumps((value[0] if isinstance(value, list) else value) if is_entry else path.split(".")[-1]) in line


@each_row
def test_a_stored_object_may_keep_it(base, path, value, said):
    kind, manifest = KINDS[base["kind"]], edited(base, {path: value})
    assert kind.validate_stored(kind.default(manifest)).errors == []
    if "set this in" not in said:
        assert review_offline(kind, edited(manifest, {"metadata.labels": {"a": "b"}}), manifest).errors == []


def test_no_finding_quotes_a_secret(tmp_path):
    found = findings(tmp_path, edited(NEUTRON, {"extraConfig.designate.password": "pa$sword"}))
    assert "write $$ for a dollar sign" in found[0].message
    assert "sword" not in found[0].message


def test_options_that_refer_to_each_other_are_named(tmp_path):
    found = findings(tmp_path, edited(LOOP, {"extraConfig.ML2.path_mtu": "$log_file"}))
    assert [(one.severity, "leads back to this one" in one.message) for one in found] == [("error", True)] * 3


def test_a_shared_option_that_neutron_replaces_is_not_judged_for_it(tmp_path):
    edits = {"globalExtraConfig.DEFAULT.log_dir": "$instances_path", "neutron.extraConfig.DEFAULT.log_dir": "/a"}
    assert {one.severity for one in findings(tmp_path, edited(FULL, edits))} == {"warning"}


@pytest.mark.parametrize(
    ("edits", "errors"),
    [
        ({"metadata.name": "second"}, ["metadata.namespace"]),
        ({"metadata.namespace": "far"}, ["metadata.namespace"]),
        ({"metadata.namespace": "b", "keystone.namespace.name": "far"}, ["spec.services.keystone.namespace.name"]),
        ({"metadata.namespace": "b"}, []),
        ({}, []),
    ],
)
def test_two_planes_in_one_input_do_not_share_a_namespace(tmp_path, edits, errors):
    first = edited(MINIMAL, {"keystone.namespace.name": "far"})
    found = findings(tmp_path, first, edited(MINIMAL, edits))
    assert [one.path for one in found if one.severity == "error"] == errors
    assert all(one.line > len(yaml.safe_dump(first).splitlines()) for one in found)


def test_a_plane_must_suit_a_profile_of_the_same_input(tmp_path):
    profile = edited(PROFILE, {"spec.database.resources.limits.memory": "1Gi"})
    sizing = {"profileRef": {"name": "site"}, "database": {"resources": {"requests": {"memory": "2Gi"}}}}
    plane = edited(MINIMAL, {"sizing": sizing})
    assert findings(tmp_path, plane) == []
    assert [one.path for one in findings(tmp_path, plane, profile)] == [
        "spec.sizing.database.resources.requests.memory"
    ]


@pytest.mark.parametrize(
    ("manifest", "severity", "words"),
    [
        (NEUTRON | {"apiVersion": "c5c3.io/v1alpha1"}, "error", "is neutron.openstack.c5c3.io/v1alpha1"),
        (NEUTRON | {"apiVersion": "example.org/v1"}, "error", "is neutron.openstack.c5c3.io/v1alpha1"),
        (MINIMAL | {"apiVersion": "neutron.openstack.c5c3.io/v1alpha1"}, "error", "is c5c3.io/v1alpha1"),
        (REGISTRATION | {"apiVersion": "example.org/v1"}, "error", "is c5c3.io/v1alpha1"),
        (MINIMAL | {"apiVersion": "example.org/v1", "kind": "Controlplane"}, "error", "the kind is ControlPlane"),
        (MINIMAL | {"apiVersion": "example.org/v1", "spec": {"size": 1}}, "warning", "Smalt serves the one in c5c3"),
    ],
)
def test_a_served_kind_under_another_group(tmp_path, manifest, severity, words):
    (found,) = findings(tmp_path, manifest)
    assert found.severity == severity
    assert words in found.message


def calls_to_judge(tmp_path, manifest):
    """Function calls, those in C too: unlike seconds, the same on any machine."""
    file = tmp_path / "many.yaml"
    # As YAML, which is read in C.
    file.write_text("# Many options\n" + json.dumps(manifest, indent=1))
    with cProfile.Profile() as profile:
        report = validate([str(file)])
    calls = sum(entry.callcount for entry in profile.getstats())
    return calls, {one.line for one in report.findings if one.severity == "error"}


@pytest.mark.parametrize(
    ("base", "path", "options", "few"),
    [
        (NEUTRON, "extraConfig", lambda names: {"DEFAULT": dict.fromkeys(names, "a")}, 4000),
        (FULL, "neutron.extraConfig", lambda names: {name: {"a": "b"} for name in names}, 200),
        (AGENT, "extraConfig", lambda names: {"DEFAULT": dict.fromkeys(names, 1)}, 200),
    ],
    ids=["options", "sections", "numbers"],
)
def test_the_work_grows_no_faster_than_the_findings(tmp_path, base, path, options, few):
    work = {}
    calls_to_judge(tmp_path, edited(base, {path: options(["loads_the_catalog"])}))
    for size in (few // 2, few, few * 10):
        names = [f"o{number:05}" for number in range(size)]
        work[size], lines = calls_to_judge(tmp_path, edited(base, {path: options(names)}))
        assert len(lines) == size
    # Differences leave out what any run costs once.
    per_finding = (work[few * 10] - work[few]) / (few * 9)
    assert per_finding < 1.2 * (work[few] - work[few // 2]) / (few // 2)
    assert per_finding < 700


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *((VLANS, one) for one in ("physnet1:100-200", "physnet1:200:100", "physnet1:1:4095", ":1:2", "a:1:2 b:1:2")),
        *(("extraConfig.ml2_type_geneve.vni_ranges", one) for one in ("1-65536", "0:10", "1:16777216")),
    ],
)
def test_a_bad_range_is_an_error_where_its_type_driver_is_loaded(tmp_path, path, value):
    [error] = [one for one in findings(tmp_path, edited(WITH_VLANS, {path: value})) if one.severity == "error"]
    assert path.rpartition(".")[2] + " takes" in error.message
