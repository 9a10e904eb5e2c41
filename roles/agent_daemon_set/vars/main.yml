---
__agent_daemon_set_on_error:
  reason: DaemonSetError
  prefix: ensuring metadata-agent DaemonSet

__agent_daemon_set_nodes: "{{ __agent_daemon_set_applied.objects[0].status.desiredNumberScheduled | default(0) }}"
__agent_daemon_set_ready: "{{ __agent_daemon_set_applied.objects[0].status.numberReady | default(0) }}"

__agent_daemon_set_object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: "{{ smalt_cr.name }}-metadata-agent"
    labels: "{{ smalt_cr | smalt.openstack.labels('metadata-agent') }}"
  spec:
    selector:
      matchLabels: "{{ smalt_cr | smalt.openstack.selector('metadata-agent') }}"
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 1
    template: >-
      {{ smalt_cr | smalt.openstack.agent_pod_template(agent_daemon_set_chassis, agent_daemon_set_config_map,
           agent_daemon_set_digests | combine({'ovn-client': __agent_daemon_set_identity.digest}), agent_daemon_set_escaped) }}
