---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Install a ControlPlane
      ansible.builtin.command: "{{ ansible_playbook_python | dirname }}/smalt apply -f {{ examples }}/controlplane-minimal.yaml"
      changed_when: true

    - name: Begin its deletion
      ansible.builtin.command: "{{ kubectl }} delete controlplane cloud --wait=false"
      changed_when: true
