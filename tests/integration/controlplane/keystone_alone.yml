---
- name: Run only the Keystone step
  hosts: localhost
  gather_facts: false
  tasks:
    - smalt.openstack.begin: {kind: ControlPlane}
      register: smalt_cr
    - smalt.openstack.plane_layout:
      register: smalt_plane
    - ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone}
      when: ansible_facts.smalt_stopped == ''
      vars: {smalt_step: Keystone, smalt_condition: KeystoneReady}
    - smalt.openstack.finish:
