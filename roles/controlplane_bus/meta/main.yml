---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Deliver a ControlPlane's message bus to a service
  standalone: false
allow_duplicates: true
