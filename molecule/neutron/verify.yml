---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    neutron: "{{ neutron_read.stdout | from_json }}"
    deployments: "{{ deployments_read.stdout | from_json }}"
    reasons: "{{ neutron.status.conditions | items2dict(key_name='type', value_name='reason') }}"
  tasks:
    - name: Read the Neutron
      ansible.builtin.command: "{{ kubectl }} get neutron neutron-basic -o json"
      changed_when: false
      register: neutron_read

    - name: Read the Deployments
      ansible.builtin.command: "{{ kubectl }} get deployments -o json"
      changed_when: false
      register: deployments_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - "'Reconciling' not in reasons"
          - neutron.status.installedRelease == '2026.1'
          - neutron.status.endpoint == 'http://neutron-basic.openstack.svc.cluster.local:9696'
          - >-
            deployments['items'] | map(attribute='metadata.name') | sort
            == ['neutron-basic', 'neutron-basic-ovn-maintenance-worker', 'neutron-basic-periodic-workers']
