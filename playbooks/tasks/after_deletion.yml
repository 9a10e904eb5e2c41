---
- name: Go on after a step that has ended as done
  smalt.openstack.site_hook: {edge: reopen}
  vars: {smalt_despite_stop: true}

- name: Run the hook
  ansible.builtin.import_tasks: hook.yml
  vars: {smalt_hook: after_deletion, smalt_occasion: "{{ smalt_cr.metadata.uid }}"}

- name: End the pass
  smalt.openstack.status: {then: end_pass}
