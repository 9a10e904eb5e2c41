---
- name: Report the most specific cause
  smalt.openstack.condition:
    type: KORCReady
    unless:
      - applies: "{{ __controlplane_korc_credential.stuck }}"
        reason: ReMintStalled
        msg: >-
          {{ __controlplane_korc_subject }} has been terminating for over 5 minutes;
          K-ORC cannot revoke the old credential{{ __controlplane_korc_obstacle }}
        requeue: 10
      - applies: "{{ __controlplane_korc_credential.terminating }}"
        reason: ReMinting
        msg: Waiting for K-ORC to revoke the old {{ __controlplane_korc_subject }} before minting a new one{{ __controlplane_korc_obstacle }}
        requeue: 10
      - applies: "{{ __controlplane_korc_credential.replaced_because != '' }}"
        reason: ReMinting
        msg: Deleted {{ __controlplane_korc_subject }} to mint a new one, because {{ __controlplane_korc_credential.replaced_because }}
        requeue: 10
      - applies: "{{ __controlplane_korc_retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __controlplane_korc_retry_error }}"
        then: fail
      - applies: "{{ __controlplane_korc_drift_begins and not __controlplane_korc_credential.available }}"
        reason: "{{ __controlplane_korc_failure_reason }}"
        msg: "{{ __controlplane_korc_failure }}"
        event: Warning
        event_reason: CredentialDrift
        requeue: 10
      - applies: "{{ __controlplane_korc_failure_reason != '' and not __controlplane_korc_credential.available }}"
        reason: "{{ __controlplane_korc_failure_reason }}"
        msg: "{{ __controlplane_korc_failure }}"
        requeue: 10
      - applies: "{{ smalt_plane.external and __controlplane_korc_imports.stalled != '' and not __controlplane_korc_credential.available }}"
        reason: ImportStalled
        msg: >-
          The import {{ __controlplane_korc_imports.stalled }} has matched nothing at {{ smalt_plane.auth_url }} for over 2 minutes;
          check external.endpointType, spec.region and the names in spec.korc.adminCredential
        requeue: 10
      - applies: "{{ __controlplane_korc_credential.terminal != '' }}"
        reason: ApplicationCredentialFailed
        msg: "{{ ([__controlplane_korc_credential.terminal] + __controlplane_korc_causes) | join('; ') }}"
        requeue: 10
    holds: false
    otherwise:
      reason: WaitingForApplicationCredential
      msg: "{{ ([__controlplane_korc_credential.pending] + __controlplane_korc_causes) | join('; ') }}"
      requeue: 10
