---
- name: Reconcile a KeystoneService
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {smalt_kind: KeystoneService, ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the KeystoneService
      smalt.openstack.begin:
        kind: KeystoneService
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')] or smalt_despite_stop is defined
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.import_tasks: tasks/deletion.yml
          vars: {smalt_step: Deletion, smalt_role: smalt.openstack.registration_deletion}
          tags: [always]
        - name: Finalizer
          smalt.openstack.finalizer: {names: [c5c3.io/keystoneservice-teardown]}
          vars: {smalt_step: Finalizer}
          tags: [always]
        - name: KeystoneServiceGates
          ansible.builtin.import_tasks: &step "{{ lookup('smalt.openstack.site_tasks', 'step') }}"
          vars: {smalt_step: KeystoneServiceGates, smalt_role: smalt.openstack.registration_gates}
          tags: [always, gates]

        - name: Run each of these even if the one before waits
          vars: {smalt_grouped: true, smalt_errors_end_pass: true}
          block:
            - name: KeystoneServiceCatalog
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: KeystoneServiceCatalog, smalt_condition: CatalogReady, smalt_role: smalt.openstack.registration_catalog}
              tags: [catalog, sweep]
            - name: KeystoneServiceAccount
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: KeystoneServiceAccount, smalt_condition: AccountReady, smalt_role: smalt.openstack.registration_account}
              tags: [account, sweep]
            - name: KeystoneServiceSweep
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: KeystoneServiceSweep, smalt_condition: AccountReady, smalt_role: smalt.openstack.registration_sweep}
              tags: [sweep]

        - name: Run the site's hooks for Ready
          ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'ready') }}"
          tags: [always]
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
