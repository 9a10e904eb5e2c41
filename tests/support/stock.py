"""Running a playbook as a person would: plain ansible-playbook, outside the checkout."""

import os
import subprocess

from tests.support.operating import BIN


def ansible_playbook(playbook, kubeconfig, *flags, environment=None, **variables):
    command = [BIN / "ansible-playbook", playbook, *flags, *(f"-e{name}={value}" for name, value in variables.items())]
    environment = {**os.environ, "KUBECONFIG": str(kubeconfig), "ANSIBLE_NOCOLOR": "1", **(environment or {})}
    return subprocess.run(
        command,
        cwd="/",
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
