"""Offering a typed helper to Jinja."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from .arguments import plain


def on_plain_values(function: Callable[..., Any]) -> Callable[..., Any]:
    """The helper gets built-in types, so it cannot tell a template's lazy containers from a test's dicts."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*plain(args), **plain(kwargs))

    return call
