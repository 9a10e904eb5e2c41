---
- name: Delete the secret store
  smalt.openstack.delete:
    cluster: ""
    kinds: [BarbicanSecretStore]
    namespace: "{{ smalt_plane.services.barbican.namespace }}"
    names: ["{{ smalt_plane.services.barbican.child }}-store"]
    on_error:
      reason: BarbicanSecretStoreError

- name: Wait until it is gone
  smalt.openstack.wait:
    type: BarbicanReady
    reason: RecreatingBarbicanSecretStore
    msg: >-
      BarbicanSecretStore {{ smalt_plane.services.barbican.namespace }}/{{ smalt_plane.services.barbican.child }}-store
      is being deleted and will be created again, because its Barbican, type, mode and KV mount cannot be changed in place
    requeue: 15
