"""The fields of a KeystoneService."""

from ...fields.kubernetes import CONDITIONS, OBSERVED_GENERATION
from ...resources import Manifest, resource
from ...schema.definition import AGE_COLUMN, READY_COLUMN, Column, Definition
from ...schema.language import Rule, at_least_one, block, boolean, integer, list_of, string
from ..paths import value_at
from .common import (
    INTERFACES,
    LABEL,
    NAME,
    OPENSTACK_ID,
    OPENSTACK_NAME,
    SHORT_OPENSTACK_NAME,
    URL_WITH_HOST,
    immutable,
)


def _own_name(manifest: Manifest) -> object:
    return value_at(manifest, "metadata.name") or None


def _immutable_or_unset(field: str, unset: str | bool) -> Rule:
    """For an optional field, whose own rules would not run when it is added or removed."""
    message = f"{field} is immutable"
    literal = repr(unset).lower()
    return Rule(
        " == ".join(f"(has({side}.{field}) ? {side}.{field} : {literal})" for side in ("self", "oldSelf")),
        message,
        lambda value, old: value.get(field, unset) == old.get(field, unset),
        lambda value, old: [(f".{field}", message)],
    )


def _immutable_name(parent: str, field: str) -> Rule:
    """For a field that defaults to metadata.name, which only a rule on the whole object can read."""
    path, message = f"{parent}.{field}", f"{field} is immutable, and unset means metadata.name"

    def holds(manifest: Manifest, old: Manifest) -> bool:
        if value_at(manifest, parent) is None or value_at(old, parent) is None:
            return True
        return (value_at(manifest, path) or _own_name(manifest)) == (value_at(old, path) or _own_name(old))

    names = (f"(has({side}.{path}) ? {side}.{path} : self.metadata.name)" for side in ("self", "oldSelf"))
    return Rule(
        f"!has(self.{parent}) || !has(oldSelf.{parent}) || {' == '.join(names)}",
        message,
        holds,
        lambda manifest, old: [(path, message)],
    )


_INTERFACE = string("The interface.", required=True, enum=INTERFACES)

_CATALOG = block(
    "A service and its endpoints in the catalog.",
    {
        "serviceType": LABEL.but("The service's type; not `identity`. Immutable.", required=True).with_rules(
            Rule(
                "self != 'identity'",
                "serviceType must not be identity: that row belongs to the ControlPlane",
                lambda service_type: service_type != "identity",
            ),
            immutable("serviceType"),
        ),
        "serviceName": OPENSTACK_NAME.but("The service's name. Unset means this object's. Immutable."),
        "adopt": boolean("Takes over a service that is already there. It outlives this object."),
        "endpoints": list_of(
            block("", {"interface": _INTERFACE, "url": URL_WITH_HOST.but("The URL.", required=True, max_size=1024)}),
            "One endpoint for each interface, in the plane's region.",
            list_keys=("interface",),
        ),
    },
)

_ACCOUNT = block(
    "A user, whose password and clouds.yaml are delivered in the Secret `<name>-credentials`.",
    {
        "userName": OPENSTACK_NAME.but(
            "The user's name. Unset means this object's. Immutable.", webhook_default=_own_name
        ),
        "domainName": SHORT_OPENSTACK_NAME.but(
            "The domain of user and project. Unset means the plane's admin domain. Immutable."
        ),
        "adopt": boolean(
            "Takes over a user that is already there, and sets its password. It outlives this object."
            " Outside the plane's own namespaces this needs the plane's consent."
        ),
        "project": block(
            "The user's project.",
            {
                "name": SHORT_OPENSTACK_NAME.but(
                    "The project's name. Immutable.", required=True, rules=(immutable("name"),)
                ),
                "create": boolean("Creates the project, which otherwise must exist. Immutable."),
            },
            required=True,
            rules=(_immutable_or_unset("create", False),),
        ),
        "roles": list_of(SHORT_OPENSTACK_NAME, "Existing roles that the user gets on the project.", max_size=32),
        "rotation": block(
            "The password's rotation.",
            {
                "mode": string(
                    "A CredentialRotation rotates the password in either mode; Scheduled sets no timer.",
                    enum=("Manual", "Scheduled"),
                    default="Manual",
                )
            },
        ),
    },
    rules=(_immutable_or_unset("domainName", ""),),
)

SPEC = block(
    "What to register.",
    {
        "controlPlaneRef": block(
            "The ControlPlane whose Keystone is used. Immutable.",
            {"name": NAME.with_rules(immutable("name")), "namespace": LABEL.but("Unset means this object's.")},
            required=True,
        ),
        "catalog": _CATALOG,
        "account": _ACCOUNT,
    },
    required=True,
    rules=(at_least_one("catalog", "account"),),
)

STATUS = block(
    "What was last observed.",
    {
        "conditions": CONDITIONS,
        "observedGeneration": OBSERVED_GENERATION,
        "catalog": block(
            "The registered rows.",
            {
                "serviceID": OPENSTACK_ID,
                "endpoints": list_of(
                    block("", {"interface": _INTERFACE, "id": OPENSTACK_ID}), "The endpoints.", list_keys=("interface",)
                ),
            },
        ),
        "account": block(
            "The provisioned account.",
            {
                "secretName": string("The Secret with the credentials."),
                "projectID": OPENSTACK_ID,
                "userID": OPENSTACK_ID,
                "passwordGeneration": integer("Counts the passwords, from 1.", format="int64"),
                "lastPasswordRotation": string("When the password last changed.", format="date-time"),
            },
        ),
    },
)

DEFINITION = Definition(
    resource("KeystoneService"),
    "Registers a service in a ControlPlane's Keystone: its catalog rows, its account, or both.",
    SPEC,
    STATUS,
    (
        READY_COLUMN,
        Column("ControlPlane", "string", ".spec.controlPlaneRef.name"),
        Column("Type", "string", ".spec.catalog.serviceType"),
        AGE_COLUMN,
    ),
    short_names=("kss",),
    rules=(_immutable_name("spec.catalog", "serviceName"), _immutable_name("spec.account", "userName")),
)
