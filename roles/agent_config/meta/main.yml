---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Render a metadata agent's config file into a ConfigMap
  standalone: false
allow_duplicates: true
