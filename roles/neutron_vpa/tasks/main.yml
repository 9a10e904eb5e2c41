---
- name: Keep the autoscalers of the three Deployments
  ansible.builtin.import_role:
    name: smalt.openstack.vpa
  vars:
    vpa_workloads:
      - kind: Deployment
        name: "{{ smalt_cr.name }}"
        policy: "{{ smalt_cr.spec.deployment.verticalAutoscaling | default(none) }}"
      - kind: Deployment
        name: "{{ smalt_cr.name }}-periodic-workers"
        policy: "{{ smalt_cr.spec.workers.deployment.verticalAutoscaling | default(none) }}"
      - kind: Deployment
        name: "{{ smalt_cr.name }}-ovn-maintenance-worker"
        policy: "{{ smalt_cr.spec.workers.deployment.verticalAutoscaling | default(none) }}"
