---
- name: Leave everything if the children are orphaned
  smalt.openstack.orphans:

- name: Run the site's hook before the deletion
  ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
  vars: {smalt_hook: before_deletion, smalt_occasion: "{{ smalt_cr.metadata.uid }}"}

- name: Run the step's role
  ansible.builtin.include_role:
    name: "{{ smalt_role }}"
    rolespec_validate: false

- name: Run the site's hook after the deletion
  ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'deletion') }}"
