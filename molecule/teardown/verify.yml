---
- name: Verify
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Wait until nothing of the ControlPlane is left
      ansible.builtin.command: >-
        {{ kubectl }} get controlplanes,keystones,mariadbs,memcacheds,applicationcredentials,pushsecrets,externalsecrets -o name
      changed_when: false
      register: left
      until: left is succeeded and left.stdout == ''
      retries: 30
      delay: 1
