---
__controlplane_nova_block: "{{ smalt_plane.services.nova.block }}"
__controlplane_nova_cluster: "{{ smalt_plane.services.nova.cluster }}"
__controlplane_nova_namespace: "{{ smalt_plane.services.nova.namespace }}"
__controlplane_nova_name: "{{ smalt_plane.services.nova.child }}"

__controlplane_nova_generated_secret: "{{ __controlplane_nova_name }}-metadata-secret"
__controlplane_nova_shared_secret: >-
  {{ __controlplane_nova_block.metadataSharedSecretRef
     | default({'name': __controlplane_nova_generated_secret, 'key': 'shared_secret'}) }}
__controlplane_nova_generates_secret: "{{ __controlplane_nova_shared_secret.name == __controlplane_nova_generated_secret }}"
__controlplane_nova_secret_generator:
  - apiVersion: generators.external-secrets.io/v1alpha1
    kind: Password
    metadata: &generated
      name: "{{ __controlplane_nova_generated_secret }}"
      namespace: "{{ __controlplane_nova_namespace }}"
    spec: {length: 32, symbols: 0, allowRepeat: true, noUpper: false}
  - apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: *generated
    spec:
      # Each refresh would generate another value.
      refreshInterval: 0s
      target:
        name: "{{ __controlplane_nova_generated_secret }}"
        creationPolicy: Owner
        # After a restore External Secrets generates again, and then keeps what is there.
        immutable: true
      dataFrom:
        - sourceRef:
            generatorRef:
              apiVersion: generators.external-secrets.io/v1alpha1
              kind: Password
              name: "{{ __controlplane_nova_generated_secret }}"
          rewrite:
            - regexp: {source: ^password$, target: shared_secret}

__controlplane_nova_remote_compute:
  keystoneEndpoint: "{{ smalt_plane.services.keystone.public_url }}"
  transportURLSecretRef:
    name: "{{ __controlplane_nova_name }}-remote-messaging"
    key: transport_url

__controlplane_nova_fields:
  metadata:
    sharedSecretRef: "{{ __controlplane_nova_shared_secret }}"
    gateway: "{{ __controlplane_nova_block.metadataGateway | default(none) }}"
  consoleProxy:
    enabled: "{{ __controlplane_nova_block.consoleProxy.enabled | default(true) if 'consoleProxy' in __controlplane_nova_block else none }}"
    gateway: "{{ __controlplane_nova_block.consoleProxy.gateway | default(none) }}"
  # No address is given, so Nova finds each in the catalog, wherever it runs.
  endpoints:
    placement: {}
    neutron: {}
    glance: {}
    cinder:
      enabled: "{{ smalt_plane.services.cinder.declared or none }}"
    barbican:
      enabled: "{{ smalt_plane.services.barbican.declared or none }}"
  dbArchive: "{{ __controlplane_nova_block.dbArchive | default(none) }}"
  remoteCompute: "{{ __controlplane_nova_remote_compute if 'remoteCompute' in __controlplane_nova_block else none }}"

# On Nova's own cluster the published Secrets serve as they are.
__controlplane_nova_compute_clusters: >-
  {{ __controlplane_nova_pools.answers.clusters | default([]) | difference([__controlplane_nova_cluster]) | sort }}
__controlplane_nova_mirror_label:
  nova.openstack.c5c3.io/compute-config-mirror: "true"

__controlplane_nova_hypervisor_login:
  auth_url: "{{ smalt_plane.services.keystone.public_url or smalt_plane.services.keystone.internal_url }}"
  username: hypervisor-operator
  user_domain_name: "{{ smalt_cr.spec.korc.adminCredential.domainName }}"
  project_name: service-hypervisor-operator
  project_domain_name: "{{ smalt_cr.spec.korc.adminCredential.domainName }}"
  region_name: "{{ smalt_cr.spec.region }}"

__controlplane_nova_agent_namespace: "{{ smalt_plane.services.neutron.block.ovn.centralRef.namespace }}"
__controlplane_nova_agent_secret: "{{ __controlplane_nova_name }}-metadata-agent-secret"
