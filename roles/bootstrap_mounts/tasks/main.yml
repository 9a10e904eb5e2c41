---
- name: Mount the key-value store, the database engine and the Kubernetes auth method
  smalt.openstack.openbao_mounts:
    engines: "{{ __bootstrap_mounts_stores + __bootstrap_mounts_database_engines }}"
    auth_methods: "{{ __bootstrap_mounts_auth_methods }}"

- name: Tell OpenBao how to check a service account's token
  smalt.openstack.openbao_token_review:
    servers: "{{ smalt_needs.servers }}"
    targets: "{{ smalt_needs.targets }}"
    addresses: "{{ bootstrap_mounts_kubernetes_addresses }}"
    ca_files: "{{ bootstrap_mounts_kubernetes_cas }}"
    contexts: "{{ bootstrap_mounts_target_contexts }}"
    reviewer:
      namespace: kube-system
      name: openbao-token-reviewer
      cluster_role: system:auth-delegator
