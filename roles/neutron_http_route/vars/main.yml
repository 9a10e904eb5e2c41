---
__neutron_http_route_path: "{{ smalt_cr.spec.gateway.path | default('') }}"

# Group, kind and weight repeat the Gateway API's defaults, so that an unchanged route is recognised without a dry run.
__neutron_http_route_route:
  apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  metadata:
    name: "{{ smalt_cr.name }}"
    labels: "{{ smalt_cr | smalt.openstack.labels }}"
    annotations: "{{ smalt_cr.spec.gateway.annotations | default(none, true) }}"
  spec:
    parentRefs:
      - group: gateway.networking.k8s.io
        kind: Gateway
        name: "{{ smalt_cr.spec.gateway.parentRef.name }}"
        namespace: "{{ smalt_cr.spec.gateway.parentRef.namespace | default(none, true) }}"
        sectionName: "{{ smalt_cr.spec.gateway.parentRef.sectionName | default(none, true) }}"
    hostnames: ["{{ smalt_cr.spec.gateway.hostname }}"]
    rules:
      - matches:
          - path:
              type: PathPrefix
              value: /{{ __neutron_http_route_path.removeprefix('/') }}
        backendRefs:
          - group: ""
            kind: Service
            name: "{{ smalt_cr.name }}"
            port: 9696
            weight: 1
