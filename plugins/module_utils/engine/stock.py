"""Starting a stock ansible-playbook that the user's own settings, such as tags or a fact cache, cannot change."""

import locale
import os
import sys
from pathlib import Path

_COLLECTIONS = "ANSIBLE_COLLECTIONS_PATH"
# The folder that holds `ansible_collections`, so that a pass runs the very collection that drives it.
_OWN_COLLECTIONS = str(Path(__file__).parents[6])


def ansible_playbook(scratch: Path, *arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command and its environment."""
    config = scratch / "ansible.cfg"
    config.touch()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ANSIBLE_")}
    # A site's hooks may use other collections.
    collections = os.pathsep.join(filter(None, (_OWN_COLLECTIONS, os.environ.get(_COLLECTIONS))))
    environment |= {"ANSIBLE_CONFIG": str(config), _COLLECTIONS: collections, "ANSIBLE_NOCOLOR": "true"}
    environment["ANSIBLE_INVENTORY"] = os.devnull
    if locale.getencoding().lower() != "utf-8":
        # Ansible refuses to start otherwise.
        environment["LC_ALL"] = "C.UTF-8"
    return [sys.executable, "-P", "-m", "ansible.cli.playbook", *arguments], environment
