---
__controlplane_namespaces_first: "{{ __controlplane_namespaces_found.unusable[0] }}"
__controlplane_namespaces_subject: >-
  namespace "{{ __controlplane_namespaces_first.name }}"
  on {{ __controlplane_namespaces_first.cluster | smalt.openstack.cluster_title }}

__controlplane_namespaces_waits:
  missing:
    reason: NamespaceNotFound
    msg: "{{ __controlplane_namespaces_subject }} does not exist; its lifecycle is External, so create it yourself"
  terminating:
    reason: NamespaceTerminating
    msg: "{{ __controlplane_namespaces_subject }} is being deleted"
  unlabelled:
    reason: NamespaceNotOwned
    msg: >-
      {{ __controlplane_namespaces_subject }} exists without this ControlPlane's ownership labels and is never adopted;
      use lifecycle External, or pick a free name
  unmarked:
    reason: NamespaceNotOwned
    msg: >-
      {{ __controlplane_namespaces_subject }} lacks the annotation c5c3.io/controlplane-uid;
      restore it with the value {{ smalt_cr.metadata.uid }} if this ControlPlane created the namespace, or pick a free name
  marked_by_another:
    reason: NamespaceNotOwned
    msg: >-
      {{ __controlplane_namespaces_subject }} was created by another ControlPlane of this name,
      with UID {{ __controlplane_namespaces_first.recorded_uid }}; pick a free name
