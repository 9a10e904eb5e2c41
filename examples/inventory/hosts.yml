---
# Two sites, each with a cluster of its own. The hosts are only names: everything runs on the controller.
#   ansible-playbook -i examples/inventory/hosts.yml examples/inventory/rollout.yml --check --diff
smalt_sites:
  hosts:
    staging:
      smalt_kubeconfig: ~/.kube/staging
      api_replicas: 1
    production:
      smalt_kubeconfig: ~/.kube/production
      api_replicas: 3
  vars:
    smalt_namespace: openstack
    smalt_name: neutron-basic
