"""Where one declared service stands in relation to its plane's release."""

from functools import cached_property

from ...api.controlplane.paths import block_at, value_at
from ...api.controlplane.plane import service_path
from ...api.controlplane.releases import asked_of, installed_by, release_at
from ...api.release import Release, try_parse
from ...api.resources import Manifest, resource
from ...api.services import SERVICES
from ...engine.following import child_progress
from ...engine.ownership import owns
from ...engine.remembering import recalled
from ...engine.run import Pass
from ...engine.site.patches import loosely_patched
from ...kube.errors import NotServed, StepError, Wait
from ...kube.progress import RECONCILING, Progress
from ..layout import Service
from ..projection import image_of

_IDENTITY = ("repository", "tag", "digest")


def stored_entry(run: Pass, service: str) -> Manifest:
    """Its entry of status.services, as the last pass left it."""
    return next((entry for entry in run.cr["status"].get("services", ()) if entry["name"] == service), {})


def _image_in(child: Manifest | None) -> Manifest:
    return {key: value for key, value in block_at(child, "spec.image").items() if key in _IDENTITY and value}


class Standing:
    def __init__(self, run: Pass, service: Service, target: Release) -> None:
        self._run, self._target, self.service = run, target, service
        self.name, self.row = service.name, SERVICES[service.name]
        # Why its resource could not be read.
        self.error = ""
        self.child = self._read()
        self.asked = asked_of(self.name, self.child)
        self._image = image_of(run.cr["spec"], service)
        self._tagged = release_at(self._image, "tag")
        # An image of one's own decides the release of a service that has no field for it.
        self.follows_plane = self.row.has_release_field or self._tagged == target

    @cached_property
    def installed(self) -> Release | None:
        known = release_at(stored_entry(self._run, self.name), "release")
        if self.error:
            return known
        if self.child and self._run.management.is_planned(self.child) and not self.row.is_ours:
            # A preview counts what other operators would do as done.
            return self.asked
        if self.row.reports_release:
            return installed_by(self.name, self.child)
        return self.asked if self.asked in (None, known) or self.progress is None else known

    @cached_property
    def progress(self) -> Progress | None:
        """Why its resource is not done."""
        if self.child is None:
            return Progress(RECONCILING, f"WaitingFor{self.row.kind}", self.error or f"{self.name} is not created yet")
        try:
            return child_progress(self._run, self.child)
        except (StepError, Wait) as error:
            return Progress(RECONCILING, f"WaitingFor{self.row.kind}", str(error))

    @property
    def present(self) -> Release | None:
        """The release that it keeps while it waits. Its operator has refused one that skips."""
        if self.asked and self.installed and self.row.reports_release:
            return self.asked if self.asked == self.installed.next() else self.installed
        return self.asked

    @property
    def is_behind(self) -> bool:
        return self.follows_plane and (self.installed or self.asked or self._target) < self._target

    @property
    def is_ahead(self) -> bool:
        return self.follows_plane and (self.asked or self._target) > self._target

    @property
    def has_moved(self) -> bool:
        """Whether projecting the plane's spec as it is would start no migration."""
        if not (self.follows_plane and self.asked):
            return self._has_wanted_image
        if self.asked == self._target:
            return True
        has_schema = self.row.reports_release and self.installed
        return self.installed == self._target if has_schema else self.is_ahead

    @property
    def is_verified(self) -> bool:
        has_installed = not self.follows_plane or self.asked == self.installed == self._target
        in_a_phase = value_at(self.child, "status.upgradePhase")
        return self.has_moved and has_installed and not in_a_phase and self.progress is None

    @property
    def image_problem(self) -> str:
        """What its own operator would refuse once its turn has come, with half of the plane upgraded."""
        field, advice = service_path(self.name, "image"), f"set it to a {self._target} image"
        if self._tagged and self._tagged != self._target:
            is_wrong = self.row.has_release_field or (self.row.reports_release and self._tagged < self._target)
            return f"{field}.tag names {self._tagged}; {advice}" if is_wrong else ""
        if self.row.has_release_field and not (self._tagged or self.has_moved) and self._has_wanted_image:
            return f"{field} is still the image of {self.present}; {advice}"
        return ""

    def fields_at(self, release: Release | None) -> Manifest | None:
        """What keeps it on this release. None if it is yet to be created, and has an image for another."""
        fields = {"openStackRelease": str(release)} if self.row.has_release_field else {}
        if release and self._tagged == release:
            return fields
        if release and "image" not in self.service.block and not self._has_own_image(release):
            return fields | {"image": {**self._image, "tag": str(release)}}
        if self.child:
            return fields | {"image": {**self._live_image, "pullPolicy": self._image["pullPolicy"]}}
        return None if self.follows_plane else fields

    def _has_own_image(self, release: Release) -> bool:
        """An override that is removed together with the change of release stays until the service moves."""
        live = self._live_image
        is_default = live.get("repository") == self._wanted_image.get("repository") and "digest" not in live
        return bool(self.child) and not is_default and self.asked == release

    @property
    def _live_image(self) -> Manifest:
        return _image_in(self.child)

    @cached_property
    def _wanted_image(self) -> Manifest:
        """As the site's patches will leave it."""
        wanted = {"spec": {**block_at(self.child, "spec"), "image": self._image}}
        return _image_in(loosely_patched(self._run.site.patches, self.child | wanted) if self.child else wanted)

    @property
    def _has_wanted_image(self) -> bool:
        return self._live_image == self._wanted_image

    def _read(self) -> Manifest | None:
        home = self._run.management
        try:
            child = home.get(resource(self.row.kind), self.service.child, self.service.namespace)
        except NotServed:
            return None
        except StepError as error:
            self.error = str(error)
            return None
        return self._with_release(child) if child and owns(home, child) else None

    def _with_release(self, child: Manifest) -> Manifest:
        """A restore has taken its status. Smalt's own kinds remember it, and the plane does for the others."""
        status = recalled(child)
        known = stored_entry(self._run, self.name).get("release")
        if known and self.row.reports_release and not status.get("installedRelease"):
            status = status | {"installedRelease": known}
            # Its phase is lost too, and may have been the one from which there is no way back.
            asked, installed = asked_of(self.name, child), try_parse(known)
            if asked and installed and asked == installed.next():
                status |= {"upgradePhase": "Contracting", "targetRelease": str(asked)}
        return {**child, "status": status}
