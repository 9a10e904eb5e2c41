agent: {}
agent-name-of-63: {name: a23456789012345678901234567890123456789012345678901234567890123}
agent-name-of-64:
  name: a234567890123456789012345678901234567890123456789012345678901234
  errors: {metadata.name: at most 63 characters}
  kept: true
agent-long-name-on-update:
  {name: u234567890123456789012345678901234567890123456789012345678901234, old: {}, spec: {metadataWorkers: 0}}
agent-below-floor:
  spec: {openStackRelease: "2025.2"}
  errors: {spec.openStackRelease: must be 2026.1 or later}
  kept: true
agent-no-tag:
  spec: {image: {tag: null}}
  errors: {spec.image: exactly one of image.tag}
  schema: exactly one of image.tag
agent-no-chassis:
  spec: {chassisRef: {name: ""}}
  errors: {spec.chassisRef.name: must be set}
  schema: at least 1 chars
agent-chassis-renamed:
  old: {}
  spec: {chassisRef: {name: other}}
  errors: {spec.chassisRef: chassisRef is immutable}
  schema: chassisRef is immutable
  kept: true
agent-target-added:
  old: {}
  spec: {targetClusterRef: {name: a}}
  errors: {spec.targetClusterRef: targetClusterRef is immutable}
  schema: targetClusterRef is immutable
  kept: true
agent-newlines:
  spec:
    chassisRef: {name: "a\n"}
    novaMetadata: {host: "a\rb"}
    logging: {perLoggerLevels: {"a\n": INFO}}
    extraConfig: {quotas: {quota_port: "\n"}}
  errors:
    spec.chassisRef.name: must not contain a newline
    spec.novaMetadata.host: must not contain a newline
    spec.logging.perLoggerLevels: must not contain a newline
    spec.extraConfig[quotas][quota_port]: must not contain a newline
agent-port-zero:
  spec: {novaMetadata: {port: 0}}
agent-out-of-range:
  spec: {novaMetadata: {port: 65536, protocol: ftp, sharedSecretRef: {name: ""}}, metadataWorkers: -1}
  errors:
    spec.novaMetadata.port: between 0 and 65535
    spec.novaMetadata.protocol: Unsupported value
    spec.novaMetadata.sharedSecretRef.name: must be set
    spec.metadataWorkers: non-negative
  schema: Unsupported value
agent-ca-without-https:
  spec: {novaMetadata: {caBundleSecretRef: {name: a}}}
  errors: {spec.novaMetadata.caBundleSecretRef: when protocol is https}
  schema: when protocol is https
agent-ca-with-https: {spec: {novaMetadata: {protocol: https, caBundleSecretRef: {name: a}}}}
agent-bus-nowhere:
  spec: {messaging: {replicas: 1}}
  errors: {spec.messaging: exactly one of clusterRef or secretRef}
  schema: exactly one of clusterRef or secretRef
agent-sizes:
  spec:
    resources: {requests: {cpu: 2}, limits: {cpu: 1}}
    verticalAutoscaling: {updateMode: "Off", minAllowed: {memory: 2Gi}, maxAllowed: {memory: 2G}}
  errors:
    spec.resources.requests.cpu: cpu request must not exceed limit (1)
    spec.verticalAutoscaling.minAllowed.memory: must not exceed maxAllowed
agent-refused-keys:
  spec:
    extraConfig:
      DEFAULT: {metadata_proxy_shared_secret: a, nova_metadata_insecure: "true", metadata_backlg: "1"}
      ovs: {ovsdb_connection: a}
      ovn: {ovn_sb_connection: a, ovn_sb_private_key: a, ovn_sb_certificate: a, ovn_sb_ca_cert: a}
  errors:
    spec.extraConfig[DEFAULT][metadata_proxy_shared_secret]: is managed via spec.novaMetadata.sharedSecretRef and
    spec.extraConfig[DEFAULT][metadata_backlg]: no such option
    spec.extraConfig[ovs][ovsdb_connection]: is managed via spec.chassisRef and
    spec.extraConfig[ovn][ovn_sb_connection]: is managed via spec.chassisRef and
    spec.extraConfig[ovn][ovn_sb_private_key]: is managed via operator-computed and
    spec.extraConfig[ovn][ovn_sb_certificate]: is managed via operator-computed and
    spec.extraConfig[ovn][ovn_sb_ca_cert]: is managed via operator-computed and
  kept: true
agent-key-carried-over:
  old: {extraConfig: {ovs: {ovsdb_connection: a}}}
  spec: {extraConfig: {ovs: {ovsdb_connection: a}}, metadataWorkers: 2}
  warnings: {"spec.extraConfig[ovs][ovsdb_connection]": the unchanged value is admitted}
