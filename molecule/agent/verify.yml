---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    agent: "{{ agent_read.stdout | from_json }}"
    daemon_set: "{{ daemon_set_read.stdout | from_json }}"
    reasons: "{{ agent.status.conditions | items2dict(key_name='type', value_name='reason') }}"
  tasks:
    - name: Read the agent
      ansible.builtin.command: "{{ kubectl }} get neutronmetadataagent compute -o json"
      changed_when: false
      register: agent_read

    - name: Read its DaemonSet
      ansible.builtin.command: "{{ kubectl }} get daemonset compute-metadata-agent -o json"
      changed_when: false
      register: daemon_set_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - agent.status.numberReady == agent.status.desiredNumberScheduled
          - agent.status.installedImage == 'ghcr.io/c5c3/neutron:2026.1'
          - daemon_set.spec.template.spec.hostNetwork
          - daemon_set.spec.template.spec.initContainers[0].name == 'wait-for-chassis'
