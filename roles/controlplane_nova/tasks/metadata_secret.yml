---
- name: Read the Secret
  smalt.openstack.read:
    cluster: "{{ __controlplane_nova_cluster }}"
    kind: Secret
    namespace: "{{ __controlplane_nova_namespace }}"
    name: "{{ __controlplane_nova_generated_secret }}"
    query:
      # A restore takes the owner reference, and leaves the label.
      generated: metadata.ownerReferences[?kind == 'ExternalSecret'] || metadata.labels."reconcile.external-secrets.io/managed"
    on_error: &on_error
      reason: NovaMetadataSecretError
  register: __controlplane_nova_live_secret

# External Secrets would overwrite it, and agents may be signing with its value.
- name: Refuse one that was not generated
  when: __controlplane_nova_live_secret.found and not (__controlplane_nova_live_secret.answers.generated or __controlplane_nova_live_secret.owned)
  smalt.openstack.wait:
    type: NovaReady
    reason: NovaMetadataSecretError
    msg: >-
      Secret {{ __controlplane_nova_namespace }}/{{ __controlplane_nova_generated_secret }} exists and was not generated for
      this ControlPlane; to keep its value, give it another name and set services.nova.metadataSharedSecretRef
    then: fail

- name: Apply the generator and its ExternalSecret
  smalt.openstack.apply:
    cluster: "{{ __controlplane_nova_cluster }}"
    objects: "{{ __controlplane_nova_secret_generator }}"
    adopt: false
    on_error: *on_error
