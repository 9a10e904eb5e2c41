---
# A plane's services pull from a mirror, and keep their tags. A Neutron of your own names its repository itself.
- target: {kind: Keystone}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/keystone}}}
- target: {kind: Horizon}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/horizon}}}
- target: {kind: Glance}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/glance}}}
- target: {kind: Placement}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/placement}}}
- target: {kind: Barbican}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/barbican}}}
- target: {kind: Cinder}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/cinder}}}
- target: {kind: Nova}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/nova}}}
- target: {kind: Neutron}
  patch: {spec: {image: {repository: mirror.example.com/c5c3/neutron}}}

# The pods that Smalt makes log in to it. Give the Secret to other operators' pods through their ServiceAccounts.
- target: {kind: Deployment|DaemonSet|Job}
  patch: &pull_secret
    spec:
      template:
        spec:
          imagePullSecrets:
            - name: mirror
- target: {kind: CronJob}
  patch: {spec: {jobTemplate: *pull_secret}}
