from functools import partial

import pytest

from tests.support.planes import create_plane


@pytest.fixture
def new_plane(sandbox, api, drive, namespace):
    """Creates an example plane, the minimal one unless `file` names another, with these spec fields merged in."""
    return partial(create_plane, sandbox, drive, namespace)
