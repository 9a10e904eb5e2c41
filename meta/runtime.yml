---
requires_ansible: ">=2.19.1,<2.23"
