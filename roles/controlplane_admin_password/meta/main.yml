---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Deliver Keystone's admin password
  standalone: false
allow_duplicates: true
