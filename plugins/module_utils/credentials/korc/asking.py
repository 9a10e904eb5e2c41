"""Asking Keystone itself. K-ORC says what it saw once, and takes a request that fails for "it is not there"."""

from functools import cached_property
from typing import NoReturn
from urllib.parse import quote, urlencode

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest
from ...engine.cluster import Cluster
from ...engine.holding import is_sole_writer
from ..values import SECRET, values_of
from .access import Access
from .clouds import CA_KEY, CLOUDS_KEY, Credential, Password, password_in
from .dialling import Answer, NoAnswer, send

_UNAUTHORIZED, _NOT_FOUND = 401, 404
_REFUSALS = (_UNAUTHORIZED, _NOT_FOUND)
# A login costs Keystone a password hash. Where one process runs the whole pass, its tasks share one.
_admin_logins: dict[tuple[str, Password], Answer] = {}


class Unanswered(Exception):
    """Nothing is known, so nothing may be concluded."""


class AdminRefused(Unanswered):
    pass


class Keystone:
    """Only reads. The admin's token lasts no longer than the pass."""

    def __init__(self, cluster: Cluster, access: Access) -> None:
        self.cluster = cluster
        self.access = access
        self._root = access.auth_url.rstrip("/").removesuffix("/v3") + "/v3"

    def log_in(self, login: Credential | Password) -> Manifest | None:
        """What the token grants, or None if Keystone refuses the login."""
        answer = self._log_in(login)
        return answer.body["token"] if answer else None

    def rows(self, *path: str, **filters: str) -> list[Manifest]:
        answer = self._read(path, filters)
        found = answer.body.get(path[-1])
        if answer.status != 200 or not isinstance(found, list):
            self._give_up(_said(answer))
        return found

    def row(self, *path: str) -> Manifest | None:
        """None only if Keystone says that there is no such row."""
        answer = self._read(path, {})
        if answer.status == _NOT_FOUND and _is_keystones(answer):
            self.cluster.run.note_unwatchable()
            return None
        if answer.status not in (200, 204):
            self._give_up(_said(answer))
        return dict(next(iter(answer.body.values()), {}))

    def own_credentials(self) -> list[Manifest]:
        """The admin's application credentials."""
        return self.rows("users", self._admin.body["token"]["user"]["id"], "application_credentials")

    @cached_property
    def _password_cloud(self) -> dict[str, bytes]:
        secret = self.cluster.get(SECRET, self.access.password_cloud, self.access.namespace)
        if secret and self.cluster.is_planned(secret):
            raise Unanswered("its login is only planned")
        return values_of(secret)

    @cached_property
    def _admin(self) -> Answer:
        login = password_in(self._password_cloud.get(CLOUDS_KEY, b""))
        if not login:
            self._give_up(f"Secret {self.access.namespace}/{self.access.password_cloud} has no login")
        answer = _admin_logins.get((self._root, login)) or self._log_in(login)
        if answer and is_sole_writer():
            _admin_logins[self._root, login] = answer
        return answer or self._give_up(f'it refuses the user "{login.user}" with 401', AdminRefused)

    def _log_in(self, login: Credential | Password) -> Answer | None:
        answer = self._send("/auth/tokens", {"auth": _auth(login)}, {})
        if answer.status in _REFUSALS and _is_keystones(answer):
            self.cluster.run.note_unwatchable()
            return None
        if not (answer.token and value_at(answer.body, "token.user.id")):
            self._give_up(_said(answer))
        return answer

    def _read(self, path: tuple[str, ...], filters: dict[str, str]) -> Answer:
        target = "".join(f"/{quote(part, safe='')}" for part in path) + (f"?{urlencode(filters)}" if filters else "")
        answer = self._send(target, None, {"X-Auth-Token": self._admin.token})
        if answer.status == _UNAUTHORIZED and _admin_logins:
            # It may have been revoked since an earlier task.
            _admin_logins.clear()
            del self._admin
            answer = self._send(target, None, {"X-Auth-Token": self._admin.token})
        return answer

    def _send(self, path: str, body: Manifest | None, headers: dict[str, str]) -> Answer:
        ca_bundle, unreachable = self._password_cloud.get(CA_KEY, b""), self.cluster.run.state.unreachable
        if self._root in unreachable:
            self._give_up(unreachable[self._root])
        try:
            return send(self.cluster, self._root + path, body, headers, ca_bundle)
        except NoAnswer as failure:
            unreachable[self._root] = str(failure)
            self._give_up(str(failure))

    def _give_up(self, cause: str, kind: type[Unanswered] = Unanswered) -> NoReturn:
        run, failure = self.cluster.run, kind(f"Smalt cannot ask the Keystone at {self.access.auth_url}: {cause}")
        run.note_unwatchable()
        warning = f"{failure}. This preview assumes that names are free and that logins work."
        if run.check_mode and warning not in (*run.state.warnings, *run.warnings):
            run.warnings.append(warning)
        raise failure


def _auth(login: Credential | Password) -> Manifest:
    if isinstance(login, Credential):
        return {"identity": {"methods": ["application_credential"], "application_credential": login._asdict()}}
    domain = {"name": login.domain}
    user = {"name": login.user, "password": login.secret, "domain": domain}
    scope = {"scope": {"project": {"name": login.project, "domain": domain}}} if login.project else {}
    return {"identity": {"methods": ["password"], "password": {"user": user}}, **scope}


def _is_keystones(answer: Answer) -> bool:
    """A gateway in front of it says 401 and 404 too."""
    return bool(value_at(answer.body, "error.code") == answer.status)


def _said(answer: Answer) -> str:
    """Only the status, because an error's text may quote the login."""
    return f"it answered HTTP {answer.status}" + ("" if _is_keystones(answer) else ", and not as Keystone would")
