---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Mirror the OVN client certificate to where a Neutron's pods run
  standalone: false
allow_duplicates: true
