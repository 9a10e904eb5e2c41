"""What a namespace has come to, in a form that is equal for two runs that differ only in generated values."""

import difflib
import json
import re
from collections import Counter

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import wait_for
from smalt_sandbox.api import secret_data
from smalt_sandbox.stand_ins.korc import ADOPTED_BY
from tests.support.neutrons import entries_digest, keyed, sha256

# Events are sent at most once, and the rest follows from the workloads.
_LEFT_OUT = ("Event", "Lease", "Pod", "ReplicaSet", "EndpointSlice")
_KINDS = [
    known for known in RESOURCES if (known.namespaced and known.kind not in _LEFT_OUT) or "RoleBinding" in known.kind
]
_RANDOM_VALUE = re.compile(r"[\w+/=-]{20,}|-----BEGIN .*", re.DOTALL)
_MASKS = {
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}": "<uid>",
    r"[0-9a-f]{64}/[\w-]+": "<digest and version>",
    r"[0-9a-f]{16,}": "<hex>",
    r"(?<=-)[0-9a-f]{8}(?![0-9a-z])": "<hash>",
    r"\d{4}-\d\d-\d\dT[\d:.]+Z": "<time>",
    r"\b10\.\d+\.\d+\.\d+\b": "<address>",
}


def masked(text):
    """Without what is random or derived from the namespace's name, which ends in a hash too."""
    for pattern, mask in _MASKS.items():
        text = re.sub(pattern, mask, text)
    return text


def end_state(sandbox, namespace):
    """By title: each object, and what OpenBao, Keystone and MariaDB hold. Waits for the garbage collector first."""
    objects = {}

    def is_still():
        objects.clear()
        objects.update(_objects(sandbox.api, namespace))
        return not _leaving(objects)

    wait_for(is_still, "deletions to finish", 60, seen=lambda: _leaving(objects))
    stand_ins = sandbox.stand_ins
    rows = _keystone_rows(stand_ins, namespace)
    state = {title: _essence(found) for title, found in objects.items()}
    state |= {f"OpenBao/{path}": stand_ins.vault.read(path) for path in stand_ins.vault.paths(namespace)}
    state["schemas"] = sorted(name for place, name in [*stand_ins.schemas.present] if place == namespace)
    state["Keystone rows"] = [{"kind": kind, "description": "", **row} for kind, row in rows]

    names = _names_for_generated(objects, rows, state)
    generated = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    titles = [title for title in state if not title.startswith("ConfigMap/")]
    state = json.loads(masked(generated.sub(lambda match: names[match[0]], json.dumps(state))))
    assert len(titles) == sum(not title.startswith("ConfigMap/") for title in state), f"two look alike: {titles}"
    state["Keystone rows"].sort(key=lambda row: json.dumps(row, sort_keys=True))
    return state


def keystone_changes(keystone):
    """How many rows of each kind were ever created and deleted."""
    return dict(Counter(f"{verb} {kind}" for verb, kind, _ in [*keystone.log] if verb != "update"))


def assert_same(found, expected, what):
    lines = []
    for title in sorted({*found, *expected}):
        if (title in found) != (title in expected):
            lines.append(f"{title} is {'left over' if title in found else 'missing'}")
        elif found[title] != expected[title]:
            sides = (yaml.safe_dump(state[title]).splitlines() for state in (expected, found))
            lines += difflib.unified_diff(*sides, f"expected {title}", f"found {title}", lineterm="", n=2)
    assert not lines, "\n".join([f"{what} ends in another state:", *lines])


def _objects(api, namespace):
    for known in _KINDS:
        query = {} if known.namespaced else {"labelSelector": f"c5c3.io/controlplane-namespace={namespace}"}
        for item in api.request("GET", known.path(namespace), query=query)["items"]:
            title = f"{known.kind}{'.k-orc' * ('k-orc' in known.group)}/{item['metadata']['name']}"
            yield title, {**item, "kind": known.kind}


def _leaving(objects):
    uids = {found["metadata"]["uid"] for found in objects.values()}
    return [
        title
        for title, found in objects.items()
        if "deletionTimestamp" in found["metadata"]
        or any(owner["uid"] not in uids for owner in found["metadata"].get("ownerReferences", ()))
    ]


def _keystone_rows(stand_ins, namespace):
    try:
        keystone = stand_ins.keystones[namespace]
    except KeyError:
        return []
    return [(kind, row) for kind in ADOPTED_BY for row in keystone.find(kind)]


def _essence(found):
    """A neighbour's status is not Smalt's doing."""
    kept = ("labels", "annotations", "finalizers", "ownerReferences")
    essence = {key: value for key, value in found.items() if key != "status" or found["kind"] in PLAYBOOKS}
    essence["metadata"] = {key: found["metadata"][key] for key in kept if key in found["metadata"]}
    # K-ORC's controllers add theirs in any order.
    essence["metadata"].get("finalizers", []).sort()
    if "spec" in found:
        # Where a CRD has no schema, an apply that empties a map leaves null in its place.
        essence["spec"] = {key: {} if value is None else value for key, value in found["spec"].items()}
    if found["kind"] == "Secret":
        essence["data"] = secret_data(found)
    if status := essence.get("status"):
        conditions = {each["type"]: each for each in status.get("conditions", ())}
        for each in (status, *conditions.values()):
            each["observedGeneration"] = each.get("observedGeneration") == found["metadata"]["generation"]
        status["conditions"] = conditions
    return essence


def _names_for_generated(objects, rows, state):
    """Each is named after a place that holds it, so a stale copy, digest or reference still differs."""
    names = {found["metadata"]["uid"]: f"<uid of {title}>" for title, found in objects.items()}
    names |= {row["id"]: f"<id of {kind} {row.get('name', '')}>" for kind, row in rows if len(row["id"]) == 32}
    keys = [state[title]["data"]["key"] for title in state if title.endswith("-digest-key")]
    for title in sorted(state, key=masked):
        kind, _, name = title.partition("/")
        values = state[title]["data"] if kind == "Secret" else state[title] if kind == "OpenBao" else {}
        names.setdefault(entries_digest(values), f"<digest of {title}>")
        for key, value in sorted(values.items()):
            for digest in (sha256(value), *(keyed(one, value) for one in keys)):
                names.setdefault(digest, f"<digest of {key} of {title}>")
            if value.startswith("-----BEGIN") and key == "ca.crt":
                names[json.dumps(value)[1:-1]] = "<authority>"
            elif _RANDOM_VALUE.fullmatch(value) and not re.fullmatch("[a-z-]+", value):
                names.setdefault(json.dumps(value)[1:-1], f"<{key} of {title}>")
        if kind == "ConfigMap" and state[title].get("immutable"):
            names[name] = f"config #{sha256(masked(json.dumps(state[title]['data'])))[:6]}"
    # That of a superseded credential is kept nowhere.
    return {row["secret"]: "<a secret that only Keystone has>" for _, row in rows if row.get("secret")} | names
