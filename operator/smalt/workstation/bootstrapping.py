"""Running the bootstrap playbook. Not through ansible-runner, which would write the login's variables to a file."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.engine.stock import ansible_playbook
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import memory_backed_directory
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from ansible_collections.smalt.openstack.plugins.module_utils.kube.pipes import is_pipe
from ansible_collections.smalt.openstack.plugins.module_utils.kube.shared_logins import inheritance
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.documents import (
    KUSTOMIZE,
    MAX_BYTES,
    STDIN,
    kustomized,
)
from ansible_collections.smalt.openstack.plugins.module_utils.manifests.errors import ManifestError

_PLAYBOOK = "smalt.openstack.bootstrap"
_OUTPUT_TAIL = 5


def run_bootstrap(
    files: Sequence[str], variables: Mapping[str, str | Sequence[str]], check: bool
) -> Iterator[dict[str, Any]]:
    """Yields each task's `planes`, `changes` and `notes` as it ends. Raises for the task that fails."""
    with tempfile.TemporaryDirectory(prefix="smalt-", dir=memory_backed_directory()) as folder:
        paths = [_rereadable(file, Path(folder, f"{index}.yaml")) for index, file in enumerate(files)]
        given = {name: _as_text(value) for name, value in {**variables, "smalt_file": paths}.items()}
        command, environment = ansible_playbook(Path(folder), _PLAYBOOK, "-e", json.dumps(given))
        environment |= {"ANSIBLE_HOME": folder, "ANSIBLE_STDOUT_CALLBACK": "smalt.openstack.results"}
        names = {path: "<stdin>" if file == STDIN else file for path, file in zip(paths, files, strict=True)}
        error = ""
        for outcome in _outcomes([*command, *(("--check",) if check else ())], environment):
            outcome["notes"] = [_renamed(note, names) for note in outcome["notes"]]
            error = error or _renamed(outcome["error"], names)
            yield outcome
        if error:
            raise StepError(error)


def _outcomes(command: Sequence[str], environment: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    others, explained = [], False
    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        command, encoding="utf-8", errors="replace", **streams, **inheritance(environment)
    ) as process:
        try:
            for line in process.stdout or ():
                if line.startswith('{"planes": '):
                    yield (outcome := json.loads(line))
                    explained |= bool(outcome["error"])
                else:
                    others.append(line.strip())
        except BaseException:
            process.terminate()
            raise
    if process.returncode and not explained:
        raise StepError(f"the playbook ended with status {process.returncode}: {' '.join(others[-_OUTPUT_TAIL:])}")


def _rereadable(file: str, copy: Path) -> str:
    """Several tasks read the files, and a pipe can be read only once, by this process."""
    if file == STDIN:
        copy.write_bytes(sys.stdin.buffer.read(MAX_BYTES + 1))
    elif file.startswith(KUSTOMIZE):
        try:
            copy.write_bytes(kustomized(file))
        except ManifestError as error:
            raise StepError(str(error)) from None
    elif is_pipe(file):
        with Path(file).open("rb") as stream:
            copy.write_bytes(stream.read(MAX_BYTES + 1))
    else:
        return file
    return str(copy)


def _as_text(value: str | Sequence[str]) -> object:
    return {"__ansible_unsafe": value} if isinstance(value, str) else [_as_text(item) for item in value]


def _renamed(text: str, names: Mapping[str, str]) -> str:
    for path, name in names.items():
        text = text.replace(path, name)
    return text
