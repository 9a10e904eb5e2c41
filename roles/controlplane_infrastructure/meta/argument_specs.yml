---
argument_specs:
  main:
    short_description: Provide a ControlPlane's MariaDB, Memcached and RabbitMQ
