"""Questions of the identity roles. Private to this collection's roles."""

from collections.abc import Callable
from typing import Any

from ..module_utils.engine.ownership import is_child_of
from ..plugin_utils.pure import on_plain_values


class TestModule:
    def tests(self) -> dict[str, Callable[..., Any]]:
        return {"child_of": on_plain_values(is_child_of)}
