"""Marks the internal modules, documents the filters and tests from their docstrings, and lists the collection."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import yaml
from reference import table
from role_files import Roles

# What a site's hook or a user's playbook may rely on. All others are internal.
PUBLIC = {
    "modules": "apply begin condition converge delete finish info job pause plane_layout read status wait",
    "filter": "",
    "test": "accepted available done observed ready rolled_out",
}
MARK = "(Internal) "
NOTICE = "Written by `make generate` from the function's docstring. Do not edit."
_SUMMARY = re.compile(rf"(?m)^(short_description: )(?:{re.escape(MARK)})?(.*)")
_PLUGINS = "ansible_collections.smalt.openstack.plugins"


class Plugins:
    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self.files: dict[Path, str] = {}
        self._summaries: dict[str, dict[str, str]] = {kind: {} for kind in PUBLIC}
        for file in sorted(folder.glob("modules/[a-z]*.py")):
            self._mark(file)
        for kind in ("filter", "test"):
            for file in sorted(folder.glob(f"{kind}/[a-z]*.py")):
                self._document(kind, file)

    def page(self, roles: Roles) -> str:
        steps = {name: spec["short_description"] for name, spec in roles.specs.items() if name not in roles.legs}
        parts = [
            "# The collection",
            "Each name is in `smalt.openstack`. `ansible-doc` has the options of a module, and `ansible-doc -t test` or"
            " `-t filter` the use of the others. [Ansible](../ansible.md) shows them at work.",
            "## Modules",
            table(("Module", "Does"), self._public("modules")),
            "## Tests",
            "Each takes an object or a list of objects, all of which must pass. A null never passes.",
            table(("Test", "Asks"), self._public("test")),
            "## Roles",
            table(("Role", "Does"), ((f"[{name}](../../roles/{name}/README.md)", do) for name, do in steps.items())),
            "## Internal",
            f"These serve the roles above, and may change in any release. `ansible-doc` marks them `{MARK.strip()}`,"
            " and gives such a role the entry point `leg`.",
            *(
                f"{title}: {', '.join(f'`{name}`' for name in sorted(names))}."
                for title, names in (
                    ("Modules", self._internal("modules")),
                    ("Filters", self._internal("filter")),
                    ("Tests", self._internal("test")),
                    ("Roles", roles.legs),
                )
            ),
        ]
        return "\n\n".join(parts) + "\n"

    def _public(self, kind: str) -> Iterator[tuple[str, str]]:
        return ((f"`{name}`", self._summaries[kind][name]) for name in PUBLIC[kind].split())

    def _internal(self, kind: str) -> set[str]:
        return self._summaries[kind].keys() - PUBLIC[kind].split()

    def _marked(self, kind: str, name: str, summary: str) -> str:
        self._summaries[kind][name] = summary
        return summary if name in PUBLIC[kind].split() else MARK + summary

    def _mark(self, file: Path) -> None:
        marked = _SUMMARY.sub(lambda found: found[1] + self._marked("modules", file.stem, found[2]), file.read_text())
        self.files[file] = marked

    def _document(self, kind: str, file: Path) -> None:
        plugin = getattr(import_module(f"{_PLUGINS}.{kind}.{file.stem}"), f"{kind.title()}Module")()
        for name, function in getattr(plugin, f"{kind}s")().items():
            paragraphs = [" ".join(part.split()) for part in (inspect.getdoc(function) or "").split("\n\n")]
            if not paragraphs[0]:
                self.problems.append(f"plugins/{kind}/{file.name}: the function behind {name} needs a docstring")
                continue
            subject, *others = inspect.signature(function).parameters.values()
            arguments = ", ".join(str(other.replace(annotation=other.empty)) for other in others)
            use = f"{subject.name} {'|' if kind == 'filter' else 'is'} smalt.openstack.{name}"
            documentation = {
                "name": name,
                "short_description": self._marked(kind, name, paragraphs[0].removesuffix(".")),
                "description": re.sub(r"`(.*?)`", r"C(\1)", " ".join(paragraphs)),
                "author": "The Smalt authors",
            }
            example = 'value: "{{ ' + use + (arguments and f"({arguments})") + ' }}"'
            text = yaml.safe_dump({"DOCUMENTATION": documentation}, sort_keys=False, width=130)
            self.files[file.with_name(f"{name}.yml")] = f"---\n# {NOTICE}\n{text}EXAMPLES: |\n  {example}\n"
