---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Delete a placed metadata agent's children, and let it go
  standalone: false
allow_duplicates: true
