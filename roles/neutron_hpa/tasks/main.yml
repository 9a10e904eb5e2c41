---
- name: Remove the autoscaler
  when: "'autoscaling' not in smalt_cr.spec"
  smalt.openstack.delete:
    kinds: [HorizontalPodAutoscaler]
    names: ["{{ smalt_cr.name }}"]

- name: Apply the autoscaler
  when: "'autoscaling' in smalt_cr.spec"
  smalt.openstack.apply:
    objects: ["{{ __neutron_hpa_autoscaler }}"]

- name: Report on the autoscaler
  smalt.openstack.condition:
    type: HPAReady
    unless:
      - applies: "{{ 'autoscaling' not in smalt_cr.spec }}"
        status: true
        reason: HPANotRequired
        msg: Autoscaling is not configured
    reason: HPAReady
    msg: HorizontalPodAutoscaler is configured
