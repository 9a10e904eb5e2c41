---
argument_specs:
  main:
    short_description: Mount the secrets engines and the Kubernetes auth method
    options:
      bootstrap_mounts_kubernetes_address:
        description: Where OpenBao reaches the API server.
        type: str
      bootstrap_mounts_kubernetes_ca:
        description: The file with the CA certificate of that address.
        type: str
