---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Wait until a KeystoneService's ControlPlane exists, admits it and can reach Keystone
  standalone: false
allow_duplicates: true
