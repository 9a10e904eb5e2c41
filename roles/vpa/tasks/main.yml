---
- name: Apply the wanted autoscalers
  when: __vpa_names != []
  block:
    - name: Wait for the VerticalPodAutoscaler API
      smalt.openstack.served:
        kind: VerticalPodAutoscaler
        missing_reason: VPANotInstalled
        missing_msg: >-
          The cluster does not serve autoscaling.k8s.io/v1 VerticalPodAutoscaler, which these workloads opt into:
          {{ __vpa_names | join(', ') }}

    - name: Apply the autoscalers
      smalt.openstack.apply:
        objects: "{{ __vpa_opted_in | map('smalt.openstack.vertical_autoscaler', smalt_cr | smalt.openstack.labels) | list }}"
        on_error:
          reason: VPAError

- name: Remove the others
  smalt.openstack.delete:
    kinds: [VerticalPodAutoscaler]
    labels: "{{ smalt_cr | smalt.openstack.labels }}"
    keep: "{{ __vpa_names }}"
    on_error:
      reason: VPAError

- name: Report on the autoscalers
  smalt.openstack.condition:
    type: VPAReady
    unless:
      - applies: "{{ __vpa_names == [] }}"
        status: true
        reason: VPANotRequired
        msg: no workload opts into vertical autoscaling
    reason: VPAReady
    msg: "VerticalPodAutoscalers are configured: {{ __vpa_names | join(', ') }}"
