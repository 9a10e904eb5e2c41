---
# Ansible picks a hook's file while it loads the tasks. It then knows a loop's item, but no registered result.
- name: Load the hook
  ansible.builtin.include_tasks: hook.yml
  loop: ["{{ smalt_plane.upgrade.hooks[__controlplane_upgrade_side] }}"]
  loop_control:
    loop_var: smalt_hook
