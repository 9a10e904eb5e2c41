---
__controlplane_admin_credential_copy: "{{ smalt_cr.spec.korc.adminCredential.cloudCredentialsRef.secretName }}"
