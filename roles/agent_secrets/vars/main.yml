---
__agent_secrets_ca_key: "{{ smalt_cr.spec.novaMetadata.caBundleSecretRef.key | default('') }}"
