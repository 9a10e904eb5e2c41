"""Stock Ansible forks a worker for each task, and a worker loads again whatever its parent has not."""

import gc
import ssl

from ansible.template import Templar, trust_as_template

from ..module_utils.engine.steps import PLAYBOOKS, steps_of

# Ansible loads all the plugins of a kind and a collection when a template names one of them.
_FIRST_USES = (
    "{{ [] | list | default([]) | smalt.openstack.cluster_title }}{{ [] is smalt.openstack.available or 1 is truthy }}"
)


def preload() -> None:
    """Call this while an action is imported, which happens in the parent."""
    Templar().template(trust_as_template(_FIRST_USES))
    # OpenSSL sets its algorithms up for the first context.
    ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for kind in PLAYBOOKS:
        steps_of(kind)
    # A collection in a worker would visit, and so copy, all of the parent's memory.
    gc.freeze()
