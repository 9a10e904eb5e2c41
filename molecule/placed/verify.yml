---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    neutron: "{{ neutron_read.stdout | from_json }}"
    here: "{{ here_read.stdout | from_json }}"
    api: "{{ api_read.stdout | from_json }}"
    reasons: "{{ neutron.status.conditions | items2dict(key_name='type', value_name='reason') }}"
  tasks:
    - name: Read the Neutron
      ansible.builtin.command: "{{ kubectl }} get neutron neutron-basic -o json"
      changed_when: false
      register: neutron_read

    - name: Read the Deployments of the management cluster
      ansible.builtin.command: "{{ kubectl }} get deployments -o json"
      changed_when: false
      register: here_read

    - name: Read the API Deployment on the target
      ansible.builtin.command: "{{ kubectl }} --kubeconfig {{ stage }}/edge.kubeconfig get deployment neutron-basic -o json"
      changed_when: false
      register: api_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - "'openstack.c5c3.io/remote-children' in neutron.metadata.finalizers"
          - here['items'] == []
          - api.metadata.labels['openstack.c5c3.io/owner-name'] == 'neutron-basic'
          - api.metadata.ownerReferences is undefined
