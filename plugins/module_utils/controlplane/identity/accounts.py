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
from ...credentials.korc.objects import korc_kind, managed
from ...credentials.korc.restoring import usurpation
from ...credentials.values import SECRET, values_of, write_secret
from ...engine.cluster import Cluster
from ...engine.overlay import merged
from ...engine.ownership import claimed, require_writable
from ...kube.digests import digest
from ...kube.errors import ApiError, Wait
from .ages import ISSUED_AT, issued_at, stamp
from .passwords import new_secret
from .registration import Registration

# Emptied by a CredentialRotation to ask for the next generation.
GENERATION = "cobaltcore.c5c3.io/password-generation"
TAKEOVER = "cobaltcore.c5c3.io/password-takeover"
USER = korc_kind("User")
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

    def ensure_user(self, adopt: bool) -> tuple[Manifest | None, Manifest]:
        """The User before and after."""
        for attempts_left in reversed(range(_CONFLICT_ATTEMPTS)):
            live = self.cluster.get(USER, self.registration.user_object, self.access.namespace)
            if adopt or live is None:
                self.refuse_another_owner()
            try:
                return live, self._update(live, adopt) if live else self._create(adopt)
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
        for secret in self.cluster.list(SECRET, self.registration.labels, self.access.namespace):
            name = secret["metadata"]["name"]
            if name.startswith(self.registration.password_prefix) and 0 < _number_in(name) < generation:
                self.cluster.delete(secret)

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
        write_secret(self.cluster, f"{registration.prefix}source", values, metadata={"labels": registration.labels})
        delivered = values_of(self.cluster.get(SECRET, registration.secret_name)).get("password")
        return digest(document), delivered == password

    def _create(self, adopt: bool) -> Manifest:
        self._ensure_password(1)
        user = claimed(self.cluster, self._wanted(1))
        notes = {GENERATION: "1", ISSUED_AT: self.cluster.run.clock.timestamp()}
        user["metadata"]["annotations"] = notes | ({TAKEOVER: "pending"} if adopt else {})
        return self.cluster.create(user)

    def _update(self, live: Manifest, adopt: bool) -> Manifest:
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
        if not adopt and status.row_id(live) and merged(live["spec"], spec) != live["spec"]:
            self._refuse_a_namesake(live)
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

    def _refuse_a_namesake(self, live: Manifest) -> None:
        """A new spec makes K-ORC look again, and it would send the password to whoever has the name."""
        try:
            taken = usurpation(Keystone(self.cluster, self.access), live)
        except Unanswered as failure:
            if self.cluster.run.check_mode:
                return
            raise Wait("CredentialUnproven", f"The user is not changed yet. {failure}", KORC_POLLING) from None
        if taken:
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

    def _ensure_password(self, generation: int) -> None:
        write_secret(
            self.cluster,
            self._password_name(generation),
            {"password": self._password(generation) or new_secret()},
            namespace=self.access.namespace,
            metadata={"labels": self.registration.labels},
            keep_other_keys=True,
        )


def _number_in(password_name: str) -> int:
    _, found, number = password_name.rpartition("-password-v")
    return int(number) if found and number.isascii() and number.isdigit() else 0
