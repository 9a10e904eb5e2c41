---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Wait for a Neutron's secret store and credentials
  standalone: false
allow_duplicates: true
