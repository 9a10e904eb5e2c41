---
# The Gateway forwards requests, and the operator probes the API.
__neutron_network_policy_namespaces:
  - "{{ smalt_cr.spec.gateway.parentRef.namespace | default(smalt_cr.namespace, true) if 'gateway' in smalt_cr.spec else '' }}"
  - "{{ smalt_cr.settings.operator_namespace }}"

__neutron_network_policy_policy:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: "{{ smalt_cr.name }}"
    labels: "{{ smalt_cr | smalt.openstack.labels }}"
  spec:
    # No component: the API, the workers and the sync all dial the same peers.
    podSelector:
      matchLabels: "{{ smalt_cr | smalt.openstack.selector }}"
    policyTypes: [Ingress, Egress]
    ingress:
      - ports:
          - protocol: TCP
            port: 9696
        from: >-
          {{ smalt_cr.spec.networkPolicy.ingress
             + __neutron_network_policy_namespaces | select | map('smalt.openstack.namespace_peer') | list }}
    egress: >-
      {{ smalt_cr.spec | smalt.openstack.neutron_egress(neutron_network_policy_ovn_ports, neutron_network_policy_broker_ports)
         + smalt_cr.spec.networkPolicy.additionalEgress | default([]) }}
