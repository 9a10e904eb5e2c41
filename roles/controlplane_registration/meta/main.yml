---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Register one of a ControlPlane's services in Keystone, and wait for its account
  standalone: false
allow_duplicates: true
