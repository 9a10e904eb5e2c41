"""The fields of a CredentialRotation and of a SecretAggregate."""

from ...fields.kubernetes import CONDITIONS, OBSERVED_GENERATION
from ...fields.references import NAME
from ...resources import resource
from ...schema.definition import AGE_COLUMN, READY_COLUMN, Column, Definition
from ...schema.language import Rule, block, boolean, integer, string

_PASSWORD = "serviceAccountPassword"

ROTATION = Definition(
    resource("CredentialRotation"),
    "Asks for a credential to be rotated, once or on a schedule.",
    block(
        "What to rotate.",
        {
            "target": string("The credential.", required=True, enum=("adminApplicationCredential", _PASSWORD)),
            "keystoneService": NAME.but(
                "The KeystoneService in this namespace whose password is meant.", required=False, max_size=253
            ),
            "bootstrap": boolean("Waits until the credential exists, and turns off reMint."),
            "reMint": boolean("Rotates once for each change of this spec."),
            "intervalDays": integer("Rotates whenever the credential is this old, less preRotationDays.", minimum=1),
            "preRotationDays": integer("Rotates this much earlier. Less than intervalDays.", minimum=0),
            "gracePeriodDays": integer(
                "How long an application credential stays valid after its successor is delivered."
                " Unset means the longest that a standing rotation in the namespace sets, or else 0."
                " A password has none.",
                minimum=0,
            ),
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
            Rule(
                "!has(self.intervalDays) || !has(self.preRotationDays) || self.preRotationDays < self.intervalDays",
                "preRotationDays must be less than intervalDays",
                lambda spec: "intervalDays" not in spec or spec.get("preRotationDays", -1) < spec["intervalDays"],
            ),
        ),
    ),
    block(
        "What was last observed.",
        {
            "conditions": CONDITIONS,
            "observedGeneration": OBSERVED_GENERATION,
            "lastTriggeredGeneration": integer("The generation whose reMint has been served.", format="int64"),
            "lastRotation": string("With intervalDays: when the credential was issued.", format="date-time"),
            "nextRotation": string("With intervalDays: when it is due.", format="date-time"),
        },
    ),
    (
        Column("Target", "string", ".spec.target"),
        READY_COLUMN,
        Column("Next", "string", ".status.nextRotation"),
        AGE_COLUMN,
    ),
    short_names=("credrot",),
)

AGGREGATE = Definition(
    resource("SecretAggregate"),
    "Reserved by CobaltCore's API. It can be stored, and nothing acts on it.",
    block("What to aggregate.", {"targetSecretName": string("The Secret to write.")}),
    block("What was last observed.", {"conditions": CONDITIONS}),
)
