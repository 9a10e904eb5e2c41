---
- name: Push the credential's Secret to the store, and read it back for K-ORC
  smalt.openstack.secret_round_trip:
    cluster: ""
    source: "{{ smalt_cr.name }}-admin-app-credential"
    push_secret: "{{ smalt_cr.name }}-admin-app-credential-backup"
    push_annotations:
      c5c3.io/push-content-hash: "{{ controlplane_clouds_yaml_content.digest }}"
      c5c3.io/push-cacert-hash: "{{ controlplane_clouds_yaml_content.ca_digest }}"
    store: "{{ smalt_plane.store }}"
    path: openstack/keystone/{{ smalt_cr.namespace }}/{{ smalt_cr.name }}/admin/app-credential
    target: "{{ smalt_cr.spec.korc.adminCredential.cloudCredentialsRef.secretName }}"
    properties: "{{ controlplane_clouds_yaml_content.remote_keys }}"
    digest: "{{ controlplane_clouds_yaml_content.digest }}"
    read_back_reason: "{{ controlplane_clouds_yaml_error_reason }}"
    on_error:
      reason: PushSecretError
  register: controlplane_clouds_yaml_result
