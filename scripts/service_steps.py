"""Gives each service of the table its entry in the ControlPlane's playbook."""

import textwrap
from collections.abc import Iterable

from ansible_collections.smalt.openstack.plugins.module_utils.api.services import ServiceType

_INDENT = " " * 12
# It sums up the services' accounts, so it follows them all.
_FOLLOWER = f"{_INDENT}- name: ServiceAccounts\n"
_ENTRY = """\
- name: {kind}
  ansible.builtin.import_tasks: *step
  vars: {{smalt_step: {kind}, smalt_condition: {kind}Ready, smalt_role: smalt.openstack.controlplane_{name}}}
  tags: [{name}]
"""


def with_service_steps(playbook: str, services: Iterable[ServiceType]) -> str:
    """An entry that is there stays as it is, so a service may be given another place or more tags."""
    missing = (service for service in services if f"smalt_step: {service.kind}," not in playbook)
    entries = "".join(_ENTRY.format(kind=service.kind, name=service.name) for service in missing)
    before, after = playbook.split(_FOLLOWER)
    return before + textwrap.indent(entries, _INDENT) + _FOLLOWER + after
