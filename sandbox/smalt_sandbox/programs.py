"""Install etcd, the Kubernetes programs and their like from conda-forge, once per user."""

import asyncio
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import FileLock

from .errors import SandboxError


class Bundle(NamedTuple):
    """Packages that are installed together, and the programs expected of them."""

    packages: tuple[str, ...]
    programs: tuple[str, ...]

    def is_in(self, prefix: Path) -> bool:
        return all((prefix / "bin" / name).exists() for name in self.programs)


KUBERNETES = Bundle(
    ("etcd", "kubernetes-server 1.34.*", "kubernetes-client 1.34.*"),
    ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl"),
)
HELM = Bundle(("kubernetes-helm 4.*",), ("helm",))
# conda-forge has no OpenBao. Vault has the same API for all that Smalt uses.
VAULT = Bundle(("vault 1.21.*",), ("vault",))


def cache_folder() -> Path:
    return Path(os.environ.get("SMALT_SANDBOX_CACHE") or platformdirs.user_cache_path("smalt") / "sandbox")


def _prefix(bundle: Bundle) -> Path:
    return cache_folder() / hashlib.sha256(repr(bundle.packages).encode()).hexdigest()[:12]


def are_installed(bundle: Bundle = KUBERNETES) -> bool:
    return (_prefix(bundle) / ".complete").exists() and bundle.is_in(_prefix(bundle))


def ensure_programs(bundle: Bundle = KUBERNETES) -> Path:
    """Return the folder that holds the programs, downloading them on first use."""
    prefix = _prefix(bundle)
    if are_installed(bundle):
        return prefix / "bin"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not are_installed(bundle):
                shutil.rmtree(prefix, ignore_errors=True)
                _install_in_child(bundle, prefix)
                (prefix / ".complete").touch()
    except OSError as error:
        raise SandboxError(
            f"Cannot write the sandbox's programs to {prefix.parent}: {error.strerror}. "
            "Set SMALT_SANDBOX_CACHE to another folder."
        ) from error
    return prefix / "bin"


def _install_in_child(bundle: Bundle, prefix: Path) -> None:
    # rattler's native threads outlive the call and are unsafe across a fork, so they get a process of their own.
    result = subprocess.run(
        [sys.executable, "-Wignore", "-m", __name__, str(prefix), *bundle.packages], capture_output=True, text=True
    )
    if not bundle.is_in(prefix) or result.returncode:
        raise SandboxError(
            f"Cannot install {', '.join(bundle.packages)} from conda-forge "
            f"for {platform.system()} on {platform.machine()}. "
            "The sandbox needs access to that channel once, and a platform that it has builds for. "
            f"Cause: {result.stderr.strip() or 'the packages lack a program'}"
        )


async def _install(prefix: Path, packages: list[str]) -> None:
    import rattler

    channel = os.environ.get("SMALT_SANDBOX_CHANNEL", "conda-forge")
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        records = await rattler.solve(
            [channel],
            packages,
            gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(downloads, "packages"), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    except Exception as error:  # rattler's errors share no base class
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # Interpreter shutdown can crash while rattler's threads still run.
    os._exit(0)
