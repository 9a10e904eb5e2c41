---
- name: Notify
  ansible.builtin.import_tasks: ../../tasks/notify.yml
