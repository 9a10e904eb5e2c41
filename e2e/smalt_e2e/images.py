"""Builds the images without a registry or a daemon, and keeps each as an archive until its inputs change."""

import hashlib
import shutil
import ssl
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .host import CACHE, ROOT, run, say

_RECIPES = ROOT / "e2e/images"
_BASE = "localhost/base:e2e"
# The mounts of a build stay off the host.
_APART = ("unshare", "--mount")
_BASE_PACKAGES = "python3,python3-venv,ca-certificates"
_OPERATOR_SOURCES = ("pyproject.toml", "constraints.txt", "meta", "operator", "playbooks", "plugins", "roles")

OPERATOR = "localhost/smalt:e2e"
PAUSE = "localhost/pause:e2e"
BACKING = "localhost/backing:e2e"
KEYSTONE = "localhost/keystone:e2e"
NEUTRON = "localhost/neutron"
RELEASES = ("2026.1", "2026.2")


def ensure_images() -> dict[str, Path]:
    """The archive of each image, in the order in which a node needs them."""
    CACHE.mkdir(parents=True, exist_ok=True)
    # The option catalogs are made from the same pins, so they describe the Neutron that runs here.
    neutrons = {f"{NEUTRON}:{release}": ROOT / f"scripts/catalogs/{release}.txt" for release in RELEASES}
    return {
        PAUSE: _archive(PAUSE, _RECIPES / "pause.Containerfile", _RECIPES, []),
        KEYSTONE: _service(KEYSTONE, _RECIPES / "keystone.txt"),
        BACKING: _archive(BACKING, _RECIPES / "backing.Containerfile", _RECIPES, []),
        OPERATOR: _archive(OPERATOR, ROOT / "Containerfile", ROOT, [ROOT / source for source in _OPERATOR_SOURCES]),
        **{image: _service(image, pins) for image, pins in neutrons.items()},
    }


def _service(image: str, pins: Path) -> Path:
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        context = Path(folder)
        shutil.copy(pins, context / "service.txt")
        shutil.copy(_RECIPES / "server.txt", context)
        return _archive(image, _RECIPES / "openstack.Containerfile", context, [context])


def _archive(image: str, recipe: Path, context: Path, inputs: list[Path]) -> Path:
    stem = image.removeprefix("localhost/").replace(":", "-")
    archive = CACHE / f"{stem}-{_fingerprint([recipe, *inputs])}.tar"
    if archive.exists():
        return archive
    _ensure_base()
    say(f"Building {image}")
    _build(image, recipe, context)
    for outdated in CACHE.glob(f"{stem}-*"):
        outdated.unlink()
    unfinished = archive.with_suffix(".part")
    _buildah("push", image, f"docker-archive:{unfinished}:{image}")
    return unfinished.rename(archive)


def _fingerprint(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256(_BASE_PACKAGES.encode())
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(bytes(file.relative_to(path)) + b"\0" + file.read_bytes())
    return digest.hexdigest()[:12]


def _ensure_base() -> None:
    if _BASE in _buildah("images", "--format", "{{.Name}}:{{.Tag}}").split():
        return
    say("Building the base image from Debian 12")
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        context = Path(folder)
        options = ("--mode=root", "--variant=apt", f"--include={_BASE_PACKAGES}")
        forget_host = '--customize-hook=rm -f "$1/etc/resolv.conf" "$1/etc/hostname"'
        run(*_APART, "mmdebstrap", *options, forget_host, "bookworm", context / "rootfs.tar")
        (context / "Containerfile").write_text("FROM scratch\nADD rootfs.tar /\nENV PATH=/usr/sbin:/usr/bin\n")
        _build(_BASE, context / "Containerfile", context)


def _build(image: str, recipe: Path, context: Path) -> None:
    # A build trusts what the host trusts, as it must behind a proxy. The mount is in no layer.
    trusted = ssl.get_default_verify_paths().cafile
    mounts = [f"--volume={trusted}:/etc/ssl/certs/ca-certificates.crt:ro"] if trusted else []
    options = ("--layers", "--pull-never", "--isolation=chroot", f"--build-arg=BASE_IMAGE={_BASE}", *mounts)
    _buildah("bud", *options, f"--file={recipe}", f"--tag={image}", context)


def _buildah(*arguments: object) -> str:
    """With its store, its locks and its mounts kept off the host."""
    settings = CACHE / "containers.conf"
    settings.write_text(f'[network]\nnetwork_config_dir = "{CACHE}/networks"\n')
    store = (f"--root={CACHE}/store", f"--runroot={CACHE}/store-run", "--storage-driver=overlay")
    return run(*_APART, "env", f"CONTAINERS_CONF={settings}", "buildah", *store, *arguments)
