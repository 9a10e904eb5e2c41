"""Telling Keystone's failures apart. K-ORC gives all of them one reason, so only its message says which it is."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...api.resources import Manifest
from . import status
from .access import Access

UNREACHABLE = "EndpointUnreachable"

# The most specific comes first: a TLS error also quotes the address that was dialled.
_SIGNS = {
    "CatalogEndpointMismatch": re.compile("No suitable endpoint could be found in the service catalog"),
    "CredentialDrift": re.compile(
        "identity:create_application_credential|application_credentials.*Could not find user"
    ),
    "TLSVerificationFailed": re.compile("x509"),
    # Names, ids and ports contain these digits too.
    "AuthenticationFailed": re.compile(r"(?<![\w.-])401(?![\w-])|Unauthorized"),
    # Go names the request in front of whatever ended it before an answer came.
    UNREACHABLE: re.compile(
        r"no such host|connection refused|dial tcp|i/o timeout|\bEOF\b|connection reset|broken pipe"
        r'|deadline exceeded|\b(Get|Head|Post|Put|Patch|Delete) "https?://'
    ),
}
_REMEDIES = {
    "CatalogEndpointMismatch": (
        'the catalog must publish the identity service on interface "{access.endpoint_type}" (external.endpointType)'
        ' in region "{access.region}" (spec.region)'
    ),
    "CredentialDrift": "the imported admin user is not the one that logs in; was it deleted and created again?",
    "TLSVerificationFailed": "supply its CA in external.caBundleSecretRef",
    "AuthenticationFailed": "check the password that spec.korc.adminCredential.passwordSecretRef names",
    UNREACHABLE: "check external.authURL, and that K-ORC may connect to it",
}


class Failure(NamedTuple):
    reason: str = ""
    msg: str = ""


def classify(message: str) -> str:
    """The condition reason, or the empty string."""
    return next((reason for reason, sign in _SIGNS.items() if sign.search(message)), "")


def remedy_for(access: Access, reason: str) -> str:
    return _REMEDIES[reason].format(access=access)


def diagnose(access: Access, objects: Iterable[Manifest]) -> Failure:
    """The first failure of an external Keystone. Pass unavailable objects only: a recovered one keeps its message."""
    for korc in objects if access.external else ():
        for message in status.messages(korc):
            if reason := classify(message):
                where = f"{status.title(korc)} against the external Keystone at {access.auth_url}"
                return Failure(reason, f"{where}: {message}; {remedy_for(access, reason)}")
    return Failure()
