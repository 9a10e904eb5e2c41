---
namespace: smalt
name: openstack
version: 0.1.0
readme: README.md
authors:
  - The Smalt authors
description: Runs an OpenStack control plane and its Neutron on Kubernetes, from CobaltCore's custom resources
license:
  - GPL-3.0-or-later
tags:
  - cloud
  - networking
  - openstack
  - kubernetes
# Galaxy refuses an empty value, and the project has no public home yet. `.invalid` never resolves; set it before publishing.
repository: https://smalt.invalid/smalt
build_ignore:
  - .*
  - "*.tar.gz"
  - Containerfile
  - Makefile
  - ansible.cfg
  - constraints.txt
  - dist
  - e2e
  - molecule
  - operator
  - pyproject.toml
  - sandbox
  - scripts
  - tests
