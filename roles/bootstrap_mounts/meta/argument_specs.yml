---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Mount the secrets engines and the Kubernetes auth method
    options:
      smalt_needs:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.bootstrap_needs).
      bootstrap_mounts_kubernetes_addresses:
        description: Where OpenBao reaches each API server, as C([CLUSTER=]URL).
        type: list
        elements: str
      bootstrap_mounts_kubernetes_cas:
        description: The files with the CA certificates of those addresses, as C([CLUSTER=]FILE).
        type: list
        elements: str
      bootstrap_mounts_target_contexts:
        description: The kubeconfig contexts that create the token reviewers on targets, as C(CLUSTER=CONTEXT).
        type: list
        elements: str
      __bootstrap_lease:
        type: dict
        description: How long a dynamic login lasts. The role bootstrap sets it.
      smalt_kubernetes_address:
        type: list
        description: The playbook's name for C(bootstrap_mounts_kubernetes_addresses).
      smalt_kubernetes_ca:
        type: list
        description: The playbook's name for C(bootstrap_mounts_kubernetes_cas).
      smalt_target_context:
        type: list
        description: The playbook's name for C(bootstrap_mounts_target_contexts).
