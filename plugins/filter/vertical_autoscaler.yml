---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: vertical_autoscaler
  short_description: (Internal) The VerticalPodAutoscaler of a workload
  description: The VerticalPodAutoscaler of a workload.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ workload | smalt.openstack.vertical_autoscaler(labels) }}"
