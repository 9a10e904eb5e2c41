"""Install etcd and the Kubernetes programs from conda-forge, once per user."""

import asyncio
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
from filelock import FileLock

from .errors import SandboxError

PACKAGES = ("etcd", "kubernetes-server 1.34.*", "kubernetes-client 1.34.*")
PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kubectl")


def cache_folder() -> Path:
    return Path(os.environ.get("SMALT_SANDBOX_CACHE") or platformdirs.user_cache_path("smalt") / "sandbox")


def _prefix() -> Path:
    return cache_folder() / hashlib.sha256(repr(PACKAGES).encode()).hexdigest()[:12]


def are_installed() -> bool:
    return (_prefix() / ".complete").exists() and all((_prefix() / "bin" / name).exists() for name in PROGRAMS)


def ensure_programs() -> Path:
    """Return the folder that holds PROGRAMS, downloading them on first use."""
    prefix = _prefix()
    if are_installed():
        return prefix / "bin"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not are_installed():
                shutil.rmtree(prefix, ignore_errors=True)
                _install_in_child(prefix)
                (prefix / ".complete").touch()
    except OSError as error:
        raise SandboxError(
            f"Cannot write the sandbox's programs to {prefix.parent}: {error.strerror}. "
            "Set SMALT_SANDBOX_CACHE to another folder."
        ) from error
    return prefix / "bin"


def _install_in_child(prefix: Path) -> None:
    # rattler's native threads outlive the call and are unsafe across a fork, so they get a process of their own.
    result = subprocess.run([sys.executable, "-m", __name__, str(prefix)], capture_output=True, text=True)
    if not all((prefix / "bin" / name).exists() for name in PROGRAMS) or result.returncode:
        raise SandboxError(
            f"Cannot install {', '.join(PACKAGES)} from conda-forge for {platform.system()} on {platform.machine()}. "
            "The sandbox needs access to that channel once, and a platform that it has builds for. "
            f"Cause: {result.stderr.strip() or 'the packages lack a program'}"
        )


async def _install(prefix: Path) -> None:
    import rattler

    channel = os.environ.get("SMALT_SANDBOX_CHANNEL", "conda-forge")
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        records = await rattler.solve(
            [channel],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(downloads, "packages"), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(_install(Path(sys.argv[1])))
    except Exception as error:  # rattler's errors share no base class
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # Interpreter shutdown can crash while rattler's threads still run.
    os._exit(0)
