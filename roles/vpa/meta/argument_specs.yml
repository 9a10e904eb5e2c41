---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Keep one VerticalPodAutoscaler for each workload that opts in
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      vpa_workloads:
        type: list
        description: Each workload, as its kind, name and policy (a verticalAutoscaling block, or null).
        required: true
