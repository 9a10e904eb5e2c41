---
argument_specs:
  main:
    short_description: Mount the secrets engines and the Kubernetes auth method
    options:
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
