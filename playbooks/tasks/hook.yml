---
- name: Ask whether the hook is due
  smalt.openstack.site_hook:
    edge: enter
    occasion: "{{ smalt_occasion | default(none) }}"
  register: smalt_private_hook

# The stock playbooks have this guard for every task. A playbook of one's own may not.
- name: Run the hook until it waits or fails
  when:
    - smalt_private_hook.due | default(false)
    - ansible_facts.smalt_stopped not in ['pass', smalt_private_hook.step.name]
  block:
    - name: Run the site's tasks
      ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'body') }}"

    - name: Remember that the hook has succeeded
      smalt.openstack.site_hook:
        edge: leave
        occasion: "{{ smalt_occasion | default(none) }}"
  rescue:
    - name: Fail the step with the hook's error
      smalt.openstack.site_hook:
        edge: fail
        task: "{{ ansible_failed_task.name or ansible_failed_task.action }}"
        msg: "{{ 'no_log hides the cause' if ansible_failed_task.no_log else ansible_failed_result.msg | default('it gave no message') }}"
