---
- name: Mounts
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_mounts, rolespec_validate: false}

- name: Stores
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_stores, rolespec_validate: false}

- name: Databases
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_databases, rolespec_validate: false}

- name: Passwords
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_passwords, rolespec_validate: false}

- name: Stop for anything that is in the way
  smalt.openstack.bootstrap_verdict:
