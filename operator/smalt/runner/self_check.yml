---
# Run by the fork server at start. It needs no cluster, and passes only if in-process tasks behave as stock ones do.
- name: Check the warm path
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Skip a task
      when: text == '49'
      smalt.openstack.status:
      register: skipped

    - name: Fail a task
      block:
        - name: Give an argument that the module refuses by quoting it
          smalt.openstack.status:
            then: "{{ nested.texts | last }}"
          vars:
            nested: {texts: [plain, "{{ text }}"]}
      rescue:
        - name: Compare, in a stock worker
          ansible.builtin.assert:
            that:
              - skipped is skipped
              - "'7*7' in ansible_failed_result.msg"
          register: compared

    - name: Make sure that the comparison ran
      ansible.builtin.assert:
        that: compared is succeeded
