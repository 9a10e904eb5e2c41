"""Choose a task file while Ansible parses the playbook, so that a hook that does not exist costs a pass nothing."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.lookup import LookupBase

from ..module_utils.engine.site.folder import Site, chosen_folder, hook_name, load_site
from ..module_utils.engine.steps import point_of
from ..module_utils.kube.errors import StepError
from ..plugin_utils.parsed_sites import PARSED_WITH

DOCUMENTATION = r"""
name: site_tasks
author: The Smalt authors
short_description: The task file for a step or a hook (internal)
description:
  - Gives C(import_tasks) the file that runs a step or a hook, with the site that C(smalt_site) or E(SMALT_SITE) names.
  - Reads the variables C(smalt_kind), and C(smalt_step) or C(smalt_hook).
options:
  _terms:
    description:
      - V(step) runs the role C(smalt_role) between its hooks, and V(hook) runs the hook C(smalt_hook).
      - V(ready) and V(deletion) are those moments, and V(body) is the site's own file.
    type: list
    elements: str
    required: true
"""

EXAMPLES = r"""
- name: Run the site's hook before a migration
  ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
  vars: {smalt_kind: Neutron, smalt_hook: before_migration, smalt_occasion: "{{ job.occasion }}"}
"""

RETURN = r"""
_raw:
  description: The path of the file.
  type: list
  elements: str
"""

_TASKS = Path(__file__).parents[2] / "playbooks" / "tasks"


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: dict[str, Any] | None = None, **kwargs: Any) -> list[str]:
        folder, kind, step, hook = (self._text(variables or {}, name) for name in ("site", "kind", "step", "hook"))
        try:
            site = load_site(chosen_folder(folder))
        except StepError as error:
            raise AnsibleError(str(error)) from None
        PARSED_WITH.add(site.folder)
        return [str(_file(term, site, kind, step, hook_name(kind, step, hook))) for term in terms]

    def _text(self, variables: Mapping[str, Any], name: str) -> str:
        value = variables.get(f"smalt_{name}") or ""
        return str(self._templar.template(value) if self._templar else value)


def _file(term: str, site: Site, kind: str, step: str, hook: str) -> Path:
    if term == "body":
        return Path(site.hook(kind, hook) or _TASKS / "nothing.yml")
    point, with_hooks, without = {
        "step": (point_of(kind, step), "hooked_step", "step"),
        "hook": (hook.partition("_")[2], "hook", "nothing"),
        "ready": ("ready", "ready", "nothing"),
        "deletion": ("deletion", "after_deletion", "nothing"),
    }[term]
    return _TASKS / f"{with_hooks if site.has_hooks_at(kind, point) else without}.yml"
