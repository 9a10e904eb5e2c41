---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Deliver the login for one schema of a service, and wait for a dynamic one
  standalone: false
allow_duplicates: true
