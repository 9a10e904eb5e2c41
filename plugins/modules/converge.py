"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: converge
short_description: Apply manifests, and reconcile them until they are Ready
description:
  - Does what C(smalt apply) does. It validates the files, installs Smalt's CRDs where they are absent, stores every
    object, and runs passes for the resources and for those that they project until all are done.
  - It fails as soon as one is stalled, with the root cause, such as the error of a pod that keeps crashing.
  - Where an operator is running, it leaves the passes to the operator and follows along.
  - Passes are faster where the Python package C(smalt) is installed. Without it, each is one C(ansible-playbook).
extends_documentation_fragment: [smalt.openstack.common.standalone, smalt.openstack.common.connection]
attributes:
  check_mode:
    description: Stores nothing, and reports what C(smalt plan) would.
    support: full
  diff_mode:
    description: In check mode, shows each object that would change, with Secret values and their digests hidden.
    support: partial
    details: A real run lists its changes without diffs.
options:
  files:
    description:
      - YAML or JSON files, or folders of them. Their text is never a template.
      - V(kustomize:FOLDER) stands for what C(kubectl kustomize) builds from the folder.
    type: list
    elements: path
    default: []
  definition:
    description:
      - Manifests that come after those of the files, as an object, as YAML or JSON text, or as a list of either. They
        are never written to a disk, so they may hold a vaulted password.
    type: raw
  state:
    description:
      - V(absent) does what C(smalt delete --yes) does. It deletes only Smalt's own kinds, so Secrets and namespaces
        stay.
    type: str
    choices: [present, absent]
    default: present
  wait:
    description:
      - If false, the objects are only stored or deleted, and the rest is left to an operator or a later run.
      - A deletion still waits for registrations and agents before it deletes the plane or Neutron that they need.
    type: bool
    default: true
  site:
    description: The folder with the site's hooks and patches. By default C(smalt_site), and then E(SMALT_SITE).
    type: str
  force_site:
    description: Write even if the operator has another site. By default C(smalt_force_site).
    type: bool
  timeout:
    description: Seconds after which the task fails, saying what is still awaited.
    type: float
    default: 1800
"""

EXAMPLES = r"""
- name: Bring the control plane up
  smalt.openstack.converge:
    files: [cloud.yaml]
    timeout: 3600

- name: Apply a template
  smalt.openstack.converge:
    definition: "{{ lookup('ansible.builtin.template', 'cloud.yaml.j2') }}"
"""

RETURN = r"""
applied:
  description: The C(kind), C(namespace), C(name) and C(action) of each object in the files and of each new CRD.
  type: list
  elements: dict
  returned: with O(state=present), outside check mode
deleted:
  description: The C(kind), C(namespace) and C(name) of each object whose deletion was asked for.
  type: list
  elements: dict
  returned: with O(state=absent), outside check mode
resources:
  description: The C(kind), C(namespace), C(name), C(state) and C(message) of each resource that was reconciled.
  type: list
  elements: dict
  returned: always
changes:
  description: The C(action), C(cluster), C(apiVersion), C(kind), C(namespace) and C(name) of each write of a pass.
  type: list
  elements: dict
  returned: always
"""
