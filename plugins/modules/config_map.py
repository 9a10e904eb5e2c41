"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: config_map
short_description: (Internal) Store config files in a ConfigMap named after their content
description:
  - Creates the immutable ConfigMap C(<base_name>-<hash>) and prunes older ones. One that a workload or a pod
    still mounts is never pruned. Any failure has reason C(ConfigError).
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  base_name:
    description: The name without the hash.
    type: str
    required: true
  files:
    description: The text of each file, by name.
    type: dict
    required: true
  keep:
    description: How many older ConfigMaps to keep.
    type: int
    default: 3
  mounted_by:
    description: The kind of the workloads that mount them.
    type: str
    default: Deployment
  with_secret_options:
    description:
      - Store the resource's secret options, from C(extraConfig) and C(extraConfigFrom), in a Secret of the same name.
        While a Secret cannot supply one, the step waits with reason C(WaitingForOptionSecret).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Store the config
  smalt.openstack.config_map:
    base_name: neutron-config
    files:
      neutron.conf: "{{ sections | smalt.openstack.ini }}"
"""

RETURN = r"""
name:
  description: The name of the ConfigMap.
  type: str
  returned: unless the step stopped
"""
