---
# Ansible cannot import into a file whose own name is a template of results.
- name: Run the phase's Job
  ansible.builtin.include_tasks: migrate.yml
  vars:
    __neutron_database_run: "{{ __neutron_database_phase }}"

- name: Wait for the Job
  smalt.openstack.condition:
    type: DatabaseReady
    unless:
      - applies: "{{ __neutron_database_job.state == 'failed' }}"
        reason: "{{ __neutron_database_phase.title }}Failed"
        msg: "{{ __neutron_database_phase.title }} job {{ __neutron_database_job.name }} failed: {{ __neutron_database_job.failure }}"
        event: Warning
        then: fail
      - applies: "{{ __neutron_database_job.state == 'running' }}"
        reason: "{{ __neutron_database_phase.title }}InProgress"
        msg: "{{ __neutron_database_phase.title }} phase running: {{ __neutron_database_gate.path }}"
        requeue: 30

# After the last phase the chain goes on, and the next pass runs db-sync with the new image.
- name: Enter the next phase
  smalt.openstack.condition:
    type: DatabaseReady
    unless:
      - applies: true
        status: "{{ __neutron_database_gate.need == 'Contracting' }}"
        reason: "{{ __neutron_database_phase.next.reason }}"
        msg: "{{ __neutron_database_phase.next.msg }}"
        fields: "{{ __neutron_database_phase.next.fields }}"
        event: Normal
        event_reason: "{{ __neutron_database_phase.event }}"
        then: "{{ 'end_step' if __neutron_database_gate.need == 'Contracting' else 'wait' }}"
        requeue: 0
