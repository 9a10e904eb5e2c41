---
- name: Wait for the store and the credentials, and digest the passwords
  smalt.openstack.secret_gate:
    store: "{{ smalt_cr.spec.secretStoreRef | default({'name': 'openbao-cluster-store'}) }}"
    escape: true
    secrets:
      - name: "{{ smalt_cr.spec.database.secretRef.name }}"
        required_keys: [username, password]
        noun: database credentials
        reason: WaitingForDBCredentials
      - name: "{{ smalt_cr.spec.serviceUser.secretRef.name }}"
        required_keys: ["{{ smalt_cr.spec.serviceUser.secretRef.key }}"]
        noun: service-user credentials
        reason: WaitingForServiceUserCredentials
        digest_as: authtoken
      - name: "{{ smalt_cr.spec.nova.serviceUser.secretRef.name | default(none) }}"
        required_keys: ["{{ smalt_cr.spec.nova.serviceUser.secretRef.key | default('') }}"]
        noun: Nova notifier credentials
        reason: WaitingForNovaNotifierCredentials
        digest_as: nova-notifier
  register: neutron_secrets_result

- name: Report the credentials as available
  smalt.openstack.condition:
    type: SecretsReady
    reason: SecretsAvailable
