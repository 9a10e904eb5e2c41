---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Apply a service's custom resource and wait until it is ready
  standalone: false
allow_duplicates: true
