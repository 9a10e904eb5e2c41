"""Ansible takes in a site's hooks as it parses a playbook, when it knows no host's variables yet."""

from ..module_utils.engine.site.folder import Site
from ..module_utils.kube.errors import StepError

# The folders that this process has parsed playbooks with. A worker inherits it.
PARSED_WITH: set[str] = set()


def require_parsed(site: Site) -> None:
    if site.hooks and PARSED_WITH and site.folder not in PARSED_WITH:
        raise StepError(
            f"the hooks of {site.folder} would not run, because Ansible had parsed the playbook before it knew that"
            " site; name it with -e smalt_site=FOLDER or SMALT_SITE, and not in the inventory"
        )
