---
- name: Run the schema Job
  smalt.openstack.job:
    object: >-
      {{ smalt_cr | smalt.openstack.neutron_migration_job(
           __neutron_database_run.job, __neutron_database_run.arguments, neutron_database_config_map) }}
    acts_on: "{{ __neutron_database_address }}"
    metric: db_sync
    counted_as: "{{ __neutron_database_run.job }}"
    moment: migration
  register: __neutron_database_job

- name: Run the site's hook before a migration
  when: __neutron_database_job.is_new
  ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
  vars: {smalt_kind: Neutron, smalt_hook: before_migration, smalt_occasion: "{{ __neutron_database_job.occasion }}"}

- name: Run the site's hook after a migration
  when: __neutron_database_job.state == 'succeeded'
  ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
  vars: {smalt_kind: Neutron, smalt_hook: after_migration, smalt_occasion: "{{ __neutron_database_job.occasion }}"}
