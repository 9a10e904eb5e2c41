---
bootstrap_databases_addresses: "{{ smalt_database_address | default([]) }}"
