---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Resolve the OVNChassis that a metadata agent runs beside
  standalone: false
allow_duplicates: true
