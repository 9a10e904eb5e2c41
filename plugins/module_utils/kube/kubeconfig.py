"""Choosing a cluster and a user from kubeconfig files as kubectl does.

The client library would take the last file's current context, start a user's paths at the cluster's file, and quote
whole entries in its errors. So it is handed only the chosen context, with nothing left to look up.
"""

import base64
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml
from kubernetes.config.config_exception import ConfigException

from ..manifests import YAML_LOADER
from .exec_plugin import Plugin

Entry = dict[str, Any]
_PARTS = ("cluster", "context", "user")
# Each with the field that holds the same inline.
FILE_FIELDS = {
    "cluster": {"certificate-authority": "certificate-authority-data"},
    "user": {"tokenFile": "token", "client-certificate": "client-certificate-data", "client-key": "client-key-data"},
}
IMPERSONATION = ("as", "as-uid", "as-groups", "as-user-extra")
_PLUGINS_CLUSTER_FIELDS = (
    *("server", "tls-server-name", "insecure-skip-tls-verify"),
    *("certificate-authority-data", "proxy-url", "disable-compression"),
)
_PLUGINS_EXTENSION = "client.authentication.k8s.io/exec"


class _Loader(YAML_LOADER):  # type: ignore[misc,valid-type]
    """To Go, what looks like a date is text."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_yaml_str)


@dataclass(frozen=True, repr=False)
class Context:
    name: str
    namespace: str
    cluster: Entry
    user: Entry

    def as_kubeconfig(self) -> Entry:
        """Without what would make the library run a program."""
        user = {key: value for key, value in self.user.items() if key not in ("exec", "auth-provider")}
        parts = {"cluster": self.cluster, "user": user, "context": {"cluster": "chosen", "user": "chosen"}}
        return {"current-context": "chosen"} | {f"{part}s": [{"name": "chosen", part: parts[part]}] for part in _PARTS}

    def has_own_login(self) -> bool:
        """With one, kubectl does not start the credential plugin."""
        return bool(self.user.keys() & {"token", "username", "client-certificate", "client-certificate-data"})

    def impersonation(self) -> tuple[tuple[str, str], ...]:
        """Headers, of which some come several times."""
        user = self.user
        if "as" not in user and any(map(user.get, IMPERSONATION)):
            raise ConfigException("its user has as-uid, as-groups or as-user-extra, but no as")
        lists = {"Group": user.get("as-groups", [])}
        lists |= {f"Extra-{quote(key, safe='')}": values for key, values in user.get("as-user-extra", {}).items()}
        lists |= {name: [user[key]] for name, key in (("User", "as"), ("Uid", "as-uid")) if key in user}
        headers = tuple((f"Impersonate-{name}", value) for name, values in lists.items() for value in _texts(values))
        if not all(value.isprintable() for _, value in headers):
            raise ConfigException("its impersonation contains a character that a header cannot carry")
        return headers

    def plugin(self) -> Plugin:
        settings = self.user["exec"]
        for field in ("command", "apiVersion"):
            if not settings.get(field):
                raise ConfigException(f"its credential plugin has no {field}")
        mode = settings.get("interactiveMode") or "IfAvailable"
        if mode not in ("Never", "IfAvailable", "Always"):
            raise ConfigException("its interactiveMode is not Never, IfAvailable or Always")
        variables = (_texts([each["name"], each.get("value") or ""]) for each in settings.get("env") or ())
        return Plugin(
            command=[*_texts([settings["command"]]), *_texts(settings.get("args") or [])],
            environment=dict(variables),
            api_version=str(settings["apiVersion"]),
            interactive_mode=mode,
            install_hint=str(settings.get("installHint") or ""),
            cluster=self._cluster_for_plugin() if settings.get("provideClusterInfo") else None,
        )

    def _cluster_for_plugin(self) -> Entry:
        cluster = self.cluster
        told = {field: cluster[field] for field in _PLUGINS_CLUSTER_FIELDS if cluster.get(field)}
        if file := cluster.get("certificate-authority"):
            told.setdefault("certificate-authority-data", base64.b64encode(Path(file).read_bytes()).decode())
        extensions = {each.get("name"): each.get("extension") for each in cluster.get("extensions") or ()}
        return told | {"config": extensions.get(_PLUGINS_EXTENSION)}


def _texts(values: object) -> list[str]:
    if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
        raise TypeError("not a list of strings")
    return values


def named_files(paths: str) -> list[Path]:
    """From a list such as KUBECONFIG holds, or from one file's name, which may have a colon."""
    names = [paths] if os.access(paths, os.F_OK) else paths.split(os.pathsep)
    # Path.expanduser raises for an unknown user.
    return [Path(os.path.expanduser(path)).absolute() for path in names if path]  # noqa: PTH111


def existing_files(paths: str) -> list[Path]:
    return [file for file in named_files(paths) if os.access(file, os.F_OK)]


def merged(files: list[Path]) -> Entry:
    """The first file to set something wins, so entries stay in the order of their files."""
    whole: Entry = {f"{part}s": [] for part in _PARTS}
    for file in files:
        config = next(yaml.load_all(file.read_bytes(), _Loader), None) or {}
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
    return Context(name, context.get("namespace", ""), cluster, user)


def _settings(config: Entry, part: str, name: str | None) -> Entry:
    entry: Entry = next((entry for entry in config.get(f"{part}s") or () if entry.get("name") == name), {})
    if part not in entry and entry.keys() - {"name"}:
        raise ConfigException(f"its {part} {name} lacks the key {part}")
    return {key: value for key, value in (entry.get(part) or {}).items() if value not in (None, "")}


def _anchor_paths(part: str, settings: Entry, folder: Path) -> None:
    for field in filter(settings.get, FILE_FIELDS.get(part, ())):
        settings[field] = str(folder / settings[field])
    if "/" in (settings.get("exec") or {}).get("command", ""):
        settings["exec"]["command"] = str(folder / settings["exec"]["command"])
