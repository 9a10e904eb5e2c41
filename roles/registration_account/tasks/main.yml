---
- name: Leave out an account that is not declared, or that the plane refuses
  when: "'account' not in smalt_cr.spec or registration_gates_result.account_refusal != ''"
  smalt.openstack.status:
    fields: "{{ {} if 'account' in smalt_cr.spec else {'account': none} }}"
    then: end_step

- name: Refuse the plane's own admin
  when: registration_gates_result.is_admin
  ansible.builtin.include_tasks: admin.yml

- name: Start the account's status afresh
  smalt.openstack.status:
    fields:
      account: "{{ smalt_cr | smalt.openstack.account_status }}"

- name: Wait for the secret store
  smalt.openstack.secret_gate:
    cluster: ""
    store:
      kind: "{{ registration_gates_result.access.store.kind }}"
      name: "{{ registration_gates_result.access.store.name }}"
      requeue: 10
    on_error: &api_error
      reason: ServiceAccountError

- name: Import a domain other than the admin's
  when: registration_gates_result.domain_name != registration_gates_result.access.admin_domain | default('')
  smalt.openstack.korc:
    cluster: ""
    access: &access "{{ registration_gates_result.access }}"
    labels: &labels "{{ registration_gates_result.labels }}"
    objects:
      - kind: Domain
        name: "{{ registration_gates_result.domain_object }}"
        filter:
          name: "{{ registration_gates_result.domain_name }}"
    on_error: *api_error

- name: Make sure that a project to create is nobody else's
  when: __registration_account_creates_project
  smalt.openstack.korc_probe:
    cluster: ""
    access: *access
    guard: &guard "{{ registration_gates_result.guards_rows }}"
    kind: Project
    name: "{{ registration_gates_result.prefix }}project"
    filter: "{{ __registration_account_project }}"
    collision:
      reason: ServiceAccountCollision
      msg: >-
        Project "{{ smalt_cr.spec.account.project.name }}" already exists in domain "{{ registration_gates_result.domain_name }}";
        to use it, create this KeystoneService again without spec.account.project.create
    on_error: *api_error
  register: __registration_account_project_claim

- name: Create or import the project
  smalt.openstack.korc:
    cluster: ""
    access: *access
    labels: *labels
    with_password: true
    objects:
      - kind: Project
        name: "{{ registration_gates_result.prefix }}project"
        resource: "{{ __registration_account_project | combine(__registration_account_described) if __registration_account_creates_project else none }}"
        detach: "{{ __registration_account_creates_project and __registration_account_project_claim.detach }}"
        filter: "{{ none if __registration_account_creates_project else __registration_account_project }}"
    on_error: *api_error
  register: __registration_account_in

- name: Make sure that the user is nobody else's
  smalt.openstack.korc_probe:
    cluster: ""
    access: *access
    guard: *guard
    kind: User
    name: "{{ registration_gates_result.prefix }}user"
    filter:
      name: "{{ registration_gates_result.user_name }}"
      domainRef: "{{ registration_gates_result.domain_object }}"
    adopt: "{{ smalt_cr.spec.account.adopt | default(false) }}"
    collision:
      reason: ServiceAccountCollision
      msg: >-
        User "{{ registration_gates_result.user_name }}" already exists in domain "{{ registration_gates_result.domain_name }}";
        spec.account.adopt takes it over and sets its password
    on_error: *api_error
  register: __registration_account_claim

- name: Keep the user and its password
  smalt.openstack.account_user:
    cluster: ""
    access: *access
    claim: "{{ __registration_account_claim }}"
    on_error: *api_error
  register: __registration_account_user

- name: Say what a new user's settings mean
  when: __registration_account_user.created
  ansible.builtin.include_tasks: created.yml

- name: Publish the ids and the password's generation
  smalt.openstack.status:
    fields:
      account: "{{ smalt_cr | smalt.openstack.account_status(__registration_account_in.objects[0], __registration_account_user) }}"

# A later password has already replaced the one in use, so once it is sent nothing may hold up its delivery.
- name: Wait until Keystone has this password, and before the first delivery the project and the user
  when:
    - __registration_account_in.problem != '' or __registration_account_user.problem != ''
    - __registration_account_user.generation == 1 or not __registration_account_user.applied
  ansible.builtin.include_tasks: wait.yml
  vars: &account
    __registration_account_awaited: ["{{ __registration_account_in }}", "{{ __registration_account_user }}"]

- name: Import the roles and assign them
  smalt.openstack.korc:
    cluster: ""
    access: *access
    labels: *labels
    with_password: true
    objects: "{{ registration_gates_result.role_objects }}"
    on_adopted: "{{ __registration_account_claim.adopted }}"
    on_error: *api_error
  register: __registration_account_roles

- name: Wait until Keystone has the assignments, before the first delivery
  when: __registration_account_roles.problem != '' and __registration_account_user.generation == 1
  ansible.builtin.include_tasks: wait.yml
  vars: &assignments
    __registration_account_awaited: ["{{ __registration_account_roles }}"]
    __registration_account_hint: "{{ '; the role may not exist in Keystone' if __registration_account_roles.pending_is_stalled else '' }}"

- name: Write the credentials, and compare them with the delivered ones
  smalt.openstack.account_credentials:
    cluster: ""
    access: *access
    generation: "{{ __registration_account_user.generation }}"
    on_error: *api_error
  register: __registration_account_source

- name: Deliver them through the secret store
  smalt.openstack.secret_round_trip:
    cluster: ""
    source: "{{ registration_gates_result.prefix }}source"
    push_secret: "{{ registration_gates_result.prefix }}backup"
    push_annotations:
      c5c3.io/keystoneservice-push-hash: "{{ __registration_account_source.digest }}"
    store: "{{ registration_gates_result.access.store }}"
    path: "{{ registration_gates_result.remote_path }}"
    target: "{{ registration_gates_result.secret_name }}"
    properties: [password, clouds.yaml]
    digest: "{{ __registration_account_source.digest }}"
    after_push: true
    keep: *guard
    on_error: *api_error
  register: __registration_account_trip

- name: Wait until Keystone has the project and the user
  when: __registration_account_in.problem != '' or __registration_account_user.problem != ''
  ansible.builtin.include_tasks: wait.yml
  vars: *account

- name: Wait until Keystone has the assignments
  when: __registration_account_roles.problem != ''
  ansible.builtin.include_tasks: wait.yml
  vars: *assignments

- name: Log in with this password, and have K-ORC restore what was deleted in Keystone
  smalt.openstack.account_login:
    cluster: ""
    access: *access
    generation: "{{ __registration_account_user.generation }}"
    on_error: *api_error
  register: __registration_account_login

- name: Wait until the delivered Secret has this password
  smalt.openstack.condition:
    type: AccountReady
    holds: "{{ __registration_account_trip.push_problem == '' and (__registration_account_source.delivered or __registration_account_trip.planned) }}"
    reason: AccountProvisioned
    msg: >-
      User "{{ registration_gates_result.user_name }}" is provisioned, with its credentials in Secret "{{ registration_gates_result.secret_name }}"{{
      __registration_account_login.unproven and ', but its login is unproven now. ' ~ __registration_account_login.unproven }}
    otherwise:
      reason: WaitingForServiceAccounts
      msg: >-
        {{ __registration_account_trip.push_problem or __registration_account_trip.read_problem
           or 'Secret "' ~ registration_gates_result.secret_name ~ '" does not hold the current password yet' }}
      requeue: 10
