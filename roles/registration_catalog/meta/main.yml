---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Register a KeystoneService's service and endpoints
  standalone: false
allow_duplicates: true
