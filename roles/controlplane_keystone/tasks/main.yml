---
- name: If no Keystone is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared}
  vars: {controlplane_undeclared_service: keystone}

- name: Check that Keystone can be projected
  smalt.openstack.condition:
    type: KeystoneReady
    unless:
      - applies: "{{ smalt_plane.external }}"
        status: true
        reason: ExternallyManaged
        msg: Keystone runs at {{ smalt_plane.auth_url }}, so none is projected
        then: end_step
      - applies: "{{ 'InfrastructureReady' not in ansible_facts.smalt_holds }}"
        reason: WaitingForInfrastructure
        msg: Waiting for InfrastructureReady before projecting Keystone
        requeue: 5
      - applies: "{{ __controlplane_keystone_schedule == '' }}"
        reason: InvalidRotationInterval
        msg: >-
          spec.services.keystone.rotationInterval "{{ __controlplane_keystone_block.rotationInterval | default('') }}"
          is not a positive multiple of 24h
        then: fail

- name: Put back the keys of an earlier Keystone, with which its database is encrypted
  when: "'Keystone' not in smalt_plane.upgrade.serving"
  smalt.openstack.keystone_keys:
    to: keystone

- name: Apply the Keystone and wait for it
  when: "'Keystone' not in smalt_plane.upgrade.serving"
  ansible.builtin.import_role: &child {name: smalt.openstack.controlplane_child, rolespec_validate: false}
  vars:
    controlplane_child_service: keystone
    controlplane_child_fields: "{{ __controlplane_keystone_fields }}"

# Its old pods serve through an upgrade, also one that fails, so the other steps still take edits and rotations.
- name: Do so without holding up the other steps
  when: "'Keystone' in smalt_plane.upgrade.serving"
  ansible.builtin.import_role: *child
  vars:
    controlplane_child_service: keystone
    controlplane_child_fields: "{{ __controlplane_keystone_fields }}"
    smalt_grouped: true

- name: Report that Keystone is ready
  smalt.openstack.condition:
    type: KeystoneReady
    reason: KeystoneReady
    msg: Keystone {{ smalt_plane.services.keystone.namespace }}/{{ smalt_plane.services.keystone.child }} is ready
