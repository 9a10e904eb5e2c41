---
- name: Run the OVN step alone
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Read the ControlPlane
      smalt.openstack.begin:
        kind: ControlPlane
      register: smalt_cr

    - name: Lay it out
      smalt.openstack.plane_layout:
      register: smalt_plane

    - name: OVN
      when: not ansible_facts.smalt_stopped
      ansible.builtin.import_role: {name: smalt.openstack.controlplane_ovn, rolespec_validate: false}
      vars: {smalt_step: OVN, smalt_condition: OVNReady}

    - name: Write the status
      smalt.openstack.finish:
        ready_when: [OVNReady]
