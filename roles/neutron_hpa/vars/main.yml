---
__neutron_hpa_metrics:
  - type: Resource
    resource:
      name: cpu
      target:
        type: Utilization
        averageUtilization: "{{ smalt_cr.spec.autoscaling.targetCPUUtilization | default(0) }}"
  - type: Resource
    resource:
      name: memory
      target:
        type: Utilization
        averageUtilization: "{{ smalt_cr.spec.autoscaling.targetMemoryUtilization | default(0) }}"

__neutron_hpa_autoscaler:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: "{{ smalt_cr.name }}"
    labels: "{{ smalt_cr | smalt.openstack.labels }}"
  spec:
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: "{{ smalt_cr.name }}"
    minReplicas: "{{ smalt_cr.spec.autoscaling.minReplicas | default(smalt_cr.spec.deployment.replicas) }}"
    maxReplicas: "{{ smalt_cr.spec.autoscaling.maxReplicas }}"
    metrics: "{{ __neutron_hpa_metrics | selectattr('resource.target.averageUtilization') | list }}"
    behavior: "{{ smalt_cr.spec.autoscaling.behavior | default(none, true) }}"
