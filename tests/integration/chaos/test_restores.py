"""A restore from a backup that was taken after any write changes nothing about how a resource ends."""

import pytest

from tests.support.disturbances import AtWrite, Restore
from tests.support.lives import RestoredNeutronLife, RestoredPlaneLife, live
from tests.support.planes import create_plane
from tests.support.restores import restore, stored, unlabel
from tests.support.trials import side_by_side
from tests.support.workstation import Workstation

pytestmark = [pytest.mark.usefixtures("api"), pytest.mark.timeout(3600), pytest.mark.exhaustive]


@pytest.mark.parametrize("stage", ["install", "upgrade"])
@pytest.mark.parametrize("life", [RestoredNeutronLife, RestoredPlaneLife])
def test_a_restore_after_any_write(new_trial, undisturbed, chaos, life, stage):
    expected = undisturbed(life)

    def run(point):
        with new_trial() as trial:
            return live(trial, life, {stage: Restore(AtWrite(point), trial)}, like=expected).met[stage]

    points = chaos.thinned(expected.writes(stage))
    met = side_by_side(run, points)
    # How often a write is repeated, such as that of the status, depends on how fast the neighbours are.
    assert [what for (what, number), count in zip(points, met, strict=True) if number == 1 and not count] == []
    chaos.count("restores", sum(met))
    chaos.note(f"{life.__name__}, {stage}: a restore after {sum(met)} of {len(expected.writes(stage))} writes")


@pytest.mark.parametrize("size", ["minimal", "full"])
def test_adopt_gives_a_plane_every_child_back(sandbox, runner, api, drive, namespace, tmp_path, size):
    smalt = Workstation(sandbox, runner, tmp_path)
    plane = create_plane(sandbox, drive, namespace, f"controlplane-{size}.yaml", korc=None, namespaceAssignments=None)
    kinds = ("KeystoneService", "Neutron")
    plane.converge_all(kinds)

    def owners():
        return {
            (known.kind, name): [
                (one["kind"], one["name"])
                for one in live["metadata"].get("ownerReferences", ())
                if one.get("controller")
            ]
            for (known, name), live in stored(api, namespace).items()
            if known.kind not in ("Pod", "ReplicaSet", "Job", "EndpointSlice", "Endpoints")
        }

    def as_released(saved):
        """What was added since has always had its labels."""
        is_newer = saved["metadata"]["name"].endswith(("-anchor", "-witness", "-keys", "-key", "-auth"))
        if not (is_newer and saved["kind"] == "Secret"):
            unlabel(saved)

    before, log = owners(), list(sandbox.stand_ins.keystones[namespace].log)
    restore((sandbox, namespace), edit=as_released)
    smalt.run("adopt", "controlplane/cloud", "-n", namespace, "--yes")
    plane.converge_all(kinds)
    ours = [(one.kind, one.name) for one in (plane, *plane.dependents(kinds))]
    assert {key for key, names in before.items() if set(names) & set(ours) and owners().get(key) != names} == set()
    assert api.get("MariaDB", namespace, "openstack-db")["metadata"]["labels"]["c5c3.io/controlplane-name"] == "cloud"
    assert sandbox.stand_ins.keystones[namespace].log == log
