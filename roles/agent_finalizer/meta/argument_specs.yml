---
argument_specs:
  main:
    short_description: Hold a placed metadata agent until its remote children are dealt with
