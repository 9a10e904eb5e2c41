"""Reading a site's folder, and what its patches do to an object."""

import copy

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.folder import load_site
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.patches import patched
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.syntax import checked_site
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from tests.support.sites import EXAMPLE_SITE, write_site

MOUNT = {"name": "config", "mountPath": "/etc/a"}
CONTAINERS = [
    {"name": "api", "args": ["a"], "env": [{"name": "A", "value": "1"}], "volumeMounts": [MOUNT]},
    {"name": "b"},
]
POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "web-1", "labels": {"a": "b"}},
    "spec": {"containers": CONTAINERS},
}


def patch(folder, body, target="{}", manifest=POD):
    site = load_site(write_site(folder, {"patches/a.yml": f"- target: {target}\n  patch: {body}\n"}))
    before = copy.deepcopy(manifest)
    result = patched(site.patches, manifest)
    assert manifest == before
    return result


@pytest.mark.parametrize(
    ("containers", "expected"),
    [
        ("[{name: b, image: i}]", [CONTAINERS[0], {"name": "b", "image": "i"}]),
        ("[{name: c}]", [*CONTAINERS, {"name": "c"}]),
        ("[{name: api, $patch: delete}]", [{"name": "b"}]),
        ("[{name: '*', args: [z]}]", [{**one, "args": ["z"]} for one in CONTAINERS]),
        ("[{name: '*', securityContext: {runAsUser: null}}]", CONTAINERS),
        ("[{name: api, args: null, env: null, volumeMounts: null}]", [{"name": "api"}, {"name": "b"}]),
        (
            "[{name: api, env: [{name: A, value: '0'}]}]",
            [{**CONTAINERS[0], "env": [{"name": "A", "value": "0"}]}, {"name": "b"}],
        ),
        (
            "[{name: api, volumeMounts: [{name: config, mountPath: /b}]}]",
            [{**CONTAINERS[0], "volumeMounts": [MOUNT, {"name": "config", "mountPath": "/b"}]}, {"name": "b"}],
        ),
    ],
)
def test_named_items_merge(tmp_path, containers, expected):
    assert patch(tmp_path, f"{{spec: {{containers: {containers}}}}}")["spec"]["containers"] == expected


def test_a_json_patch_may_be_a_block_of_text_and_an_empty_mapping_is_a_value(tmp_path):
    body = "|-\n    - {op: add, path: /spec/containers/0/args/-, value: '{{ 7*7 }}'}"
    assert patch(tmp_path / "a", body)["spec"]["containers"][0]["args"] == ["a", "{{ 7*7 }}"]
    volumes = patch(tmp_path / "b", "{spec: {volumes: [{name: v, emptyDir: {}}]}}")["spec"]["volumes"]
    assert volumes == [{"name": "v", "emptyDir": {}}]


@pytest.mark.parametrize(
    ("target", "changes", "applies"),
    [
        ("{kind: Job|Pod, name: web-.*, labelSelector: 'a in (b, c)'}", {}, True),
        ("{name: web}", {}, False),
        ("{labelSelector: '!a'}", {}, False),
        ("{group: apps}", {}, False),
        ("{}", {"kind": "Secret"}, False),
        ("{kind: Service}", {"kind": "Service", "apiVersion": "openstack.k-orc.cloud/v1alpha1"}, False),
    ],
)
def test_targets(tmp_path, target, changes, applies):
    assert ("x" in patch(tmp_path, "{spec: {x: 1}}", target, POD | changes)["spec"]) == applies


@pytest.mark.parametrize(
    "body", ["{metadata: {labels: {a: c}}}", "{metadata: null}", "[{op: replace, path: /metadata, value: {name: b}}]"]
)
def test_no_patch_changes_an_identity(tmp_path, body):
    with pytest.raises(StepError, match=r"a\.yml:1 does not fit Pod web-1: it may not change metadata\."):
        patch(tmp_path, body)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("hooks/neutron/before_migraton.yml", "", 'did you mean "before_migration"'),
        ("hooks/controlplane/after_migration.yml", "", "controlplane has no such hook"),
        ("hooks/neutron/before_migration.yml.txt", "", "must end in .yml"),
        ("hooks/before_migration.yml", "", "no playbook has this name"),
        ("hook/neutron/before_migration.yml", "", 'did you mean "hooks"'),
        ("cloud.yaml", "", "neither hooks/ nor patches/"),
        ("patches/a.yml", "target: {}\n", "a.yml:1: a patch file is a list"),
        ("patches/a.yml", "- target: {}\n  pach: {a: 1}\n", 'a.yml:2: an entry has no field "pach"; did you mean'),
        ("patches/a.yml", "- patch: {a: 1}\n  target: {kind: Secret}\n", "a.yml:2: a Secret cannot be patched"),
        ("patches/a.yml", "- patch: {a: 1}\n  target: {kind: jobs}\n", 'a.yml:2: no kind is called "jobs"'),
        ("patches/a.yml", "- patch: {a: 1}\n  target: {name: '*'}\n", "a.yml:2: the target's name is no regular"),
        ("patches/a.yml", "- target: {}\n  patch:\n  - {op: put, path: /a}\n", "a.yml:3: op must be one of"),
        ("patches/a.yml", "- target: {}\n  patch: |\n    a: 1\n    kind: Job\n", "a.yml:4: a patch may not set kind"),
        ("patches/a.yml", "- target: {}\n  patch: [{op: remove, path: /metadata/ownerReferences/0}]\n", "may not set"),
        ("patches/a.yml", "- target: {}\n  patch: {spec: {$patch: replace}}\n", "a.yml:2: the only directive"),
    ],
)
def test_mistakes_are_named(tmp_path, file, text, message):
    with pytest.raises(StepError) as refusal:
        load_site(write_site(tmp_path, {file: text}))
    assert message in str(refusal.value) and str(tmp_path) in str(refusal.value)


def test_a_site_carries_all_that_its_hooks_need(tmp_path):
    hook = "- ansible.builtin.import_tasks: ../../common/a.yml\n"
    files = {"hooks/neutron/after_ready.yml": hook, "common/a.yml": "- ping:\n", "templates/notice.md": "Ready"}
    with pytest.raises(StepError, match=r"imports a\.yml, which is not in the site"):
        checked_site(write_site(tmp_path, files))
    assert load_site(str(tmp_path)).files["templates/notice.md"] == b"Ready"


def test_a_site_saved_on_windows_with_litter_is_the_same_site(tmp_path):
    clean = load_site(str(EXAMPLE_SITE))
    write_site(tmp_path, {name: "\ufeff" + data.decode().replace("\n", "\r\n") for name, data in clean.files.items()})
    write_site(tmp_path, {"patches/mesh.yml~": "old", "hooks/.DS_Store": "", "README.md": "", "patches/README.md": ""})
    saved = load_site(str(tmp_path))
    assert (saved.digest, [*saved.hooks]) == (clean.digest, [*clean.hooks])
    assert [one.body for one in saved.patches] == [one.body for one in clean.patches]
