"""Small types and rules that the kinds of this group share."""

from collections.abc import Iterator

from ...fields.references import DNS_LABEL, name_flaws
from ...flaws import Flaw
from ...flaws.addresses import url_flaws
from ...schema.language import Rule, Schema, block, string

INTERFACES = ("public", "internal", "admin")
_LONGEST_SHORT_NAME = 64


def short_name_flaws(path: str, name: str) -> Iterator[Flaw]:
    """For a domain, a project or a role."""
    if len(name) > _LONGEST_SHORT_NAME:
        yield Flaw(path, f"must have at most {_LONGEST_SHORT_NAME} characters, since K-ORC takes no more", name)


LABEL = string(
    min_size=1,
    max_size=63,
    pattern=DNS_LABEL,
    mismatch="must consist of lowercase letters, digits and '-', with a letter or digit at each end",
)
# K-ORC puts these names into comma-separated filters.
OPENSTACK_NAME = string(min_size=1, max_size=255, pattern=r"^[^,]+$", mismatch="must not contain a comma")
SHORT_OPENSTACK_NAME = OPENSTACK_NAME.but(flaws=short_name_flaws)
OPENSTACK_ID = string("The id in OpenStack, once it is known.", max_size=1024)
URL_PREFIX = string(pattern=r"^https?://", mismatch="must start with http:// or https://", flaws=url_flaws)
URL_WITH_HOST = string(
    pattern=r"^https?://[^\s/]+", mismatch="must start with http:// or https:// and a host", flaws=url_flaws
)
NAME = string("The object's name.", required=True, min_size=1, flaws=name_flaws)


def reference(description: str, name: Schema = NAME) -> Schema:
    return block(description, {"name": name})


def immutable(field: str) -> Rule:
    return Rule("self == oldSelf", f"{field} is immutable", lambda value, old: value == old)


def present_exactly_when(field: str, selector: str, choice: str) -> Rule:
    message = f"{field} must be set when {selector} is {choice}, and only then"
    return Rule(
        f"has(self.{field}) == (has(self.{selector}) && self.{selector} == '{choice}')",
        message,
        lambda value: (field in value) == (value.get(selector) == choice),
    )


def not_both(first: str, second: str) -> Rule:
    return Rule(
        f"!has(self.{first}) || !has(self.{second})",
        f"{first} and {second} must not both be set",
        lambda value: first not in value or second not in value,
    )
