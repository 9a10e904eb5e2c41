"""What a pass has read, as lines of text that its tasks only add to. Only the end of the pass parses them."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..api.resources import Manifest
from .parts import Parts, digest_of
from .record import Read


def key_in_read(manifest: Manifest) -> str:
    return f"{manifest['metadata'].get('namespace', '')}/{manifest['metadata']['name']}"


def is_later(version: str, than: str) -> bool:
    """Versions of one resource are decimal numbers that only grow."""
    return (len(version), version) > (len(than), than)


def read_line(
    place: Sequence[str], labels: Mapping[str, str], found: Sequence[Manifest], parts: Parts | None, wrote: bool = False
) -> str:
    """The place is the cluster, the resource, the namespace and the name. With None for parts, every change counts."""
    cluster, resource, namespace, name = place
    digests = {} if parts is None else {key_in_read(item): digest_of(item, parts) for item in found}
    read = Read(
        cluster=cluster,
        resource=resource,
        namespace=namespace,
        name=name,
        labels=dict(labels),
        versions={key_in_read(item): item["metadata"]["resourceVersion"] for item in found},
        parts=parts or (),
        digests={key: value for key, value in digests.items() if value},
    )
    return json.dumps([read, wrote], separators=(",", ":")) + "\n"


def reads_in(lines: str) -> list[Read]:
    """One for each object or list, and each choice of its parts."""
    reads: dict[str, Read] = {}
    by_resource: dict[tuple[str, str], list[Read]] = defaultdict(list)
    for read, wrote in map(json.loads, lines.splitlines()):
        siblings = by_resource[read["cluster"], read["resource"]]
        if wrote:
            for earlier in siblings:
                _bring_up_to(earlier, read)
            read["labels"] = {}
        identity = [read[field] for field in ("cluster", "resource", "namespace", "name", "labels", "parts")]
        first = reads.setdefault(json.dumps(identity, sort_keys=True), read)
        if first is read:
            siblings.append(read)
        elif not wrote:
            # The first read counts, as a step may have acted on it. If a later one differed, so must the next event.
            first["digests"] = dict(first["digests"].items() & read["digests"].items())
    return list(reads.values())


def _bring_up_to(earlier: Read, write: Read) -> None:
    """So that the watch event of the pass's own write wakes nothing. A write's labels are those of the object."""
    if earlier["namespace"] not in ("", write["namespace"]) or earlier["name"] not in ("", write["name"]):
        return
    [(key, version)] = write["versions"].items()
    counts_parts = key in earlier["digests"] or key not in earlier["versions"]
    earlier["versions"].pop(key, None)
    earlier["digests"].pop(key, None)
    if earlier["labels"].items() <= write["labels"].items():
        earlier["versions"][key] = version
        if counts_parts and not earlier["parts"]:
            earlier["digests"] |= write["digests"]
