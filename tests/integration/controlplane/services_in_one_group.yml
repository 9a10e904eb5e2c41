---
- name: Run Keystone and the services that need it as one group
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

    - name: Run each of these whatever the others do
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      vars: {smalt_grouped: true}
      block:
        - name: Keystone
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone, rolespec_validate: false}
          vars: {smalt_step: Keystone, smalt_condition: KeystoneReady}
        - name: Horizon
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_horizon, rolespec_validate: false}
          vars: {smalt_step: Horizon, smalt_condition: HorizonReady}
        - name: Glance
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_glance, rolespec_validate: false}
          vars: {smalt_step: Glance, smalt_condition: GlanceReady}
        - name: Placement
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_placement, rolespec_validate: false}
          vars: {smalt_step: Placement, smalt_condition: PlacementReady}
        - name: Barbican
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_barbican, rolespec_validate: false}
          vars: {smalt_step: Barbican, smalt_condition: BarbicanReady}
        - name: Neutron
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_neutron, rolespec_validate: false}
          vars: {smalt_step: Neutron, smalt_condition: NeutronReady}
        - name: Cinder
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_cinder, rolespec_validate: false}
          vars: {smalt_step: Cinder, smalt_condition: CinderReady}
        - name: Nova
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_nova, rolespec_validate: false}
          vars: {smalt_step: Nova, smalt_condition: NovaReady}

    - name: Write the status
      smalt.openstack.finish:
        ready_when: [KeystoneReady]
