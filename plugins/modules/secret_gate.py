"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: secret_gate
short_description: (Internal) Wait for a secret store and for credentials
description:
  - Checks the store first, so that an outage of the backend shows even while old Secrets are still there, and then
    each Secret in turn. The first miss turns the step's condition false, with a message that says whether the
    ExternalSecret is absent, has not synced, or delivered the wrong keys.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  escape:
    description:
      - Copy each digested value that holds a dollar sign into the Secret C(<name>-escaped-passwords), escaped for
        oslo.config. A copy is removed once no workload or pod of the resource refers to it.
    type: bool
    default: false
  store:
    description: The External Secrets store that must be ready.
    type: dict
    suboptions:
      kind:
        description: Its kind.
        type: str
        choices: [ClusterSecretStore, SecretStore]
        default: ClusterSecretStore
      name:
        description: Its name.
        type: str
        required: true
      namespace:
        description: The namespace of a SecretStore. By default the resource's own.
        type: str
      requeue:
        description: Seconds until the next pass while it is not ready. By default 15.
        type: float
  secrets:
    description: The Secrets that must exist in the resource's namespace.
    type: list
    elements: dict
    default: []
    suboptions:
      name:
        description: The Secret. An entry without a name is skipped.
        type: str
      required_keys:
        description: The keys that it must have.
        type: list
        elements: str
        required: true
      noun:
        description: What messages call it, as written inside a sentence.
        type: str
        required: true
      reason:
        description: The reason while it is missing.
        type: str
        required: true
      digest_as:
        description: Return the digest of the first key under this name.
        type: str
"""

EXAMPLES = r"""
- name: Wait for the service password
  smalt.openstack.secret_gate:
    store:
      name: openbao-cluster-store
    secrets:
      - name: keystone-admin
        required_keys: [password]
        noun: service-user credentials
        reason: WaitingForServiceUserCredentials
        digest_as: authtoken
"""

RETURN = r"""
escaped:
  description: The names of the digests whose values were copied, which are their keys in the copy.
  type: list
  elements: str
  returned: unless the step stopped
digests:
  description: The keyed digests that were asked for.
  type: dict
  returned: unless the step stopped
"""
