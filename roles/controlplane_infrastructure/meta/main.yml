---
# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task.
galaxy_info:
  author: The Smalt authors
  description: Provide a ControlPlane's MariaDB, Memcached and RabbitMQ
  standalone: false
allow_duplicates: true
