---
- name: Report the most specific cause
  vars:
    __registration_account_state: "{{ __registration_account_awaited | smalt.openstack.first_of_each }}"
  smalt.openstack.wait:
    type: AccountReady
    unless:
      - applies: "{{ __registration_account_state.retry_error != '' }}"
        reason: TransportErrorRetryFailed
        msg: "{{ __registration_account_state.retry_error }}"
        then: fail
      - applies: "{{ __registration_account_state.terminal != '' }}"
        reason: ServiceAccountsFailed
        msg: "{{ __registration_account_state.terminal }}"
        requeue: 10
    reason: "{{ __registration_account_state.failure_reason or 'WaitingForServiceAccounts' }}"
    msg: "{{ __registration_account_state.failure or __registration_account_state.pending ~ __registration_account_hint | default('') }}"
    requeue: 10
