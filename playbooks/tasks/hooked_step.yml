---
- name: Run the site's hook before the step
  ansible.builtin.import_tasks: hook.yml
  vars: {smalt_hook: before}

- name: Run the step
  ansible.builtin.import_tasks: step.yml

- name: Go on after a step that has ended as done
  smalt.openstack.site_hook: {edge: reopen}
  vars: {smalt_despite_stop: true}

- name: Run the site's hook after the step
  ansible.builtin.import_tasks: hook.yml
  vars: {smalt_hook: after}
