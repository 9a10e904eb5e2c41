---
# Without this file, ansible-core 2.19 crashes when it rescues a failed task of the role.
allow_duplicates: true
dependencies: []
