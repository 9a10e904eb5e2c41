# tests/support/admission_cases.py says what the fields of a case mean.
example: {}
no-database:
  spec: {database: null}
  errors: {spec.database: database must be set}
  schema: Required value
unknown-field:
  spec: {deployment: {replica: 2}}
  errors: {spec.deployment.replica: 'unknown field; did you mean "replicas"?'}
  schema: unknown field
release-as-number:
  spec: {openStackRelease: 2026.1}
  errors: {spec.openStackRelease: put the value in quotes}
  schema: must be of type string
replicas-as-text:
  spec: {deployment: {replicas: "2"}}
  errors: {spec.deployment.replicas: remove the quotes}
  schema: must be of type integer
block-as-list:
  spec: {serviceUser: [admin]}
  errors: {spec.serviceUser: "must be a mapping, not a list"}
  schema: must be of type object
name-of-40: {name: n234567890123456789012345678901234567890}
name-of-41:
  name: n2345678901234567890123456789012345678901
  errors:
    metadata.name: >-
      name must be at most 40 characters: the ovn-db-sync CronJob appends "-ovn-db-sync" and Kubernetes caps CronJob
      names at 52 characters
  kept: true
long-name-on-update: {name: u2345678901234567890123456789012345678901, old: {}, spec: {region: a}}
name-of-no-service: {name: 1.neutron, errors: {metadata.name: also the Service's name}, kept: true}

release-off-cadence:
  spec: {openStackRelease: "2026.3", extraConfig: {quotas: {nonsense: "1"}}}
  errors: {spec.openStackRelease: YYYY.1 or YYYY.2}
  warnings:
    spec.extraConfig: >-
      spec.extraConfig was not validated against an option catalog: spec.openStackRelease does not name an OpenStack
      release
  schema: should match
  kept: true
release-with-newline:
  spec: {openStackRelease: "2026.1\n"}
  errors: {spec.openStackRelease: YYYY.1 or YYYY.2}
  schema: should match
  kept: true
release-below-floor:
  spec: {openStackRelease: "2025.2"}
  errors: &floor
    spec.openStackRelease: >-
      must be 2026.1 or later: this operator version no longer supports OpenStack releases below 2026.1
  kept: true
release-before-openstack: {spec: {openStackRelease: "2009.1"}, errors: *floor, kept: true}
release-moves-below-floor:
  old: {openStackRelease: "2025.1"}
  spec: {openStackRelease: "2025.2"}
  errors: *floor
  kept: true
release-stays-below-floor:
  old: {openStackRelease: "2025.2"}
  spec: {openStackRelease: "2025.2", region: a}
  warnings:
    spec.openStackRelease: >-
      spec.openStackRelease "2025.2" is below 2026.1, the oldest OpenStack release this operator version supports; the
      unchanged value is admitted, but the operator renders the 2026.1 configuration for it. Set spec.openStackRelease
      to 2026.1 or later.

tag-and-digest:
  spec: {image: {digest: "sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}}
  errors: {spec.image: &one-pin exactly one of image.tag or image.digest must be set}
  schema: *one-pin
no-tag: {spec: {image: {tag: null}}, errors: {spec.image: *one-pin}, schema: *one-pin}
no-repository:
  spec: {image: {repository: ""}}
  errors: {spec.image.repository: repository must be set}
  schema: at least 1 chars
pull-policy:
  spec: {image: {pullPolicy: always}}
  errors: {spec.image.pullPolicy: Unsupported value}
  schema: Unsupported value

database-twice:
  spec: {database: {host: db}}
  errors: {spec.database: &one-database exactly one of clusterRef or host must be set}
  schema: *one-database
database-nowhere: {spec: {database: {clusterRef: null}}, errors: {spec.database: *one-database}, schema: *one-database}
dynamic-on-host:
  spec: {database: {clusterRef: null, host: db, credentialsMode: Dynamic}}
  errors: {spec.database: &dynamic credentialsMode Dynamic requires clusterRef (managed mode)}
  schema: *dynamic
database-port:
  spec: {database: {port: 65536}}
  errors: {spec.database.port: between 1 and 65535}
  schema: less than or equal to 65535
unnamed-cluster:
  spec: {database: {clusterRef: {name: ""}}}
  errors: {spec.database.clusterRef.name: clusterRef.name must be set}
cache-twice:
  spec: {cache: {servers: [a]}}
  errors: {spec.cache: &one-cache exactly one of clusterRef or servers must be set}
  schema: *one-cache
cache-nowhere: {spec: {cache: {clusterRef: null, servers: []}}, errors: {spec.cache: *one-cache}, schema: *one-cache}
cache-with-no-servers: {spec: {cache: {servers: []}}}
cache-name-newline:
  spec: {cache: {clusterRef: {name: "a\nb"}}}
  errors:
    spec.cache.clusterRef.name: &cache-injects >-
      value must not contain a newline or carriage return: it is rendered verbatim into the service configuration file,
      so a newline injects arbitrary config lines
  schema: clusterRef.name must not contain a newline or carriage return
cache-server-newline:
  spec: {cache: {clusterRef: null, servers: [a, "b\n"]}}
  errors: {"spec.cache.servers[1]": *cache-injects}
  schema: should match
cache-server-port:
  spec: {cache: {clusterRef: null, servers: ["a:99999"]}}
  errors: {"spec.cache.servers[0]": a port up to 65535}
bus-twice:
  spec: {messaging: {clusterRef: {name: a}}}
  errors: {spec.messaging: &one-bus exactly one of clusterRef or secretRef must be set}
  schema: *one-bus
bus-nowhere: {spec: {messaging: {secretRef: null, replicas: 1}}, errors: {spec.messaging: *one-bus}, schema: *one-bus}
bus-without-ca:
  spec: {messaging: {tls: {caBundleSecretRef: {name: ""}}}}
  errors:
    spec.messaging.tls.caBundleSecretRef.name: caBundleSecretRef.name must be set when spec.messaging.tls is configured
  schema: at least 1 chars
no-central:
  spec: {ovn: {centralRef: {name: ""}}}
  errors: {spec.ovn.centralRef.name: centralRef.name must be set (the OVNCentral this Neutron programs)}
  schema: at least 1 chars
no-notifier-password:
  spec: {nova: {serviceUser: {secretRef: {name: ""}}}}
  errors:
    spec.nova.serviceUser.secretRef.name: >-
      serviceUser.secretRef.name must be set when spec.nova is configured: it carries the password Neutron notifies
      Nova with
  schema: at least 1 chars
secret-key:
  spec: {serviceUser: {secretRef: {key: a/b}}}
  errors: {spec.serviceUser.secretRef.key: must be a Secret's key}
  schema: should match

no-keystone:
  spec: {keystoneEndpoint: ""}
  errors: {spec.keystoneEndpoint: keystoneEndpoint must be set (the Keystone auth_url the Neutron pods reach)}
  schema: at least 1 chars
keystone-scheme:
  spec: {keystoneEndpoint: "ftp://a"}
  errors: {spec.keystoneEndpoint: scheme must be http or https}
  schema: should match
public-keystone-scheme:
  spec: {keystonePublicEndpoint: a.example}
  errors: {spec.keystonePublicEndpoint: scheme must be http or https}
  schema: should match
keystone-without-host:
  spec: {keystoneEndpoint: "http:///v3", keystonePublicEndpoint: "https://"}
  errors: {spec.keystoneEndpoint: URL must include a host, spec.keystonePublicEndpoint: URL must include a host}
keystone-unparsable:
  spec: {keystoneEndpoint: "http://a:port/v3", keystonePublicEndpoint: "http://[::1/v3"}
  errors: {spec.keystoneEndpoint: "must be a valid URL: ", spec.keystonePublicEndpoint: "must be a valid URL: "}
keystone-newline:
  spec: {keystoneEndpoint: "http://a/\nb = c", keystonePublicEndpoint: "http://a/#\rb = c"}
  errors: {spec.keystoneEndpoint: control character, spec.keystonePublicEndpoint: control character}
newlines:
  spec:
    region: "a\nb"
    serviceUser: &broken {username: "a\n", projectName: "a\r", userDomainName: "\n", projectDomainName: "a\r\nb"}
    nova: {region: "a\n", serviceUser: {<<: *broken, secretRef: {name: a}}}
    ovn: {centralRef: {name: "a\n", namespace: "a\n"}}
    gateway: {hostname: "a\n", parentRef: {name: a}}
  errors:
    spec.region: &injects >-
      value must not contain a newline or carriage return: it is rendered verbatim into neutron.conf, so a newline
      injects arbitrary config lines
    spec.serviceUser.username: *injects
    spec.serviceUser.projectName: *injects
    spec.serviceUser.userDomainName: *injects
    spec.serviceUser.projectDomainName: *injects
    spec.nova.region: *injects
    spec.nova.serviceUser.username: *injects
    spec.nova.serviceUser.projectName: *injects
    spec.nova.serviceUser.userDomainName: *injects
    spec.nova.serviceUser.projectDomainName: *injects
    spec.ovn.centralRef.name: *injects
    spec.ovn.centralRef.namespace: *injects
    spec.gateway.hostname: *injects

no-store-name:
  spec: {secretStoreRef: {name: ""}}
  errors: {spec.secretStoreRef.name: store name must be set}
  schema: at least 1 chars
store-kind:
  spec: {secretStoreRef: {name: a, kind: Vault}}
  errors: {spec.secretStoreRef.kind: 'supported values: "ClusterSecretStore", "SecretStore"'}
  schema: Unsupported value
empty-store-kind: {spec: {secretStoreRef: {name: a, kind: ""}}, schema: Unsupported value}
no-target-name:
  spec: {targetClusterRef: {name: ""}}
  errors: {spec.targetClusterRef.name: target cluster name must be set}
  schema: at least 1 chars
target-kept: {old: {targetClusterRef: {name: a}}, spec: {targetClusterRef: {name: a}, region: a}}
target-added:
  old: {}
  spec: {targetClusterRef: {name: a}}
  errors: &moved
    spec.targetClusterRef: targetClusterRef is immutable (adding or removing it after creation is not permitted)
  schema: targetClusterRef is immutable
  kept: true
target-removed: {old: {targetClusterRef: {name: a}}, errors: *moved, schema: targetClusterRef is immutable, kept: true}
target-renamed:
  old: {targetClusterRef: {name: a}}
  spec: {targetClusterRef: {name: b}}
  errors:
    spec.targetClusterRef: targetClusterRef is immutable (the children already exist on the previously named cluster)
  schema: targetClusterRef is immutable
  kept: true

no-ingress:
  spec: {networkPolicy: {ingress: []}}
  errors: {spec.networkPolicy.ingress: &no-ingress at least one ingress source must be specified}
  schema: *no-ingress
  kept: true
unusable-policy:
  spec:
    networkPolicy:
      ingress: [{namespaceSelector: {matchExpressions: [{key: a, operator: In}]}}]
      additionalEgress:
        - ports: [{port: "443"}, {port: 90, endPort: 80}]
          to: [{}, {ipBlock: {cidr: 10.0.0.1}}, {ipBlock: {cidr: 10.0.0.0/8, except: ["fd00::/16"]}}]
  errors:
    spec.networkPolicy.ingress[0].namespaceSelector.matchExpressions[0].values: values must be set
    spec.networkPolicy.additionalEgress[0].ports[0].port: without quotes
    spec.networkPolicy.additionalEgress[0].ports[1].endPort: endPort needs
    spec.networkPolicy.additionalEgress[0].to[0]: either an ipBlock or selectors
    spec.networkPolicy.additionalEgress[0].to[1].ipBlock.cidr: is not a CIDR
    spec.networkPolicy.additionalEgress[0].to[2].ipBlock.except[0]: strict subset
empty-gateway:
  spec: {gateway: {hostname: "", parentRef: {name: ""}}}
  errors:
    spec.gateway.hostname: hostname must be set when spec.gateway is configured
    spec.gateway.parentRef.name: parentRef.name must be set when spec.gateway is configured
  schema: at least 1 chars
unusable-gateway:
  spec: {gateway: {hostname: "https://a", parentRef: {name: a, namespace: A}, path: /a//b, annotations: {a b: c}}}
  errors:
    spec.gateway.hostname: lowercase DNS name
    spec.gateway.parentRef.namespace: not a valid namespace
    spec.gateway.path: plain URL path
    spec.gateway.annotations: not a valid label name

schedule: {spec: {ovnDBSync: {schedule: "61 * * * *"}}, errors: {spec.ovnDBSync.schedule: "invalid cron expression: "}}
schedule-with-zone:
  spec: {ovnDBSync: {schedule: "TZ=UTC 0 * * * *"}}
  errors: {spec.ovnDBSync.schedule: "invalid cron expression: "}
empty-schedule: {spec: {ovnDBSync: {schedule: ""}}}
sync-mode:
  spec: {ovnDBSync: {syncMode: fix}}
  errors: {spec.ovnDBSync.syncMode: 'supported values: "log", "repair"'}
  schema: Unsupported value
