"""Having Ansible parse a site's hooks, so that a mistake in one is named before anything is written."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ...kube.errors import StepError
from ..stock import ansible_playbook
from .folder import Site, chosen_folder, load_site

_TIMEOUT = 60


def checked_site(given: str) -> Site:
    """The site in this folder, or else in the one that the environment names."""
    site = load_site(chosen_folder(given))
    if site.hooks:
        _require_parsable(site)
    return site


def _require_parsable(site: Site) -> None:
    """On a copy of the site's files, which is all that an operator would get."""
    with tempfile.TemporaryDirectory(prefix="smalt-") as folder:
        copy = Path(folder, "site")
        for path in site.files:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(Path(site.folder, path), copy / path)
        hooks = (copy / Path(file).relative_to(site.folder) for file in site.hooks.values())
        tasks = [{"ansible.builtin.import_tasks": str(file)} for file in hooks]
        playbook = Path(folder, "hooks.json")
        playbook.write_text(json.dumps([{"hosts": "localhost", "tasks": tasks}]))
        command, environment = ansible_playbook(Path(folder), str(playbook), "--syntax-check")
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_TIMEOUT
        )
    if done.returncode:
        output = done.stderr.replace(str(copy), site.folder)
        raise StepError(f"the site cannot be used: {_mistake(output, site)}")


def _mistake(output: str, site: Site) -> str:
    """Ansible goes on to quote the file, which may hold a secret."""
    if missing := re.search(r"Could not find or access '(.*)'", output):
        return f"a hook imports {Path(missing[1]).name}, which is not in the site's hooks/ or tasks/"
    said = re.search(r"^\[ERROR\]: (.*)", output, re.MULTILINE)
    places = re.findall(rf"^Origin: ({re.escape(site.folder)}.*?(?::\d+)?)(?::\d+)?$", output, re.MULTILINE)
    return ": ".join([*places[-1:], said[1] if said else output.strip().rpartition("\n")[2]])
