---
- name: Reconcile a KeystoneService
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the KeystoneService
      smalt.openstack.begin:
        kind: KeystoneService
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.include_role: {name: smalt.openstack.registration_deletion, rolespec_validate: false}
          vars: {smalt_step: Deletion}
          tags: [always]
        - name: Finalizer
          smalt.openstack.finalizer: {names: [c5c3.io/keystoneservice-teardown]}
          vars: {smalt_step: Finalizer}
          tags: [always]
        - name: KeystoneServiceGates
          ansible.builtin.import_role: {name: smalt.openstack.registration_gates, rolespec_validate: false}
          vars: {smalt_step: KeystoneServiceGates}
          tags: [always, gates]

        - name: Run each of these even if the one before waits
          vars: {smalt_grouped: true, smalt_errors_end_pass: true}
          block:
            - name: KeystoneServiceCatalog
              ansible.builtin.import_role: {name: smalt.openstack.registration_catalog, rolespec_validate: false}
              vars: {smalt_step: KeystoneServiceCatalog, smalt_condition: CatalogReady}
              tags: [catalog, sweep]
            - name: KeystoneServiceAccount
              ansible.builtin.import_role: {name: smalt.openstack.registration_account, rolespec_validate: false}
              vars: {smalt_step: KeystoneServiceAccount, smalt_condition: AccountReady}
              tags: [account, sweep]
            - name: KeystoneServiceSweep
              ansible.builtin.import_role: {name: smalt.openstack.registration_sweep, rolespec_validate: false}
              vars: {smalt_step: KeystoneServiceSweep, smalt_condition: AccountReady}
              tags: [sweep]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
        keep_status: "{{ smalt_cr.deleting }}"
