"""Reading a site's folder, and refusing whatever in it would silently do nothing."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ...api.services import SERVICES
from ...api.suggestions import did_you_mean
from ...kube.digests import digest_entries
from ...kube.errors import StepError
from ...manifests import ManifestError
from ...manifests.decoding import decode
from ...manifests.documents import read_bytes
from ..steps import PLAYBOOKS, playbook_of, point_of, steps_of
from .patch_files import read_patches
from .patches import Patch

ENVIRONMENT_VARIABLE = "SMALT_SITE"
_YAML = (".yml", ".yaml")
_LITTER = ("~", ".bak", ".orig")
# Litter, except among what hooks import.
_NOTES = ".md"
_IMPORTED = ("tasks", "files", "templates")
_PARTS = ("hooks", "patches", *_IMPORTED)
# As for the ConfigMap that carries a site to the operator.
_LARGEST_FILE = 2**20
_MOMENTS = {
    "Neutron": ("migration",),
    "ControlPlane": ("upgrade", *(f"upgrade_{service}" for service in SERVICES)),
}


@dataclass(frozen=True)
class Site:
    folder: str = ""
    # Empty where the site adds nothing.
    digest: str = ""
    # The file of each hook, by `<playbook>/<before or after>_<point>`.
    hooks: Mapping[str, str] = field(default_factory=dict)
    patches: tuple[Patch, ...] = ()
    # What each file holds, by its path in the folder.
    files: Mapping[str, bytes] = field(default_factory=dict)

    def hook(self, kind: str, name: str) -> str:
        return self.hooks.get(f"{playbook_of(kind)}/{name}", "")

    def has_hooks_at(self, kind: str, point: str) -> bool:
        return bool(self.hooks and (self.hook(kind, f"before_{point}") or self.hook(kind, f"after_{point}")))


def moments_of(kind: str) -> tuple[str, ...]:
    return (*_MOMENTS.get(kind, ()), "ready", "deletion")


def points_of(kind: str) -> tuple[str, ...]:
    return (*(step.point for step in steps_of(kind) if step.point), *moments_of(kind))


def hook_name(kind: str, step: str, hook: str) -> str:
    """`before` and `after` stand for the step's own hooks."""
    return hook if "_" in hook else f"{hook}_{point_of(kind, step)}"


def chosen_folder(given: str | None) -> str:
    folder = given or os.environ.get(ENVIRONMENT_VARIABLE, "")
    return folder and str(Path(folder).expanduser().absolute())


@cache
def load_site(folder: str) -> Site:
    """Once for each process, so that a pass sees the patches that go with the hooks that Ansible has parsed."""
    if not folder:
        return Site()
    try:
        return _read(Path(folder))
    except ManifestError as error:
        raise StepError(f"the site cannot be used: {error}") from None


def _read(root: Path) -> Site:
    entries = _entries(root)
    parts = [entry for entry in entries if entry.name in _PARTS]
    for entry in entries:
        if entry not in parts and entry.name.lower() in ("hook", "hooks", "patch", "patches", "patchs"):
            raise ManifestError(f"Smalt would not read this{did_you_mean(entry.name, _PARTS)}", file=str(entry))
    if entries and not {"hooks", "patches"} & {part.name for part in parts}:
        raise ManifestError("this is no site: it has neither hooks/ nor patches/", file=str(root))
    files = (file for part in parts for file in _files_under([part], with_notes=part.name in _IMPORTED))
    contents = {file.relative_to(root).as_posix(): _content(file) for file in files}
    hooks = dict(_hooks(root / "hooks")) if root / "hooks" in parts else {}
    patch_files = _files_under([root / "patches"]) if root / "patches" in parts else ()
    patches = tuple(patch for file in patch_files for patch in read_patches(str(_as_yaml(file))))
    # A checkout on Windows and the chart's values hold the same site, with other line ends.
    digest = digest_entries({path: data.replace(b"\r\n", b"\n").rstrip() for path, data in contents.items()})
    return Site(str(root), digest[:16] if hooks or patches else "", hooks, patches, contents)


def _hooks(folder: Path) -> Iterator[tuple[str, str]]:
    kinds = {playbook_of(kind): kind for kind in PLAYBOOKS}
    for playbook in _entries(folder):
        if playbook.name not in kinds:
            advice = did_you_mean(playbook.name, kinds) or f"; hooks go in a folder named one of {', '.join(kinds)}"
            raise ManifestError(f"no playbook has this name{advice}", file=str(playbook))
        points, seen = points_of(kinds[playbook.name]), set()
        names = [f"{side}_{point}" for point in points for side in ("before", "after")]
        for file in map(_as_yaml, _entries(playbook)):
            if file.stem not in names:
                advice = did_you_mean(file.stem, names) or f"; after before_ or after_ comes one of {', '.join(points)}"
                raise ManifestError(f"{playbook.name} has no such hook{advice}", file=str(file))
            if file.stem in seen:
                raise ManifestError("this hook has two files, one .yaml and one .yml", file=str(file))
            seen.add(file.stem)
            lines = _content(file).decode().splitlines()
            if any(line.strip() not in ("", "---", "[]") and line.lstrip()[0] != "#" for line in lines):
                yield f"{playbook.name}/{file.stem}", str(file)


def _as_yaml(file: Path) -> Path:
    if file.suffix not in _YAML:
        raise ManifestError("Smalt would not read this: its name must end in .yml or .yaml", file=str(file))
    return file


def _content(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise ManifestError("this is not a file that can be read")
        data = read_bytes(str(file))
        if len(data) > _LARGEST_FILE:
            raise ManifestError("the file is larger than the limit of 1 MiB")
        return decode(data).encode() if file.suffix in _YAML else data
    except ManifestError as error:
        error.file = str(file)
        raise


def _files_under(paths: Iterable[Path], with_notes: bool = False) -> Iterator[Path]:
    for path in paths:
        yield from _files_under(_entries(path, with_notes), with_notes) if path.is_dir() else [path]


def _entries(folder: Path, with_notes: bool = False) -> list[Path]:
    """Without the hidden ones, which in a mounted ConfigMap are second copies."""
    litter = _LITTER if with_notes else (*_LITTER, _NOTES)
    try:
        return sorted(one for one in folder.iterdir() if not (one.name.startswith(".") or one.name.endswith(litter)))
    except OSError as error:
        raise ManifestError(f"cannot read this folder: {error.strerror}", file=str(folder)) from None
