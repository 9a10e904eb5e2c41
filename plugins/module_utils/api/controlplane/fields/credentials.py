"""The fields of a CredentialRotation and of a SecretAggregate."""

from ...fields.kubernetes import CONDITIONS, OBSERVED_GENERATION
from ...fields.references import NAME
from ...resources import resource
from ...schema.definition import AGE_COLUMN, READY_COLUMN, Column, Definition
from ...schema.language import Rule, block, boolean, integer, string

_PASSWORD = "serviceAccountPassword"
_DEFERRED = "Accepted, and without effect: nothing rotates on a schedule."

ROTATION = Definition(
    resource("CredentialRotation"),
    "Asks for one rotation of a credential.",
    block(
        "What to rotate.",
        {
            "target": string("The credential.", required=True, enum=("adminApplicationCredential", _PASSWORD)),
            "keystoneService": NAME.but(
                "The KeystoneService in this namespace whose password is meant.", required=False, max_size=253
            ),
            "bootstrap": boolean("Only waits until the credential exists."),
            "reMint": boolean("Rotates once for each change of this spec."),
            "intervalDays": integer(_DEFERRED, minimum=1),
            "preRotationDays": integer(_DEFERRED, minimum=0),
            "gracePeriodDays": integer(_DEFERRED, minimum=0),
        },
        rules=(
            Rule(
                f"self.target != '{_PASSWORD}' || has(self.keystoneService)",
                f"keystoneService is required when target is {_PASSWORD}",
                lambda spec: spec["target"] != _PASSWORD or "keystoneService" in spec,
            ),
            Rule(
                f"self.target == '{_PASSWORD}' || !has(self.keystoneService)",
                f"keystoneService may only be set when target is {_PASSWORD}",
                lambda spec: spec["target"] == _PASSWORD or "keystoneService" not in spec,
            ),
        ),
    ),
    block(
        "What was last observed.",
        {
            "conditions": CONDITIONS,
            "observedGeneration": OBSERVED_GENERATION,
            "lastTriggeredGeneration": integer("The generation whose reMint has been served.", format="int64"),
        },
    ),
    (Column("Target", "string", ".spec.target"), READY_COLUMN, AGE_COLUMN),
    short_names=("credrot",),
)

AGGREGATE = Definition(
    resource("SecretAggregate"),
    "Reserved by CobaltCore's API. It can be stored, and nothing acts on it.",
    block("What to aggregate.", {"targetSecretName": string("The Secret to write.")}),
    block("What was last observed.", {"conditions": CONDITIONS}),
)
