---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    plane: "{{ plane_read.stdout | from_json }}"
    neutron: "{{ neutron_read.stdout | from_json }}"
    reasons: "{{ plane.status.conditions | items2dict(key_name='type', value_name='reason') }}"
    ready_services: "{{ plane.status.services | selectattr('ready') | map(attribute='name') }}"
  tasks:
    - name: Read the ControlPlane
      ansible.builtin.command: "{{ kubectl }} get controlplane cloud -o json"
      changed_when: false
      register: plane_read

    - name: Read its Neutron
      ansible.builtin.command: "{{ kubectl }} get neutron cloud-neutron -o json"
      changed_when: false
      register: neutron_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - ready_services == ['keystone', 'horizon', 'glance', 'placement', 'barbican', 'neutron', 'cinder', 'nova']
          - neutron.status.installedRelease == plane.spec.openStackRelease
