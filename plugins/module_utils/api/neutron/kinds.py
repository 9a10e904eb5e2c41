"""Ties each kind's fields to its rules, and says which rules hold on create, on update and in a pass."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..admission import Finding, Lookup, Review, only_finishes_deletion
from ..flaws import Flaw, weigh_flaws
from ..flaws.sizes import size_flaws
from ..kind import Kind
from ..options import OPTION_FIELDS
from ..owned_key import OwnedKey
from ..resources import Manifest
from ..rules.configuration import check_ini, check_owned_keys, check_supplied
from ..rules.images import check_image_release
from ..rules.text import check_release_floor
from ..schema.checking import check_schema
from ..schema.definition import Definition
from ..schema.inspecting import check_flaws
from . import agent_fields, agent_rules, fields, rules
from .catalog import check_catalog
from .option_flaws import option_flaws, rendered_field_flaws
from .owned_keys import AGENT_OWNED_KEYS, NEUTRON_OWNED_KEYS


class _Admission(NamedTuple):
    definition: Definition
    # Which of the catalog's programs reads the options.
    program: str
    owned_keys: tuple[OwnedKey, ...]
    check_name: Callable[[Review, str], None]
    check_spec: Callable[[Review, str, Manifest, Lookup | None], None]
    # The paths at which a step of the pass reports a bad value under a reason of its own.
    handled_by_steps: tuple[str, ...] = ()
    # Whether a pass waits while the image's tag names another release.
    gates_on_tag: bool = False

    def validate(self, manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
        if only_finishes_deletion(manifest, old):
            return Review()
        review = self._review(manifest, old, lookup)
        spec, old_spec = manifest.get("spec", {}), (old or {}).get("spec", {})
        check_flaws(review, "spec", self.definition.spec, spec, old_spec)
        weigh_flaws(review, self._config_flaws(spec), self._config_flaws(old_spec))
        image, release = spec.get("image", {}), spec.get("openStackRelease", "")
        check_image_release(review, "spec.image", image, release, refuse=self.gates_on_tag and old is None)
        return review

    def validate_stored(self, manifest: Manifest) -> Review:
        # As an update that changes nothing, the object keeps all that an unchanged object may keep.
        review = self._review(manifest, manifest, None)
        return Review([error for error in review.errors if error.path not in self.handled_by_steps], review.warnings)

    def _config_flaws(self, spec: Manifest) -> Iterator[Flaw]:
        config, release = spec.get("extraConfig", {}), spec.get("openStackRelease", "")
        yield from size_flaws("spec.extraConfig", config)
        yield from option_flaws("spec.extraConfig", config, release, self.program, self.owned_keys)
        yield from rendered_field_flaws(spec, release)

    def _review(self, manifest: Manifest, old: Manifest | None, lookup: Lookup | None) -> Review:
        if "spec" not in manifest:
            return Review([Finding("spec", "spec must be set", "Required")])
        review = Review()
        name, spec = manifest.get("metadata", {}).get("name", ""), manifest["spec"]
        old_spec = old.get("spec", {}) if old else {}
        release, old_release = spec.get("openStackRelease", ""), old_spec.get("openStackRelease")
        blocks, old_blocks = (
            {f"spec.{field}": one.get(field, {}) for field in OPTION_FIELDS} for one in (spec, old_spec)
        )

        if old is None:
            self.check_name(review, name)
        check_schema(review, "spec", self.definition.spec, spec, old_spec or None)
        self.check_spec(review, name, spec, lookup)
        check_release_floor(review, "spec.openStackRelease", release, old_release)
        for path, block in blocks.items():
            check_ini(review, path, block)
            check_owned_keys(review, path, block, old_blocks[path], self.owned_keys)
        check_supplied(review, "spec", spec)
        if (release, blocks) != (old_release, old_blocks):
            check_catalog(review, blocks, release, self.owned_keys)
        review.errors = list(dict.fromkeys(review.errors))
        return review

    def kind(self) -> Kind:
        described = self.definition
        return Kind(
            described.resource, described.crd, described.default, self.validate, self.validate_stored, described
        )


NEUTRON = _Admission(
    fields.DEFINITION,
    "server",
    NEUTRON_OWNED_KEYS,
    rules.check_name,
    rules.check_spec,
    handled_by_steps=("spec.openStackRelease", "spec.networkPolicy.ingress"),
    gates_on_tag=True,
).kind()
METADATA_AGENT = _Admission(
    agent_fields.DEFINITION, "agent", AGENT_OWNED_KEYS, agent_rules.check_name, agent_rules.check_spec
).kind()
