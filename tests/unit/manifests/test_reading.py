import json
import time

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.manifests import (
    ManifestError,
    read_documents,
    read_manifests,
)

TEXT = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  city: "Zürich 😀 {{ 7*7 }}"\n  text: |\n    b\n'
OBJECT = yaml.safe_load(TEXT)
HEAD = "apiVersion: v1\nkind: A\n"


@pytest.fixture
def write(tmp_path):
    def write(content, name="a.yaml"):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return write


FORMS = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16-unmarked": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "empty-documents": f"# a\n---\n---\n{TEXT}...\n--- # b\n# c\n",
    "concatenated": f"# a\n---\n\ufeff{TEXT}",
    "json": json.dumps(OBJECT),
    "json-with-tabs": json.dumps(OBJECT, indent="\t", ensure_ascii=False),
    "flow-style": yaml.safe_dump(OBJECT, default_flow_style=True),
    "list": yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": [OBJECT]}),
    "typed-list": json.dumps(
        {"apiVersion": "v1", "kind": "ConfigMapList", "items": [{"metadata": {"name": "a"}, "data": OBJECT["data"]}]}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(write, form):
    assert read_manifests(write(FORMS[form])) == [OBJECT]


def test_a_stream_of_json_objects(write):
    assert read_manifests(write(f"{json.dumps(OBJECT)}\n" * 2)) == [OBJECT, OBJECT]


def test_an_alias_is_a_copy(write):
    (read,) = read_manifests(write(HEAD + "one: &a {b: [1]}\ntwo: *a\n"))
    read["one"]["b"].append(2)
    assert read["two"] == {"b": [1]}


def test_a_folder_is_read_in_order_without_hidden_and_other_files(write, tmp_path):
    for name in ("b.yml", "a/z.JSON", "c.yaml", ".d.yaml", ".git/e.yaml", "README.md"):
        write(json.dumps(OBJECT | {"file": name}), name)
    assert [read["file"] for read in read_manifests(tmp_path)] == ["a/z.JSON", "b.yml", "c.yaml"]


@pytest.mark.parametrize(
    ("path", "line"),
    [("", 4), ("spec.list[1].b", 10), ("spec.list[1].absent", 9), ("spec.map[a.b]", 13), ("spec.map.a", 12), ("x", 4)],
)
def test_each_field_has_its_line(write, path, line):
    text = f"{HEAD}---\n{HEAD}spec:\n  list:\n    - 0\n    - a: 1\n      b: 2\n  map:\n    a: 1\n    a.b: 2\n"
    assert read_documents(write(text))[1].line(path) == line


def test_json_has_lines_too(write):
    assert read_documents(write(json.dumps(OBJECT, indent=1)))[0].line("data.text") == 9
    first, second = read_documents(write(json.dumps(OBJECT) + '\n{"apiVersion":"v1","kind":"A",\n"a"\n:\n[0,\n1]}'))
    assert (first.line("data.text"), second.line(), second.line("a"), second.line("a[1]")) == (1, 2, 3, 6)


BAD = {
    "duplicate": (HEAD + "a: 1\nb: 2\na: s3cret\n", 5, 'duplicate key "a": it is already set on line 3'),
    "duplicate-in-json": ('{"a": 1,\n"a": 2}', 2, "duplicate key"),
    "missing-separator": (HEAD + HEAD, 3, "is a --- missing"),
    "tab": (HEAD + "a:\n\tb: s3cret\n", 4, "tab"),
    "tab-after-a-value": (HEAD + "a:\n  b: c\n\td: e\n", 5, "tab"),
    "no-break-space": (HEAD + "a:\n\xa0\xa0b: c\n", 4, "no-break space"),
    "no-break-space-after-a-key": ("apiVersion:\xa0v1\nkind: A\n", 1, "no-break space"),
    "code-fence": (f"```yaml\n{HEAD}```\n", 1, "code fence"),
    "comment-in-json": ('// a\n{\n"a": 1}', 1, "// comments"),
    "open-quote": (HEAD + 'a: "s3cret\n', 4, "starts on line 3"),
    "control-character": (HEAD + "ü: b\nc: \x1b\n", 4, "U+001B"),
    "latin-1": ((HEAD + "a: ü\n").encode("latin-1"), 3, "save the file as UTF-8"),
    "broken-json": ('{"a": 1,\n"b" 2}', 2, "invalid JSON"),
    "template": (HEAD + "a: {{ b }}\n", 3, "render the template"),
    "unknown-alias": (HEAD + "a: *s3cret\n", 3, "no anchor"),
    "alias-in-itself": (HEAD + "a: &a [*a]\n", 3, "no anchor"),
    "infinity": (HEAD + "a: .inf\n", 3, "infinite"),
    "no-kind": ("\napiVersion: v1\n", 2, "no kind"),
    "bare-list": ("- a\n", 1, "kind: List"),
    "deep-yaml": (HEAD + "a: " + "[" * 200_000, 3, "limit of 100 levels"),
    "deep-json": ('{"a":' * 200_000, 1, "limit of 100 levels"),
    "deep-aliases": (HEAD + f"a: &a {'[' * 60}{']' * 60}\nb: {'[' * 60}*a{']' * 60}\n", 4, "limit of 100 levels"),
    "many-aliases": (
        HEAD + "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12)),
        8,
        "limit of 200,000 values",
    ),
    "large": (b"#" * (16 * 2**20 + 1), None, "limit of 16 MiB"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_is_refused_quickly_with_its_cause_and_line(write, name):
    content, line, cause = BAD[name]
    file = write(content)
    started = time.process_time()
    with pytest.raises(ManifestError) as raised:
        read_manifests(file)
    assert time.process_time() - started < 1
    assert (raised.value.file, raised.value.line) == (str(file), line)
    assert cause in raised.value.message
    assert "s3cret" not in raised.value.message


@pytest.mark.parametrize(("name", "cause"), [("absent.yaml", "No such file"), ("", "has no .yaml")])
def test_nothing_to_read(tmp_path, name, cause):
    with pytest.raises(ManifestError, match=cause):
        read_manifests(tmp_path / name)
