"""Run a Job once for each pod template."""

from typing import Any

from ..module_utils.engine.hooks import JobMoment
from ..module_utils.engine.jobs import failure_of, job_state, run_job
from ..module_utils.engine.rollouts import job_progress, last_words_of
from ..module_utils.engine.run import Pass
from ..module_utils.kube.intervals import ROLLOUT
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, metric: str | None, counted_as: str | None, **options: Any
    ) -> Result:
        where, moment = run.cluster(cluster), JobMoment(run, options["moment"])
        job = run_job(run, where, options["object"], metric, counted_as, options["acts_on"], moment)
        run.note_progress(job_progress(where, job), ROLLOUT)
        failure = "; ".join(filter(None, (failure_of(job), last_words_of(where, job))))
        result = {"name": job["metadata"]["name"], "state": job_state(job), "failure": failure}
        return {**result, "occasion": moment.occasion, "is_new": moment.is_due}
