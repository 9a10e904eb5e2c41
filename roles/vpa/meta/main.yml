---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Keep one VerticalPodAutoscaler for each workload that opts in
  standalone: false
allow_duplicates: true
