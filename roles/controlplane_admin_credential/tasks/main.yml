---
- name: Wait for the mint
  when: "'KORCReady' not in ansible_facts.smalt_holds"
  smalt.openstack.wait:
    type: AdminCredentialReady
    unless:
      - applies: "{{ ansible_facts.smalt_reasons.KORCReady | default('') in ['AuthenticationFailed', 'CredentialDrift'] }}"
        reason: CredentialDrift
        msg: >-
          The Keystone at {{ smalt_plane.auth_url }} no longer accepts the admin of
          Secret {{ smalt_plane.admin_password.namespace }}/{{ smalt_plane.admin_password.name }}; update that Secret.
          Smalt never repairs an external installation
        requeue: 10
    reason: WaitingForKORC
    msg: Waiting for KORCReady
    requeue: 10

- name: Wait for the secret store
  smalt.openstack.secret_gate:
    cluster: ""
    store:
      kind: "{{ smalt_plane.store.kind }}"
      name: "{{ smalt_plane.store.name }}"
      requeue: 10
    on_error:
      reason: SecretStoreError

- name: Wait until K-ORC has a clouds.yaml at all
  smalt.openstack.read:
    cluster: ""
    kind: ExternalSecret
    name: "{{ __controlplane_admin_credential_copy }}"
    gate:
      until: ready
      reason: WaitingForCloudsYaml
      msg: ExternalSecret {{ smalt_cr.namespace }}/{{ __controlplane_admin_credential_copy }} has not synced
      requeue: 10
    on_error:
      reason: CloudsYamlError

- name: Write the credential as a clouds.yaml, and compare it with K-ORC's copy
  smalt.openstack.admin_credential:
    cluster: ""
  register: __controlplane_admin_credential_committed

- name: Send it to K-ORC
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_clouds_yaml}
  vars:
    controlplane_clouds_yaml_content: "{{ __controlplane_admin_credential_committed.content }}"
    controlplane_clouds_yaml_error_reason: CloudsYamlError

- name: Wait until the store and K-ORC's copy hold this very credential
  smalt.openstack.condition:
    type: AdminCredentialReady
    unless:
      - applies: "{{ controlplane_clouds_yaml_result.push_problem != '' }}"
        reason: WaitingForPushSecret
        msg: "{{ controlplane_clouds_yaml_result.push_problem }}"
        requeue: 10
    holds: "{{ __controlplane_admin_credential_committed.delivered or controlplane_clouds_yaml_result.planned }}"
    reason: AdminCredentialReady
    msg: The admin application credential is in the secret store, and K-ORC logs in with it
    otherwise:
      reason: "{{ 'CloudsYamlSyncStuck' if __controlplane_admin_credential_committed.overdue else 'WaitingForCloudsYamlSync' }}"
      msg: >-
        Secret {{ smalt_cr.namespace }}/{{ __controlplane_admin_credential_copy }} does not hold the current application
        credential{{ ', over 15 minutes after the mint' if __controlplane_admin_credential_committed.overdue else ' yet' }}
      requeue: 10

- name: Revoke the credentials before it, each once its grace period is over
  smalt.openstack.superseded_credentials:
    cluster: ""
  register: __controlplane_admin_credential_superseded

# The new one works, so no condition turns false while K-ORC gets on.
- name: Wait until Keystone has confirmed that
  when: __controlplane_admin_credential_superseded.remaining != ''
  smalt.openstack.wait:
    type: KORCReady
    unless:
      - applies: "{{ __controlplane_admin_credential_superseded.stuck }}"
        reason: ReMintStalled
        msg: For over 5 minutes K-ORC has failed to revoke {{ __controlplane_admin_credential_revoking }}
        requeue: 10
    msg: Waiting for K-ORC to revoke {{ __controlplane_admin_credential_revoking }}
    requeue: 10
