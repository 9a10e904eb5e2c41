---
- name: Mounts
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_mounts}

- name: Stores
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_stores}

- name: Databases
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_databases}

- name: Passwords
  ansible.builtin.import_role: {name: smalt.openstack.bootstrap_passwords}

- name: Stop for anything that is in the way
  smalt.openstack.bootstrap_verdict:
