---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    neutron: "{{ neutron_read.stdout | from_json }}"
    children: "{{ children_read.stdout | from_json }}"
    reasons: "{{ neutron.status.conditions | items2dict(key_name='type', value_name='reason') }}"
    containers: "{{ children['items'] | map(attribute='spec.template.spec.containers.0') }}"
    jobs: "{{ containers | map(attribute='name') | select('match', 'db-') | sort }}"
  tasks:
    - name: Read the Neutron
      ansible.builtin.command: "{{ kubectl }} get neutron neutron-basic -o json"
      changed_when: false
      register: neutron_read

    - name: Read the Jobs and Deployments
      ansible.builtin.command: "{{ kubectl }} get jobs,deployments -o json"
      changed_when: false
      register: children_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - neutron.status.installedRelease == '2026.2'
          - neutron.status.upgradePhase is undefined
          - jobs == ['db-contract', 'db-expand', 'db-migrate', 'db-sync']
          - containers | selectattr('name', 'eq', 'dump') | length == 1
          - children['items'] | map(attribute='spec.template.spec.imagePullSecrets.0.name') | unique == ['mirror']
          - containers | rejectattr('name', 'eq', 'dump') | map(attribute='image') | unique == ['ghcr.io/c5c3/neutron:2026.2']
