---
- name: Find the clusters of the agents that ask for it
  smalt.openstack.read:
    cluster: ""
    kind: NeutronMetadataAgent
    namespace: "{{ __controlplane_nova_agent_namespace }}"
    only: [spec.novaMetadata.sharedSecretRef.name, spec.targetClusterRef.name]
    query:
      clusters: >-
        [?spec.novaMetadata.sharedSecretRef.name == '{{ __controlplane_nova_agent_secret }}' && !(metadata.deletionTimestamp)]
        .spec.targetClusterRef.name
    on_error: &on_error
      reason: NovaMetadataAgentSecretError
  register: __controlplane_nova_agents

# The agents' namespace is privileged, so it gets this one key. The last agent of a cluster deletes the copy when it goes.
- name: Copy the shared secret to them
  when: __controlplane_nova_agents.answers.clusters | default([]) != []
  smalt.openstack.secret_copies:
    cluster: "{{ __controlplane_nova_cluster }}"
    source:
      namespace: "{{ __controlplane_nova_namespace }}"
      name: "{{ __controlplane_nova_name }}-compute-config"
      entries: {shared_secret: metadata_proxy_shared_secret}
      published_by: "{{ controlplane_child_result.objects[0] }}"
      reason: WaitingForComputeConfig
      msg: Nova has not published the secret with which the metadata agents in namespace "{{ __controlplane_nova_agent_namespace }}" sign
    clusters: "{{ __controlplane_nova_agents.answers.clusters | unique | sort }}"
    namespace: "{{ __controlplane_nova_agent_namespace }}"
    name: "{{ __controlplane_nova_agent_secret }}"
    labels:
      neutron.openstack.c5c3.io/metadata-shared-secret-mirror: "true"
    on_error: *on_error
