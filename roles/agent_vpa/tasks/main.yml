---
- name: Keep the autoscaler of the DaemonSet
  ansible.builtin.import_role:
    name: smalt.openstack.vpa
  vars:
    vpa_workloads:
      - kind: DaemonSet
        name: "{{ smalt_cr.name }}-metadata-agent"
        policy: "{{ smalt_cr.spec.verticalAutoscaling | default(none) }}"
