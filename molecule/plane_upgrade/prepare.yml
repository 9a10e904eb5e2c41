---
- name: Prepare
  hosts: localhost
  gather_facts: false
  vars:
    apply: "{{ ansible_playbook_python | dirname }}/smalt apply -f -"
    plane: "{{ lookup('file', scenario ~ '/files/plane.yaml') | from_yaml }}"
  tasks:
    - name: Install 2026.1
      ansible.builtin.command:
        cmd: "{{ apply }}"
        stdin: "{{ plane | combine({'spec': {'openStackRelease': '2026.1'}}, recursive=true) | to_json }}"
      changed_when: true

    - name: Upgrade as far as a hold before Horizon
      ansible.builtin.command:
        cmd: "{{ apply }}"
        stdin: "{{ plane | combine({'metadata': {'annotations': {'smalt/hold-upgrade': 'horizon'}}}, recursive=true) | to_json }}"
      changed_when: true
      register: held
      failed_when: held.rc != 1 or 'UpgradeHeld' not in held.stderr or 'horizon is held on 2026.1' not in held.stdout

    - name: Lift the hold
      ansible.builtin.command: "{{ kubectl }} annotate controlplane cloud smalt/hold-upgrade-"
      changed_when: true
