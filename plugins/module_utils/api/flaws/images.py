"""Images that no node could pull."""

import re
from collections.abc import Iterator

from ..ports import port_number
from ..resources import Manifest
from . import Flaw

_LONGEST_NAME = 255


def image_flaws(path: str, image: Manifest) -> Iterator[Flaw]:
    repository = image.get("repository", "")
    if problem := _repository_problem(repository, has_digest="digest" in image):
        yield Flaw(f"{path}.repository", problem, repository)


def _repository_problem(repository: str, has_digest: bool) -> str:
    registry, _, name = repository.partition("/") if "/" in repository else ("", "", repository)
    if ":" in registry and not port_number(registry.partition(":")[2]):
        return "the registry's port must be a number between 1 and 65535"
    # `name:tag@digest` is a reference too.
    untagged = re.sub(r":[^:/]+\Z", "", name) if has_digest else name
    if ":" in untagged:
        return "repository must not hold a tag or a digest: end it before the ':', and put the rest into its own field"
    return f"repository must have at most {_LONGEST_NAME} characters" if len(untagged) > _LONGEST_NAME else ""
