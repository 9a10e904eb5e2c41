---
argument_specs:
  main:
    short_description: Publish the minted admin credential, and wait until K-ORC logs in with it
