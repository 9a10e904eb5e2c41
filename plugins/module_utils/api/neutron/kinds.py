"""Ties each kind's fields to its rules, and says which rules hold on create, on update and in a pass."""

from collections.abc import Callable
from typing import NamedTuple

from ..admission import Finding, Lookup, Review, only_finishes_deletion
from ..kind import Kind
from ..owned_key import OwnedKey
from ..resources import Manifest
from ..rules.configuration import check_ini, check_owned_keys
from ..rules.text import check_release_floor
from ..schema.checking import check_schema
from ..schema.definition import Definition
from . import agent_fields, agent_rules, fields, rules
from .catalog import check_catalog
from .owned_keys import AGENT_OWNED_KEYS, NEUTRON_OWNED_KEYS


class _Admission(NamedTuple):
    definition: Definition
    owned_keys: tuple[OwnedKey, ...]
    check_name: Callable[[Review, str], None]
    check_spec: Callable[[Review, str, Manifest, Lookup | None], None]
    # The paths at which a step of the pass reports a bad value under a reason of its own.
    handled_by_steps: tuple[str, ...] = ()

    def validate(self, manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
        return Review() if only_finishes_deletion(manifest, old) else self._review(manifest, old, lookup)

    def validate_stored(self, manifest: Manifest) -> Review:
        # As an update that changes nothing, the object keeps all that an unchanged object may keep.
        review = self._review(manifest, manifest, None)
        return Review([error for error in review.errors if error.path not in self.handled_by_steps], review.warnings)

    def _review(self, manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
        if "spec" not in manifest:
            return Review([Finding("spec", "spec must be set", "Required")])
        review = Review()
        name, spec = manifest.get("metadata", {}).get("name", ""), manifest["spec"]
        old_spec = old.get("spec", {}) if old else {}
        release, old_release = spec.get("openStackRelease", ""), old_spec.get("openStackRelease")
        config, old_config = spec.get("extraConfig", {}), old_spec.get("extraConfig", {})

        if old is None:
            self.check_name(review, name)
        check_schema(review, "spec", self.definition.spec, spec, old_spec or None)
        self.check_spec(review, name, spec, lookup)
        check_release_floor(review, "spec.openStackRelease", release, old_release)
        check_ini(review, "spec.extraConfig", config)
        check_owned_keys(review, "spec.extraConfig", config, old_config, self.owned_keys)
        if (release, config) != (old_release, old_config):
            check_catalog(review, "spec.extraConfig", config, release, self.owned_keys)
        review.errors = list(dict.fromkeys(review.errors))
        return review

    def kind(self) -> Kind:
        described = self.definition
        return Kind(
            described.resource, described.crd, described.default, self.validate, self.validate_stored, described
        )


NEUTRON = _Admission(
    fields.DEFINITION,
    NEUTRON_OWNED_KEYS,
    rules.check_name,
    rules.check_spec,
    handled_by_steps=("spec.openStackRelease", "spec.networkPolicy.ingress"),
).kind()
METADATA_AGENT = _Admission(
    agent_fields.DEFINITION, AGENT_OWNED_KEYS, agent_rules.check_name, agent_rules.check_spec
).kind()
