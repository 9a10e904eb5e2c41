---
- name: Run the hooks once for each generation
  vars: {smalt_step: ReadyHooks, smalt_occasion: "generation-{{ smalt_cr.metadata.generation }}"}
  block:
    - name: Run the hook that Ready waits for
      ansible.builtin.import_tasks: hook.yml
      vars: {smalt_hook: before_ready, smalt_condition: Ready}

    - name: Run the hook that follows Ready
      ansible.builtin.import_tasks: hook.yml
      vars: {smalt_hook: after_ready, smalt_condition: AfterReadyHookDone}
