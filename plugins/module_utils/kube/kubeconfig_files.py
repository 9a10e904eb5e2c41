"""Merging kubeconfig files as kubectl does: the first file to set something wins.

The client library's own merger takes the last file's current context, and quotes whole entries in its errors.
"""

import os
from pathlib import Path
from typing import Any

import yaml
from kubernetes.config.kube_config import ConfigNode

from ..manifests import YAML_LOADER

_SECTIONS = ("clusters", "contexts", "users")


def named_files(paths: str) -> list[Path]:
    """From a list such as KUBECONFIG holds."""
    # Path.expanduser raises for an unknown user.
    return [Path(os.path.expanduser(path)).absolute() for path in paths.split(os.pathsep) if path]  # noqa: PTH111


def existing_files(paths: str) -> list[Path]:
    return [file for file in named_files(paths) if file.exists()]


def merged(files: list[Path]) -> dict[str, Any]:
    current = None
    sections: dict[str, dict[str, ConfigNode]] = {section: {} for section in _SECTIONS}
    for file in files:
        config = yaml.load(file.read_bytes(), YAML_LOADER) or {}
        current = current or config.get("current-context")
        for section, entries in sections.items():
            for entry in config.get(section) or ():
                # A relative path in an entry starts at its own file.
                entries.setdefault(entry["name"], ConfigNode(f"{section}[name={entry['name']}]", entry, str(file)))
    return {"current-context": current, **{section: list(entries.values()) for section, entries in sections.items()}}
