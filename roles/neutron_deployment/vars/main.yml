---
__neutron_deployment_unavailable:
  reason: WaitingForDeployment
  msg: Neutron API deployment is not yet available
  requeue: 10

__neutron_deployment_metadata:
  name: "{{ smalt_cr.name }}"
  labels: "{{ smalt_cr | smalt.openstack.labels }}"

__neutron_deployment_service:
  apiVersion: v1
  kind: Service
  metadata: "{{ __neutron_deployment_metadata }}"
  spec:
    selector: "{{ smalt_cr | smalt.openstack.selector('api') }}"
    ports:
      - port: 9696
        targetPort: 9696
        protocol: TCP

# With a single pod, minAvailable would block every drain.
__neutron_deployment_has_spare: "{{ smalt_cr.spec.autoscaling.minReplicas | default(smalt_cr.spec.deployment.replicas) > 1 }}"
__neutron_deployment_budget:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: "{{ __neutron_deployment_metadata }}"
  spec:
    minAvailable: "{{ 1 if __neutron_deployment_has_spare else none }}"
    maxUnavailable: "{{ none if __neutron_deployment_has_spare else 1 }}"
    selector:
      matchLabels: "{{ smalt_cr | smalt.openstack.selector('api') }}"
      # A Job's pod is ready from its first moment, and would count as a spare.
      matchExpressions:
        - key: batch.kubernetes.io/job-name
          operator: DoesNotExist
