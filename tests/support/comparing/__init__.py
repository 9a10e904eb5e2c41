"""A warm runner that checks its templating against Ansible's."""

import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from smalt.runner.passes import PassRunner
from smalt.shim.controllers import PLAYBOOKS


@contextmanager
def comparing_runner(findings):
    """`sitecustomize` beside this file says what the file `findings` gets."""
    with mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent), SMALT_COMPARISONS=str(findings)):
        runner = PassRunner(list(PLAYBOOKS.values()))
        runner.ensure_server()
    with runner:
        assert runner.warm
        yield runner
