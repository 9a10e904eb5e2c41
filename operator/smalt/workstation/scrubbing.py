"""Taking secret values out of text that nobody meant to hold any, such as a log."""

import re
from collections.abc import Iterable
from typing import Any

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.values import values_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.hiding import HIDDEN, forms_of, hide
from ansible_collections.smalt.openstack.plugins.module_utils.kube.option_masks import masked, secret_options

# These say who and where. Hiding the user name `neutron` would garble the whole report.
_PUBLIC_KEY = re.compile(r"user(name)?|host|port|type|provider|database|auth_url|\w+_name")
_SECRET_WORD = r"(?:password|passwd|secret|token|secret_key|access_key)"
_SECRET_OPTION = re.compile(rf"(?:^|[_-]){_SECRET_WORD}$", re.IGNORECASE)
_PATTERNS = (
    re.compile(r"(://[^/\s:@]*:)[^/\s]+(?=@)"),
    re.compile(rf"""(\b\w*{_SECRET_WORD}["']? *= *)\S.*""", re.IGNORECASE),
    re.compile(r"""(password["']?: *)\S.*""", re.IGNORECASE),
    # Older digests of credentials have no key. Those of images are public.
    re.compile(r"()(?<!sha256:)\b[0-9a-f]{64}\b"),
)


class Scrubber:
    def __init__(self, secrets: Iterable[Manifest], objects: Iterable[Manifest] = ()) -> None:
        """`objects` may have secret options."""
        values = [value for one in secrets for key, value in values_of(one).items() if not _PUBLIC_KEY.fullmatch(key)]
        values += (text.encode(errors="replace") for one in objects for text in secret_options(one).values())
        self._forms = forms_of(values)

    def text(self, text: str) -> str:
        text = hide(text, self._forms)
        for pattern in _PATTERNS:
            text = pattern.sub(rf"\g<1>{HIDDEN}", text)
        return text

    def data(self, value: Any) -> Any:
        return self._scrubbed(masked(value))

    def _scrubbed(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._scrubbed(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self._scrubbed(item) for item in value]
        if isinstance(value, str):
            return HIDDEN if _SECRET_OPTION.search(key) else self.text(value)
        return value
