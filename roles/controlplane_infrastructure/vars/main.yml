---
__controlplane_infrastructure_first: "{{ __controlplane_infrastructure_instances.pending[0] }}"
__controlplane_infrastructure_reasons:
  database: WaitingForDatabase
  cache: WaitingForCache
  messaging: WaitingForMessaging

__controlplane_infrastructure_wait:
  reason: "{{ __controlplane_infrastructure_reasons[__controlplane_infrastructure_first.serves] }}"
  msg: >-
    {{ __controlplane_infrastructure_first.kind }}
    {{ __controlplane_infrastructure_first.namespace }}/{{ __controlplane_infrastructure_first.name }}
    ({{ __controlplane_infrastructure_first.declared_at }}) is not ready
  requeue: 15
