---
# Included, since most passes skip this step and stock Ansible forks for each task that it skips.
- name: Take the upgrade one step further
  ansible.builtin.include_tasks: advance.yml
