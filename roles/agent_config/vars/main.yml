---
# A null leaves the option out. The filter adds what the server sets too: logging, state paths and the bus options.
__agent_config_defaults:
  DEFAULT:
    metadata_workers: "{{ smalt_cr.spec.metadataWorkers | default(4) }}"
    nova_metadata_host: "{{ smalt_cr.spec.novaMetadata.host | default(none, true) }}"
    nova_metadata_port: "{{ smalt_cr.spec.novaMetadata.port | default(none, true) }}"
    nova_metadata_protocol: "{{ 'https' if smalt_cr.spec.novaMetadata.protocol | default('') == 'https' else none }}"
    auth_ca_cert: "{{ '/etc/nova-metadata-ca/ca.crt' if smalt_cr.spec.novaMetadata.caBundleSecretRef is defined else none }}"
  agent:
    # The container is root already, and sudo would drop the image's programs from PATH.
    root_helper: env
  ovn:
    ovn_sb_connection: "{{ agent_config_chassis.central.southbound }}"
    ovn_sb_private_key: /etc/ovn/tls/tls.key
    ovn_sb_certificate: /etc/ovn/tls/tls.crt
    ovn_sb_ca_cert: /etc/ovn/tls/ca.crt
  ovs:
    ovsdb_connection: unix:/run/openvswitch/db.sock
