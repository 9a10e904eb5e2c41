---
__vpa_opted_in: "{{ vpa_workloads | selectattr('policy') | list }}"
__vpa_names: "{{ __vpa_opted_in | map(attribute='name') | list }}"
