apiVersion: v2
name: smalt
description: Runs an OpenStack control plane and its Neutron, from CobaltCore's custom resources
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
keywords: [openstack, neutron, operator]
