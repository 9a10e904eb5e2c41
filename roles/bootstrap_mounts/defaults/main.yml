---
bootstrap_mounts_kubernetes_address: "{{ smalt_kubernetes_address | default('') }}"
bootstrap_mounts_kubernetes_ca: "{{ smalt_kubernetes_ca | default('') }}"
