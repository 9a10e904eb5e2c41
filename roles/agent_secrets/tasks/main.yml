---
- name: Wait for Nova's shared secret and CA bundle, where they are named
  smalt.openstack.secret_gate:
    escape: true
    secrets:
      - name: "{{ smalt_cr.spec.novaMetadata.sharedSecretRef.name | default(none) }}"
        required_keys: ["{{ smalt_cr.spec.novaMetadata.sharedSecretRef.key | default('') }}"]
        noun: Nova metadata shared secret
        reason: WaitingForNovaSharedSecret
        digest_as: metadata-secret
      # Neutron reads the bundle on every request, so a new one needs no restart.
      - name: "{{ smalt_cr.spec.novaMetadata.caBundleSecretRef.name | default(none) }}"
        required_keys: ["{{ __agent_secrets_ca_key }}"]
        noun: Nova metadata CA bundle (key "{{ __agent_secrets_ca_key }}")
        reason: WaitingForNovaMetadataCA
  register: agent_secrets_result

- name: Derive the transport URL Secret
  when: "'messaging' in smalt_cr.spec"
  smalt.openstack.transport_url:
    name: "{{ smalt_cr.name }}-transport-url"
    messaging: "{{ smalt_cr.spec.messaging }}"
  register: agent_secrets_transport

- name: Report the credentials as available
  smalt.openstack.condition:
    type: SecretsReady
    reason: SecretsAvailable
