"""Apply a CronJob and report on its newest finished run."""

from typing import Any

from ..module_utils.engine.applying import ensure
from ..module_utils.engine.jobs import count_run, job_state, newest_finished_run
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, metric: str, counted_as: str, **options: Any) -> Result:
        where = run.cluster(cluster)
        job = newest_finished_run(where, ensure(where, options["object"]))
        return {
            "failed_run": job["metadata"]["name"] if job and job_state(job) == "failed" else "",
            "new_run": job is not None and count_run(run, where, job, metric, counted_as),
        }
