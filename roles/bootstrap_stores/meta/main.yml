---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Let the secret stores log in, each to the paths of its own namespace
  standalone: false
allow_duplicates: true
