"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: secret_round_trip
short_description: (Internal) Push a Secret to the secret store and read it back
description:
  - Applies a PushSecret and an ExternalSecret in the resource's namespace. Neither watches what it copies, so each
    is annotated with the content's digest, which makes it run once for each change. The path leaves the store with
    the PushSecret, unless O(keep) is set.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  source:
    description: The Secret to push, whole.
    type: str
    required: true
  push_secret:
    description: The name of the PushSecret.
    type: str
    required: true
  store:
    description: The C(kind) and C(name) of the store.
    type: dict
    required: true
  path:
    description: The path in the store.
    type: str
    required: true
  target:
    description: The name of the ExternalSecret, and of the Secret that it makes.
    type: str
    required: true
  properties:
    description: The keys to read back.
    type: list
    elements: str
    required: true
  digest:
    description: A digest of the content.
    type: str
    required: true
  push_annotations:
    description: The PushSecret's annotations, whose change makes it push again.
    type: dict
    required: true
  after_push:
    description: Whether to leave the ExternalSecret alone until the PushSecret is ready.
    type: bool
    default: false
  keep:
    description: Whether the path outlives the PushSecret.
    type: bool
    default: false
  read_back_reason:
    description: The condition's reason if the ExternalSecret cannot be written.
    type: str
"""

EXAMPLES = r"""
- name: Deliver the credentials through the store
  smalt.openstack.secret_round_trip:
    cluster: ""
    source: designate-source
    push_secret: designate-backup
    store: {kind: SecretStore, name: openbao-tenant-store}
    path: openstack/keystone/dns/designate/service-accounts/credentials
    target: designate-credentials
    properties: [password, clouds.yaml]
    digest: "{{ written.digest }}"
    push_annotations:
      c5c3.io/keystoneservice-push-hash: "{{ written.digest }}"
"""

RETURN = r"""
push_problem:
  description: Why the PushSecret is not ready, or empty.
  type: str
  returned: unless the step stopped
read_problem:
  description: Why the ExternalSecret is not ready, or empty.
  type: str
  returned: unless the step stopped
planned:
  description: Whether check mode has planned a new read, whose result later tasks should take for granted.
  type: bool
  returned: unless the step stopped
"""
