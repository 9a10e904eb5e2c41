---
argument_specs:
  main:
    short_description: Keep one VerticalPodAutoscaler for each workload that opts in
    options:
      vpa_workloads:
        type: list
        description: Each workload, as its kind, name and policy (a verticalAutoscaling block, or null).
        required: true
