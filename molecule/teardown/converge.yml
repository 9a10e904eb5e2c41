---
- name: Look for the ControlPlane
  hosts: localhost
  gather_facts: false
  tasks:
    - name: List the ControlPlanes
      ansible.builtin.command: "{{ kubectl }} get controlplanes -o name"
      changed_when: false
      register: planes

- name: Run one stock pass
  when: planes.stdout != ''
  ansible.builtin.import_playbook: smalt.openstack.controlplane
  vars:
    smalt_name: cloud

- name: Go on until it is gone
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Drive the teardown
      when: planes.stdout != ''
      ansible.builtin.command: "{{ ansible_playbook_python | dirname }}/smalt delete --drop-data --yes -f {{ examples }}/controlplane-minimal.yaml"
      changed_when: true
