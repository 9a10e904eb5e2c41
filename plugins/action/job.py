"""Run a Job once for each pod template."""

from typing import Any

from ..module_utils.engine.jobs import failure_of, job_state, run_job
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, metric: str | None, counted_as: str | None, **options: Any
    ) -> Result:
        job = run_job(run, run.cluster(cluster), options["object"], metric, counted_as, options["acts_on"])
        return {"name": job["metadata"]["name"], "state": job_state(job), "failure": failure_of(job)}
