---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Size a metadata agent's pods by their use
  standalone: false
allow_duplicates: true
