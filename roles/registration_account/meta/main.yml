---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Provision a KeystoneService's user, project and roles, and deliver its credentials
  standalone: false
allow_duplicates: true
