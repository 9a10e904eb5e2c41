---
# Manages identity against a Keystone that runs elsewhere.
scenario:
  name: external
