---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Delete a Neutron's MariaDB objects and remote children, and let it go
  standalone: false
allow_duplicates: true
