---
__controlplane_korc_subject: ApplicationCredential "{{ smalt_cr.name }}-admin-app-credential"
__controlplane_korc_obstacle: "{{ controlplane_korc_result.obstacle and ': ' ~ controlplane_korc_result.obstacle }}"
__controlplane_korc_retry_error: "{{ __controlplane_korc_imports.retry_error or controlplane_korc_result.retry_error }}"
__controlplane_korc_failure_reason: "{{ __controlplane_korc_imports.failure_reason or controlplane_korc_result.failure_reason }}"
__controlplane_korc_failure: "{{ __controlplane_korc_imports.failure or controlplane_korc_result.failure }}"

# What the credential itself waits for: its imports, and their login.
__controlplane_korc_causes: >-
  {{ [__controlplane_korc_imports.terminal or __controlplane_korc_imports.pending,
      controlplane_clouds_yaml_result.push_problem or controlplane_clouds_yaml_result.read_problem] | select | list }}

__controlplane_korc_drift_reasons: [AuthenticationFailed, CredentialDrift]
__controlplane_korc_drift_begins: >-
  {{ __controlplane_korc_failure_reason in __controlplane_korc_drift_reasons
     and (smalt_cr | smalt.openstack.stored_condition('KORCReady')).reason not in __controlplane_korc_drift_reasons }}
