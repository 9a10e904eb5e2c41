---
# Runs the example metadata agent.
scenario:
  name: agent
