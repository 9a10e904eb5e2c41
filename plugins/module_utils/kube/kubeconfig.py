"""Choosing a cluster and a user from kubeconfig files as kubectl does.

The client library would take the last file's current context, start a user's paths at the cluster's file, and quote
whole entries in its errors. So it is handed only the chosen context, with nothing left to look up.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from kubernetes.config.config_exception import ConfigException

from ..manifests import YAML_LOADER

Entry = dict[str, Any]
_PARTS = ("cluster", "context", "user")
# Each with the field that holds the same inline, and outranks it.
FILE_FIELDS = {
    "cluster": {"certificate-authority": "certificate-authority-data"},
    "user": {"tokenFile": "token", "client-certificate": "client-certificate-data", "client-key": "client-key-data"},
}
_IMPERSONATION = ("as", "as-uid", "as-groups", "as-user-extra")


@dataclass(frozen=True, repr=False)
class Context:
    name: str
    namespace: str
    cluster: Entry
    user: Entry

    def as_kubeconfig(self) -> Entry:
        parts = {"cluster": self.cluster, "user": self.user, "context": {"cluster": "chosen", "user": "chosen"}}
        return {"current-context": "chosen"} | {f"{part}s": [{"name": "chosen", part: parts[part]}] for part in _PARTS}


def named_files(paths: str) -> list[Path]:
    """From a list such as KUBECONFIG holds."""
    # Path.expanduser raises for an unknown user.
    return [Path(os.path.expanduser(path)).absolute() for path in paths.split(os.pathsep) if path]  # noqa: PTH111


def existing_files(paths: str) -> list[Path]:
    return [file for file in named_files(paths) if os.access(file, os.F_OK)]


def merged(files: list[Path]) -> Entry:
    """The first file to set something wins, so entries stay in the order of their files."""
    whole: Entry = {f"{part}s": [] for part in _PARTS}
    for file in files:
        config = yaml.load(file.read_bytes(), YAML_LOADER) or {}
        whole["current-context"] = whole.get("current-context") or config.get("current-context")
        for part in _PARTS:
            for entry in config.get(f"{part}s") or ():
                _anchor_paths(part, entry.get(part) or {}, file.parent)
                whole[f"{part}s"].append(entry)
    return whole


def chosen_context(config: Entry, name: str = "") -> Context:
    if not (name := name or config.get("current-context", "")):
        raise ConfigException("it has no current-context")
    if not (context := _settings(config, "context", name)):
        raise ConfigException(f"it has no context {name}")
    cluster, user = (_settings(config, part, context.get(part)) for part in ("cluster", "user"))
    if "server" not in cluster:
        raise ConfigException(f"its context {name} has no cluster with a server")
    for part, settings in (("cluster", cluster), ("user", user)):
        for field, inline in FILE_FIELDS[part].items():
            # The value is not quoted, as it may be the key itself under the wrong field.
            if field in settings and inline not in settings and not os.access(settings[field], os.R_OK):
                raise ConfigException(f"its {field} does not name a readable file")
    # The library ignores these, and Smalt would act with the rights that the user meant to put aside.
    if any(map(user.get, _IMPERSONATION)):
        raise ConfigException("its user asks for impersonation, which Smalt does not support")
    if provider := user.pop("auth-provider", None):
        user["token"] = _id_token(provider)
    return Context(name, context.get("namespace", ""), cluster, user)


def _settings(config: Entry, part: str, name: str | None) -> Entry:
    entry: Entry = next((entry for entry in config.get(f"{part}s") or () if entry["name"] == name), {part: None})
    if part not in entry:
        raise ConfigException(f"its {part} {name} lacks the key {part}")
    return {key: value for key, value in (entry[part] or {}).items() if value not in (None, "")}


def _anchor_paths(part: str, settings: Entry, folder: Path) -> None:
    for field in filter(settings.get, FILE_FIELDS.get(part, ())):
        settings[field] = str(folder / settings[field])
    if "/" in (settings.get("exec") or {}).get("command", ""):
        settings["exec"]["command"] = str(folder / settings["exec"]["command"])


def _id_token(provider: Entry) -> str:
    """Never renewed here: that may use up the refresh token, and Smalt would not save the next one."""
    if provider.get("name") != "oidc":
        raise ConfigException("its auth-provider is not oidc; use an exec plugin")
    if not (token := (provider.get("config") or {}).get("id-token")):
        raise ConfigException("its auth-provider has no id-token; run kubectl once to get one")
    return str(token)
