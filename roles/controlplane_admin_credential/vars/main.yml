---
__controlplane_admin_credential_copy: "{{ smalt_cr.spec.korc.adminCredential.cloudCredentialsRef.secretName }}"
__controlplane_admin_credential_revoking: >-
  {{ [__controlplane_admin_credential_superseded.remaining, __controlplane_admin_credential_superseded.obstacle] | select | join(': ') }}
