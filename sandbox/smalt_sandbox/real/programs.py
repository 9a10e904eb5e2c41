"""Find the real programs, and install those that a registry serves, once per user."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from ..errors import SandboxError
from ..examples import EXAMPLES
from ..programs import cache_folder

_KORC = "K-ORC (k-orc/openstack-resource-controller) at commit 482412c0; 2.6.0 and older lack Region and RoleAssignment"
_ESO = "External Secrets 2.9.0"
_SUPPLIED = {
    "orc": f"the manager of {_KORC}",
    "external-secrets": f"the controller of {_ESO}",
    "bao": "OpenBao 2.6.2",
    "crds/openstack.k-orc.cloud_*.yaml": f"the CRDs of {_KORC}",
    "crds/external-secrets.io_*.yaml": f"the CRDs of {_ESO}",
    "crds/generators.external-secrets.io_*.yaml": f"the generators' CRDs of {_ESO}",
}
_PINS = EXAMPLES.parent / "e2e" / "images"
# conda-forge has no MariaDB server. The libraries are those that a minimal Debian 12 lacks.
_DEBIAN_PACKAGES = ("mariadb-server-core", "libaio1", "libnuma1", "liburing2")


@dataclass(frozen=True)
class Programs:
    supplied: Path
    keystone_python: Path
    mariadb: Path

    @property
    def mariadbd(self) -> Path:
        return self.mariadb / "usr/sbin/mariadbd"

    @property
    def mariadb_environment(self) -> dict[str, str]:
        return {"LD_LIBRARY_PATH": os.pathsep.join(map(str, self.mariadb.glob("**/*-linux-gnu")))}

    def versions(self) -> dict[str, str]:
        asked = "from importlib.metadata import version; print(version('keystone'))"
        server = _run("Cannot run MariaDB", self.mariadbd, "--no-defaults", "--version", env=self.mariadb_environment)
        return {
            "K-ORC": _identify(self.supplied / "orc"),
            "External Secrets": _identify(self.supplied / "external-secrets"),
            "OpenBao": _run("Cannot run OpenBao", self.supplied / "bao", "version", env={}),
            "Keystone": _run("Cannot run Keystone", self.keystone_python, "-c", asked),
            "MariaDB": server.partition(" Ver ")[2].split()[0],
        }


@cache
def ensure_real_programs() -> Programs:
    supplied = supplied_folder()
    pins = [(_PINS / name).read_text() for name in ("keystone.txt", "server.txt")]
    keystone = _cached("keystone", [sys.version, *pins], _install_keystone)
    return Programs(supplied, keystone / "bin/python", _cached("mariadb", _DEBIAN_PACKAGES, _unpack_mariadb))


def supplied_folder() -> Path:
    named = os.environ.get("SMALT_REAL", "")
    folder = Path(named).resolve()

    def is_there(pattern: str) -> bool:
        return any(path.is_file() and (path.suffix or os.access(path, os.X_OK)) for path in folder.glob(pattern))

    if missing := [f"  {name}: {what}" for name, what in _SUPPLIED.items() if not (named and is_there(name))]:
        problem = f"SMALT_REAL names {folder}. Put there:" if named else "Set SMALT_REAL to a folder that holds:"
        raise SandboxError("\n".join([problem, *missing]))
    return folder


def _identify(program: Path) -> str:
    """Neither has a flag for its version. Go records one when it builds in a checkout."""
    content = program.read_bytes()
    module = re.search(rb"\nmod\t\S+\t(v\S+)", content)
    commit = re.search(rb"\nbuild\tvcs\.revision=(\w{8})", content)
    recorded = [found[1].decode() for found in (module, commit) if found] or ["no version recorded"]
    return ", ".join([*recorded, f"sha256 {hashlib.sha256(content).hexdigest()[:12]}"])


def _cached(name: str, key: object, install: Callable[[Path], None]) -> Path:
    prefix = cache_folder() / f"{name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:12]}"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not (prefix / ".complete").exists():
                shutil.rmtree(prefix, ignore_errors=True)
                prefix.mkdir()
                install(prefix)
                (prefix / ".complete").touch()
    except OSError as error:
        raise SandboxError(f"Cannot write {prefix}: {error}. Set SMALT_SANDBOX_CACHE to another folder.") from error
    return prefix


def _install_keystone(prefix: Path) -> None:
    problem = "Cannot install Keystone from PyPI"
    _run(problem, sys.executable, "-m", "venv", prefix)
    pins = (f"--requirement={_PINS / 'keystone.txt'}", f"--constraint={_PINS / 'server.txt'}")
    _run(problem, prefix / "bin/python", "-m", "pip", "install", "--quiet", "--no-deps", *pins, "pymysql")


def _unpack_mariadb(prefix: Path) -> None:
    problem = "Cannot download MariaDB 10.11, which needs Debian 12 with package lists from `apt-get update`"
    _run(problem, "apt-get", "download", *_DEBIAN_PACKAGES, cwd=prefix)
    for package in prefix.glob("*.deb"):
        _run(f"Cannot unpack {package.name}", "dpkg-deb", "--extract", package, prefix)
        package.unlink()


def _run(problem: str, *command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise SandboxError(f"{problem}. Cause: {error}") from error
    if result.returncode:
        raise SandboxError(f"{problem}. Cause: {result.stderr.strip()[-1000:]}")
    return result.stdout.strip()
