"""What a NeutronMetadataAgent must satisfy beyond its schema."""

from ..admission import Lookup, Review
from ..resources import Manifest
from ..rules.backing import check_cluster_ref
from ..rules.configuration import check_logging
from ..rules.pods import check_pods
from ..rules.text import check_one_line

MAX_NAME_LENGTH = 63

_CONFIG_FILE = "neutron_ovn_metadata_agent.ini"


def check_name(review: Review, name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        review.refuse("metadata.name", f"name must be at most {MAX_NAME_LENGTH} characters: it is also a label's value")


def check_spec(review: Review, name: str, spec: Manifest, lookup: Lookup | None) -> None:
    check_one_line(review, "spec.chassisRef.name", spec.get("chassisRef", {}).get("name", ""), _CONFIG_FILE)
    check_one_line(review, "spec.novaMetadata.host", spec.get("novaMetadata", {}).get("host", ""), _CONFIG_FILE)
    check_cluster_ref(review, "spec.messaging", spec.get("messaging", {}))
    check_logging(review, "spec.logging", spec.get("logging", {}), _CONFIG_FILE)
    check_pods(review, "spec", spec, lookup)
