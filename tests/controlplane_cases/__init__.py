"""A case for each admission rule of the c5c3.io kinds, run offline, against the bare CRDs and through the webhooks."""

from . import extra_config, plane, registration, schema, sizing, updates

RULE_CASES = [case for module in (plane, updates, extra_config, sizing, registration) for case in module.CASES]
SCHEMA_CASES = schema.CASES
