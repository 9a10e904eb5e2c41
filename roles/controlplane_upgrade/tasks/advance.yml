---
# Whatever waits or fails here keeps every service on its release, and the other steps go on.
- name: Run the site's hooks
  vars:
    smalt_kind: ControlPlane
    smalt_condition: UpgradeHooksDone
    smalt_occasion: "{{ smalt_cr.spec.openStackRelease }}"
  block:
    - name: Run the hook after the service that is verified
      when: smalt_plane.upgrade.hooks.after != ''
      ansible.builtin.include_tasks: service_hook.yml
      vars:
        __controlplane_upgrade_side: after

    - name: Run the hook before the upgrade
      when: smalt_plane.upgrade.due != ''
      ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
      vars: {smalt_hook: before_upgrade}

    - name: Run the hook before the service that is due
      when: smalt_plane.upgrade.hooks.before != ''
      ansible.builtin.include_tasks: service_hook.yml
      vars:
        __controlplane_upgrade_side: before

# A service keeps its release unless this task has run: see controlplane_child.
- name: Give the new release to the service that is due
  smalt.openstack.plane_upgrade:
    upgrade: "{{ smalt_plane.upgrade }}"
  register: controlplane_upgrade_result
