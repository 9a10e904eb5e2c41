---
__controlplane_sizing_name: "{{ smalt_cr.spec.sizing.profileRef.name | default('') }}"
