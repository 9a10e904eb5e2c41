"""Checking the objects that a spec refers to: that each exists, is ready, and has what is asked of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import BOOTSTRAP, example_for
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.blemishes import (
    in_files,
    title_of_need,
    values_after,
)
from ansible_collections.smalt.openstack.plugins.module_utils.converge.health import health_of
from ansible_collections.smalt.openstack.plugins.module_utils.converge.inputs import Wanted
from ansible_collections.smalt.openstack.plugins.module_utils.converge.needs import (
    CLUSTER_ISSUER,
    DELIVERED,
    GATEWAY,
    REQUIRED,
    SECRET,
    Need,
)
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.forms import PEM, Key, blemish, lack
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import published_secret
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.conditions import READY, find_condition
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import NotServed, StepError
from smalt.workstation.checks import NOT_CHECKED, Check, unchecked

_STORE_AGAIN = "if that is not meant, store the value again without it: echo adds a line break, and printf %s does not"


def check_objects(
    client: Client | None, needs: Sequence[Need], files: Sequence[Wanted], severity: str
) -> Iterator[Check]:
    """Each object once, however many fields name it. Without a client, its cluster is out of reach."""
    by_title: dict[str, list[Need]] = defaultdict(list)
    for need in needs:
        by_title[title_of_need(need)].append(need)
    for title, same in by_title.items():
        is_delivered = any(need.level == DELIVERED for need in same)
        state = severity if any(need.level == REQUIRED for need in same) else "warning"
        if client is None:
            found = [] if is_delivered else [unchecked("object", title)]
        else:
            found = _object(client, same, files, state, is_delivered)
        yield from dict.fromkeys(found)


def _object(client: Client, needs: list[Need], files: Sequence[Wanted], state: str, is_delivered: bool) -> list[Check]:
    need, title = needs[0], title_of_need(needs[0])
    supplied = in_files(files, need)
    try:
        live = _read(client, need)
    except StepError as error:
        if not supplied:
            return [] if is_delivered else [unchecked("object", title, str(error))]
        live = None
    keys = list(dict.fromkeys(key for one in needs for key in one.keys))
    values = values_after(live, supplied) if need.kind == SECRET else {}
    problems = [
        Check("warning", "object", title, found, "" if key.form == PEM else _STORE_AGAIN)
        for key in keys
        if (found := blemish(values, key))
    ]
    if is_delivered:
        return problems
    lacking = [found for key in keys if (found := lack(values, key))]
    if lacking and (supplier := _supplier(files, need)):
        return [
            *problems,
            Check("warning", "object", title, f"its keys are {NOT_CHECKED}: {supplier} is yet to deliver"),
        ]
    if (found_object := supplied or live) is None:
        return [Check(state, "object", title, "does not exist", _to_create(need, keys))]
    has = f"it has {', '.join(sorted(values)) or 'no keys'}; store the value, or correct the key in the manifest"
    problems += (Check(state, "object", title, found, has) for found in lacking)
    if need.kind == GATEWAY:
        problems += (
            Check(state, "object", title, *fault) for one in needs if (fault := _no_listener(found_object, one))
        )
    elif live and not supplied and (unready := _unready(live, need)):
        problems.append(Check(state, "object", title, *unready))
    return problems or [Check("ok", "object", title, "in the files" if supplied else "")]


def _read(client: Client, need: Need) -> Manifest | None:
    # Pods only dial a Memcached's Service, so one of the site's own does as well.
    for kind in (need.kind, resource("Service")) if need.kind.kind == "Memcached" else (need.kind,):
        try:
            if found := client.get(kind, need.name, need.namespace):
                return found
        except NotServed:
            continue
    return None


def _supplier(files: Sequence[Wanted], need: Need) -> str:
    """The object in the files whose controller will write this Secret."""
    beside = (one for one in files if one.ref.namespace == need.namespace and not need.cluster)
    # Sealed Secrets names it after the sealed one.
    named = (
        one.ref
        for one in beside
        if need.name == (one.ref.name if one.ref.kind == "SealedSecret" else published_secret(one.manifest))
    )
    return str(next(named, ""))


def _unready(live: Manifest, need: Need) -> tuple[str, str] | None:
    is_store = need.kind.kind.endswith("SecretStore")
    is_gate = is_store or need.kind == CLUSTER_ISSUER
    if not (is_gate or find_condition(live, READY)) or (health := health_of(live)).is_fine:
        return None
    return f"is not ready: {health.text}", f"with OpenBao up and unsealed, run {BOOTSTRAP}" if is_store else ""


def _no_listener(gateway: Manifest, need: Need) -> tuple[str, str] | None:
    namespace, section = need.route
    listeners = [one for one in gateway.get("spec", {}).get("listeners") or () if section in ("", one.get("name"))]
    if section and not listeners:
        return f'has no listener "{section}"', "correct parentRef.sectionName in the manifest"
    admitted = {one.get("allowedRoutes", {}).get("namespaces", {}).get("from", "Same") for one in listeners}
    if admitted == {"Same"} and namespace != need.namespace:
        return f"admits no route from the namespace {namespace}", "widen allowedRoutes.namespaces of its listener"
    return None


def _to_create(need: Need, keys: Sequence[Key]) -> str:
    if example := example_for(need.kind.kind, need.name):
        return f"run {example}" + (" against that cluster" if need.cluster else "")
    if need.kind == SECRET:
        sources = " ".join(f"--from-file={name}=FILE" for name in dict.fromkeys(key.name for key in keys))
        return f"run `kubectl -n {need.namespace} create secret generic {need.name} {sources}`"
    like = ", as in examples/ovn-central.yaml" if need.kind.kind == "OVNCentral" else ""
    return f"create it{like}, or correct its name in the manifest"
