---
bootstrap_mounts_kubernetes_addresses: "{{ [smalt_kubernetes_address | default([])] | flatten }}"
bootstrap_mounts_kubernetes_cas: "{{ [smalt_kubernetes_ca | default([])] | flatten }}"
bootstrap_mounts_target_contexts: "{{ [smalt_target_context | default([])] | flatten }}"
