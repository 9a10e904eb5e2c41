---
- name: Report the most specific cause
  smalt.openstack.wait:
    type: KORCReady
    unless:
      - applies: "{{ controlplane_korc_result.stuck }}"
        reason: ReMintStalled
        msg: >-
          {{ __controlplane_korc_subject }} has been terminating for over 5 minutes;
          K-ORC cannot release it, so no new one is minted{{ __controlplane_korc_obstacle }}
        requeue: 10
      - applies: "{{ controlplane_korc_result.terminating }}"
        reason: ReMinting
        msg: Waiting for K-ORC to release the old {{ __controlplane_korc_subject }} before minting a new one{{ __controlplane_korc_obstacle }}
        requeue: 10
      - applies: "{{ controlplane_korc_result.replaced_because != '' }}"
        reason: ReMinting
        msg: Deleted {{ __controlplane_korc_subject }} to mint a new one, because {{ controlplane_korc_result.replaced_because }}
        requeue: 10
      - applies: "{{ __controlplane_korc_retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __controlplane_korc_retry_error }}"
        then: fail
      - applies: "{{ __controlplane_korc_drift_begins and not controlplane_korc_result.available }}"
        reason: "{{ __controlplane_korc_failure_reason }}"
        msg: "{{ __controlplane_korc_failure }}"
        event: Warning
        event_reason: CredentialDrift
        requeue: 10
      - applies: "{{ __controlplane_korc_failure_reason != '' and not controlplane_korc_result.available }}"
        reason: "{{ __controlplane_korc_failure_reason }}"
        msg: "{{ __controlplane_korc_failure }}"
        requeue: 10
      - applies: "{{ smalt_plane.external and __controlplane_korc_imports.stalled != '' and not controlplane_korc_result.available }}"
        reason: ImportStalled
        msg: >-
          The import {{ __controlplane_korc_imports.stalled }} has matched nothing at {{ smalt_plane.auth_url }} for over 2 minutes;
          check external.endpointType, spec.region and the names in spec.korc.adminCredential
        requeue: 10
      - applies: "{{ controlplane_korc_result.terminal != '' }}"
        reason: ApplicationCredentialFailed
        msg: "{{ ([controlplane_korc_result.terminal] + __controlplane_korc_causes) | join('; ') }}"
        requeue: 10
      - applies: "{{ controlplane_korc_result.refused }}"
        reason: CredentialRefused
        msg: >-
          The Keystone at {{ smalt_plane.auth_url }} refuses a login with {{ __controlplane_korc_subject }};
          if this lasts, check that its [auth] methods include application_credential
        requeue: 10
      - applies: "{{ controlplane_korc_result.unproven != '' and __controlplane_korc_imports.problem == '' }}"
        reason: CredentialUnproven
        msg: The admin application credential is unproven. {{ controlplane_korc_result.unproven }}
        requeue: 10
    reason: WaitingForApplicationCredential
    msg: "{{ ([controlplane_korc_result.pending] + __controlplane_korc_causes) | join('; ') }}"
    requeue: 10
