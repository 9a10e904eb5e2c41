---
- name: Write the admin password as a clouds.yaml, and generate the credential's value
  smalt.openstack.admin_logins:
    cluster: ""
  register: __controlplane_korc_logins

- name: Import the admin's domain and user
  smalt.openstack.korc:
    cluster: ""
    objects:
      - kind: Domain
        name: "{{ smalt_cr.name }}-domain-default"
        filter:
          name: "{{ smalt_cr.spec.korc.adminCredential.domainName }}"
      - kind: User
        name: "{{ smalt_cr.name }}-user-admin"
        filter:
          name: "{{ smalt_cr.spec.korc.adminCredential.userName }}"
          domainRef: "{{ smalt_cr.name }}-domain-default"
    on_error:
      reason: AdminImportError
  register: __controlplane_korc_imports

- name: Give K-ORC a login for the imports
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_clouds_yaml}
  vars:
    controlplane_clouds_yaml_content: "{{ __controlplane_korc_logins.content }}"
    controlplane_clouds_yaml_error_reason: ExternalSecretError

# Keystone lets only the user who is logged in create a credential, so the working one would go for nothing.
- name: Stop if the imports hold another admin
  when: __controlplane_korc_imports.outdated != ''
  smalt.openstack.wait:
    type: KORCReady
    reason: AdminImportError
    msg: "{{ __controlplane_korc_imports.outdated }}"
    then: fail

- name: Ask for the credential and log in with it, or supersede one that is out of date
  smalt.openstack.application_credential:
    cluster: ""
    user: "{{ smalt_cr.name }}-user-admin"
    password_digest: "{{ __controlplane_korc_logins.password_digest }}"
    restricted: "{{ smalt_cr.spec.korc.adminCredential.applicationCredential.restricted }}"
    access_rules: "{{ smalt_cr.spec.korc.adminCredential.applicationCredential.accessRules | default([]) }}"
    on_error:
      reason: ApplicationCredentialError
  register: controlplane_korc_result

- name: Report why it is not minted
  when: not controlplane_korc_result.available or (controlplane_korc_result.terminal ~ __controlplane_korc_retry_error) != ''
  ansible.builtin.include_tasks: unminted.yml

- name: Report that it is minted
  smalt.openstack.condition:
    type: KORCReady
    reason: ApplicationCredentialMinted
    msg: >-
      The admin application credential is minted and available{{
      controlplane_korc_result.unproven and ', but unproven now. ' ~ controlplane_korc_result.unproven }}
