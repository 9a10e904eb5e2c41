"""Policies, and the Kubernetes auth roles that hand them to service accounts."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..api.resources import Manifest
from .changes import Change, plain_write
from .mounts import accessors
from .server import Server


def policy_changes(server: Server, policies: Sequence[Manifest], grants: Sequence[Manifest]) -> Iterator[Change]:
    known = accessors(server)
    for policy in policies:
        # A preview can come before the mount, and so before its accessor.
        accessor = known.get(policy["auth_mount"], "<accessor>")
        caller = "{{identity.entity.aliases." + accessor + ".metadata.service_account_namespace}}"
        words = {"mount": policy["mount"], "login": policy["login"], "namespace": policy["namespace"] or caller}
        allowed = policy["grants"] or grants
        rules = {_filled(path, words): sorted(grant["capabilities"]) for grant in allowed for path in grant["paths"]}
        path = f"sys/policies/acl/{policy['name']}"
        text = json.dumps({"path": {name: {"capabilities": granted} for name, granted in rules.items()}}, indent=2)
        stored = server.read(path)
        before = None if stored is None else {"rules": _rules(stored["policy"])}
        write = partial(server.write, path, {"policy": text})
        yield Change(f"policy {policy['name']}", before, {"rules": rules}, write, {path: ["update"]})


def role_changes(server: Server, roles: Sequence[Manifest], seconds: int, max_seconds: int) -> Iterator[Change]:
    for role in roles:
        path = f"auth/{role['auth_mount']}/role/{role['name']}"
        stored = server.read(path)
        held = sorted((stored or {}).get("token_policies") or ())
        # Several files can each add a policy to one role.
        others = [name for name in held if role["shares"] and name.startswith(role["shares"])]
        bound = sorted((stored or {}).get("bound_service_account_namespaces") or ())
        # And a namespace. A pattern is no file's, and would admit more.
        admitted = [name for name in bound if role["shares_namespaces"] and "*" not in name]
        wanted = {
            "bound_service_account_names": [role["account"]],
            "bound_service_account_namespaces": sorted({*role["account_namespaces"], *admitted}),
            "token_policies": sorted({*role["policies"], *others}),
            "token_ttl": seconds,
            "token_max_ttl": max_seconds,
            # Each of these would end a token, and with it its leases, early.
            "token_explicit_max_ttl": 0,
            "token_num_uses": 0,
            "token_period": 0,
            # External Secrets looks its token up and revokes it, which the default policy allows.
            "token_no_default_policy": False,
        }
        in_order = {"token_policies": held, "bound_service_account_namespaces": bound}
        change = plain_write(server, f"role {path}", path, wanted, stored and {**stored, **in_order})
        only_gains = {
            "token_policies": bool(role["shares"]) and held == others,
            "bound_service_account_namespaces": role["shares_namespaces"] and bound == admitted,
        }
        yield replace(change, adds=all(map(only_gains.get, change.differing_fields)))


def _filled(path: str, words: Mapping[str, str]) -> str:
    """Roles write `<namespace>`, because OpenBao's own notation for the caller's would be read as Jinja."""
    return re.sub("<(mount|login|namespace)>", lambda found: words[found[1]], path)


def _rules(text: str) -> object:
    """A policy that was not written here, in HCL say, is shown as it is and counts as different."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        paths = json.loads(text)["path"]
        if all(list(rule) == ["capabilities"] for rule in paths.values()):
            return {path: sorted(rule["capabilities"]) for path, rule in paths.items()}
    return text.splitlines()
