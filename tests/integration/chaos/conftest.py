from functools import cache, partial

import pytest

from tests.support.lives import live
from tests.support.trials import open_trial


@pytest.fixture(scope="session")
def new_trial(sandbox, runner, smalt_kubeconfig):
    return partial(open_trial, sandbox, runner, smalt_kubeconfig)


@pytest.fixture(scope="session")
def undisturbed(new_trial):
    """Gives the run that the others of its kind of life are compared with."""

    @cache
    def lived(life):
        with new_trial() as trial:
            return live(trial, life)

    return lived
