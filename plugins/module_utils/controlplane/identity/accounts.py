"""A KeystoneService's user and its passwords.

K-ORC sends a password only when the name in `passwordRef` changes. So a password Secret is never edited: each new
password is a new generation. The User holds all state, and its Secret is written first, so a pass can be cut anywhere.
"""

from dataclasses import dataclass

import jmespath

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import KORC_POLLING, Access
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.korc.clouds import CLOUDS_KEY, Password, password_document
from ...credentials.korc.objects import DETACH, korc_kind, managed
from ...credentials.korc.restoring import usurpation
from ...credentials.korc.unlatching import reopen
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.overlay import merged
from ...engine.ownership import claimed, require_writable
from ...kube.digests import digest
from ...kube.errors import ApiError, Wait
from .ages import ISSUED_AT, issued_at, stamp
from .passwords import new_secret
from .registration import Registration
from .round_trip import end_lookup, look_up

# Emptied by a CredentialRotation to ask for the next generation.
GENERATION = "cobaltcore.c5c3.io/password-generation"
TAKEOVER = "cobaltcore.c5c3.io/password-takeover"
USER = korc_kind("User")
# Keystone may lock an account that keeps failing, and only a person can mend one that it refuses.
REFUSED_POLLING = 60
_CONFLICT_ATTEMPTS = 5
_OPENSTACK_NAME = jmespath.compile("spec.import.filter.name || spec.resource.name || metadata.name")


def generation_of(user: Manifest) -> int:
    return max(_number_in(user["spec"].get("resource", {}).get("passwordRef", "")), 1)


def awaits_takeover(user: Manifest) -> bool:
    return bool(user["metadata"].get("annotations", {}).get(TAKEOVER) == "pending")


@dataclass(frozen=True)
class Account:
    cluster: Cluster
    access: Access
    registration: Registration

    def ensure_user(self, description: str, detach: bool, finds_row: bool) -> tuple[Manifest | None, Manifest]:
        """The User before and after. Takes what `claiming` has decided."""
        adopt = bool((self.registration.account or {}).get("adopt"))
        claimed_as = {"resource": {"description": description or None}, "managedOptions": None} | (
            DETACH if detach else {}
        )
        for attempts_left in reversed(range(_CONFLICT_ATTEMPTS)):
            live = self.cluster.get(USER, self.registration.user_object, self.access.namespace)
            if adopt or live is None:
                self.refuse_another_owner()
            if live:
                end_lookup(self.cluster, self.registration.lookup_name)
            try:
                return live, self._update(live, claimed_as, adopt) if live else self._create(claimed_as, finds_row)
            except ApiError as error:
                if error.code != 409 or not attempts_left:
                    raise
        raise AssertionError("the last attempt returns or raises")

    def has_applied(self, user: Manifest) -> bool:
        """Whether Keystone has the password of the User's generation."""
        sent = status.applied_password(user) == self._password_name(generation_of(user))
        return self.cluster.is_planned(user) or (sent and not awaits_takeover(user))

    def pending(self, user: Manifest) -> str:
        if not status.is_available(user):
            return status.progress(user)
        sending = f"K-ORC has not yet sent password generation {generation_of(user)} of {status.title(user)}"
        return "" if self.has_applied(user) else sending

    def drop_passwords_before(self, generation: int) -> None:
        for number, secret in self._password_secrets().items():
            if number < generation:
                self.cluster.delete(secret)

    def surviving_password(self) -> bytes:
        """The one with which the user logs in, from a restored Secret or the store. Empty if neither has it."""
        if self.cluster.run.check_mode:
            return new_secret().encode()
        registration, keystone = self.registration, Keystone(self.cluster, self.access)
        for _, secret in sorted(self._password_secrets().items(), reverse=True):
            if self._opens(keystone, password := values_of(secret).get("password", b"")):
                return password
        place = (registration.lookup_name, self.access.store, registration.remote_path)
        password = look_up(self.cluster, *place, reason="WaitingForServiceAccounts").get("password", b"")
        return password if self._opens(keystone, password) else b""

    def login(self, generation: int) -> Password:
        registration, password = self.registration, self._password(generation)
        if not password:
            message = f"Waiting for the password in Secret {self.access.namespace}/{self._password_name(generation)}"
            raise Wait("WaitingForServiceAccounts", message, KORC_POLLING)
        project, domain = (registration.account or {})["project"]["name"], registration.domain_name(self.access)
        return Password(registration.user_name, password.decode(errors="replace"), project, domain)

    def write_source(self, generation: int) -> tuple[str, bool]:
        """The digest of the account's clouds.yaml, and whether the delivered Secret has this password yet."""
        registration, access, login = self.registration, self.access, self.login(generation)
        password, document = login.secret.encode(), password_document(access, login)
        values: dict[str, str | bytes] = {
            "password": password,
            "username": login.user,
            "project_name": login.project,
            "user_domain_name": login.domain,
            "project_domain_name": login.domain,
            "auth_url": access.auth_url,
            "region_name": access.region,
            CLOUDS_KEY: document,
        }
        delivered = values_of(self.cluster.get(SECRET, registration.secret_name)).get("password")
        source = f"{registration.prefix}source"
        if delivered != password and not self.cluster.run.check_mode:
            old = values_of(self.cluster.get(SECRET, source)).get("password") or delivered
            if old and old != password:
                self._require_no_loss(old, password, generation)
        write_secret(self.cluster, source, values, metadata={"labels": registration.labels})
        return digest(document), delivered == password

    def _require_no_loss(self, old: bytes, new: bytes, generation: int) -> None:
        """A User that was restored without its status counts its password as sent, whether or not it was."""
        keystone = Keystone(self.cluster, self.access)
        try:
            if self._opens(keystone, new) or not self._opens(keystone, old):
                return
        except Unanswered as failure:
            raise Wait(
                "CredentialUnproven", f"The new password is not delivered yet. {failure}", KORC_POLLING
            ) from None
        if user := self.cluster.get(USER, self.registration.user_object, self.access.namespace):
            reopen(self.cluster, user, resource={"appliedPasswordRef": self._password_name(generation - 1)})
        message = f"Keystone still has the delivered password; waiting for K-ORC to send generation {generation}"
        raise Wait("WaitingForServiceAccounts", message, KORC_POLLING)

    def _opens(self, keystone: Keystone, password: bytes) -> bool:
        user, domain = self.registration.user_name, self.registration.domain_name(self.access)
        return bool(password and keystone.log_in(Password(user, password.decode(errors="replace"), "", domain)))

    def _create(self, claimed_as: Manifest, finds_row: bool) -> Manifest:
        try:
            working = self.surviving_password() if finds_row else b""
        except Unanswered as failure:
            raise Wait("CredentialUnproven", f"The user is not taken yet. {failure}", KORC_POLLING) from None
        # A restore may have brought the Secrets of later generations, whose names must not be used again.
        generation = max(self._password_secrets(), default=1)
        self._ensure_password(generation, working)
        user = claimed(self.cluster, merged(self._wanted(generation), {"spec": claimed_as}))
        notes = {GENERATION: str(generation), ISSUED_AT: self.cluster.run.clock.timestamp()}
        user["metadata"]["annotations"] = notes | ({TAKEOVER: "pending"} if finds_row and not working else {})
        return self.cluster.create(user)

    def _update(self, live: Manifest, claimed_as: Manifest, adopt: bool) -> Manifest:
        require_writable(self.cluster, live, adopt=False)
        if status.is_terminating(live):
            return live
        generation, mark = generation_of(live), live["metadata"].get("annotations", {}).get(GENERATION)
        annotations: dict[str, str | None] = {}
        if awaits_takeover(live):
            # K-ORC records an adopted user's first password as applied without sending it. The second one is sent.
            rotate = status.applied_password(live) == self._password_name(generation)
            annotations |= {TAKEOVER: None} if rotate else {}
        else:
            # A lost password cannot be made again under its old name: K-ORC would not send it.
            rotate = mark == "" or not self._password(generation)
        generation += rotate
        spec = self._wanted(generation)["spec"]
        if status.row_id(live) and merged(live["spec"], spec) != live["spec"]:
            self._refuse_a_namesake(live, adopt)
        spec |= claimed_as | {"resource": spec["resource"] | claimed_as["resource"]}
        if rotate or awaits_takeover(live):
            self._ensure_password(generation)
        if rotate or mark is None:
            annotations[GENERATION] = str(generation)
        run = self.cluster.run
        annotations[ISSUED_AT] = stamp(run.clock.now() if rotate else issued_at(live, run.cr))
        metadata = {"labels": self.registration.labels, "annotations": annotations}
        # The exact version keeps a nudge that has just arrived from being overwritten.
        patch = {"metadata": metadata, "spec": spec}
        return self.cluster.patch(live, patch, exact_version=True)

    def _refuse_a_namesake(self, live: Manifest, adopt: bool) -> None:
        """A new spec makes K-ORC look again, and it would send the password to whoever has the name."""
        try:
            taken = usurpation(Keystone(self.cluster, self.access), live)
        except Unanswered as failure:
            if self.cluster.run.check_mode:
                return
            raise Wait("CredentialUnproven", f"The user is not changed yet. {failure}", KORC_POLLING) from None
        if taken and not adopt:
            raise Wait("WaitingForServiceAccounts", taken, KORC_POLLING)

    def _wanted(self, generation: int) -> Manifest:
        registration = self.registration
        fields = {
            "name": registration.user_name,
            "domainRef": registration.domain_object(self.access),
            "defaultProjectRef": f"{registration.prefix}project",
            "passwordRef": self._password_name(generation),
        }
        return managed(self.access, "User", registration.user_object, fields, registration.labels, with_password=True)

    def refuse_another_owner(self) -> None:
        """Consent to adopt a user does not reach one that another object manages. Nor would a probe see it at once."""
        for user in self.cluster.list(USER, namespace=self.access.namespace):
            name = user["metadata"]["name"]
            if name == self.registration.user_object or status.is_import(user):
                continue
            if self._is_same_user(user):
                raise Wait(
                    "ServiceAccountCollision",
                    f'User "{self.registration.user_name}" in domain "{self.registration.domain_name(self.access)}"'
                    f" is already managed by the K-ORC User {self.access.namespace}/{name}; choose another userName",
                    KORC_POLLING,
                )

    def _is_same_user(self, user: Manifest) -> bool:
        name, own_domain = _OPENSTACK_NAME.search(user), self.registration.domain_name(self.access)
        if not self.registration.is_user(self.access, name, own_domain):
            return False
        reference = user["spec"].get("resource", {}).get("domainRef")
        domain = self.cluster.get(korc_kind("Domain"), reference, self.access.namespace) if reference else None
        # A domain that cannot be looked up may be this one.
        return domain is None or self.registration.is_user(self.access, name, _OPENSTACK_NAME.search(domain))

    def _password_name(self, generation: int) -> str:
        return f"{self.registration.password_prefix}{generation}"

    def _password(self, generation: int) -> bytes:
        secret = self.cluster.get(SECRET, self._password_name(generation), self.access.namespace)
        return values_of(secret).get("password", b"")

    def _password_secrets(self) -> dict[int, Manifest]:
        """By generation."""
        found = self.cluster.list(SECRET, self.registration.labels, self.access.namespace)
        named = {secret["metadata"]["name"]: secret for secret in found}
        prefix = self.registration.password_prefix
        return {_number_in(name): named[name] for name in named if name.startswith(prefix) and _number_in(name)}

    def _ensure_password(self, generation: int, password: bytes = b"") -> None:
        write_secret(
            self.cluster,
            self._password_name(generation),
            {"password": password or self._password(generation) or new_secret()},
            namespace=self.access.namespace,
            metadata={"labels": self.registration.labels},
            keep_other_keys=True,
        )


def _number_in(password_name: str) -> int:
    _, found, number = password_name.rpartition("-password-v")
    return int(number) if found and number.isascii() and number.isdigit() else 0
