---
__controlplane_gate_closed: >-
  {{ controlplane_gate_steps | reject('in', smalt_plane.upgrade.serving)
     | map('regex_replace', '$', 'Ready') | reject('in', ansible_facts.smalt_holds) | list }}
