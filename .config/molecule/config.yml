---
# What all scenarios share. Each runs on the controller against a sandbox, so there are no instances.
prerun: false
dependency:
  enabled: false
driver:
  name: default
  options:
    managed: false
platforms:
  - name: localhost
provisioner:
  name: ansible
  env:
    KUBECONFIG: ${MOLECULE_EPHEMERAL_DIRECTORY}/kubeconfig
  config_options:
    defaults:
      # Otherwise Ansible looks for a task's result a thousand times a second, for as long as `converge` runs.
      internal_poll_interval: 0.005
  inventory:
    host_vars:
      localhost:
        ansible_connection: local
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
        examples: "{{ lookup('env', 'MOLECULE_PROJECT_DIRECTORY') }}/examples"
        scenario: "{{ lookup('env', 'MOLECULE_SCENARIO_DIRECTORY') }}"
        stage: "{{ lookup('env', 'MOLECULE_EPHEMERAL_DIRECTORY') }}"
        kubectl: "{{ stage }}/kubectl --namespace openstack"
        smalt_namespace: openstack
        # A scenario that is stuck then says on what.
        smalt_timeout: 400
  playbooks:
    create: ../shared/create.yml
    destroy: ../shared/destroy.yml
scenario:
  test_sequence: [create, prepare, converge, idempotence, verify, destroy]
