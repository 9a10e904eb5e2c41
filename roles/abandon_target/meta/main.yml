---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Release a resource whose target cluster is gone for good
  standalone: false
allow_duplicates: true
