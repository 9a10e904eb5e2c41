"""The size, placement and scaling of pods."""

from ..resources import Manifest
from ..schema.language import Rule, at_least_one, block, boolean, integer, list_of, string
from .kubernetes import DEPLOYMENT_STRATEGY, QUANTITIES, RESOURCES, SCALING_BEHAVIOR
from .scheduling import AFFINITY, NODE_SELECTOR, PLACEMENT, SPREAD_CONSTRAINT, TOLERATIONS

DEFAULT_REPLICAS = 3
DEFAULT_GRACE_SECONDS = 30
DEFAULT_PRE_STOP_SECONDS = 5
DEFAULT_PROCESSES = 2
DEFAULT_THREADS = 1


def grace_seconds(deployment: Manifest) -> int:
    return int(deployment.get("terminationGracePeriodSeconds", DEFAULT_GRACE_SECONDS))


def pre_stop_seconds(deployment: Manifest) -> int:
    return int(deployment.get("preStopSleepSeconds", DEFAULT_PRE_STOP_SECONDS))


_ALLOWED = QUANTITIES.but(
    max_size=2,
    rules=(
        Rule(
            "self.all(name, name in ['cpu', 'memory'])",
            "only cpu and memory may be named",
            lambda bounds: bounds.keys() <= {"cpu", "memory"},
        ),
    ),
)
VERTICAL_AUTOSCALING = block(
    "Adds a VerticalPodAutoscaler, which sets the containers' requests.",
    {
        "updateMode": string(
            'When recommendations are applied. Write "Off" in quotes.',
            required=True,
            enum=("Off", "Initial", "Recreate", "InPlaceOrRecreate", "Auto"),
        ),
        "minReplicas": integer("The fewest live pods at which one may be evicted.", minimum=1),
        "minAllowed": _ALLOWED.but("The lowest requests to recommend."),
        "maxAllowed": _ALLOWED.but("The highest requests to recommend."),
    },
)

_LEAVES_TIME_TO_DRAIN = Rule(
    f"(has(self.preStopSleepSeconds) ? self.preStopSleepSeconds : {DEFAULT_PRE_STOP_SECONDS})"
    f" < (has(self.terminationGracePeriodSeconds) ? self.terminationGracePeriodSeconds : {DEFAULT_GRACE_SECONDS})",
    "preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds",
    lambda deployment: pre_stop_seconds(deployment) < grace_seconds(deployment),
    lambda deployment: [
        (
            ".preStopSleepSeconds",
            f"preStopSleepSeconds ({pre_stop_seconds(deployment)}) must be strictly less than "
            f"terminationGracePeriodSeconds ({grace_seconds(deployment)})",
        )
    ],
)

DEPLOYMENT = block(
    "The pods of a Deployment.",
    {
        "replicas": integer("The number of pods.", minimum=1, default=DEFAULT_REPLICAS),
        "resources": RESOURCES.but("Requests and limits. CPU or memory that is named in neither gets a default."),
        "terminationGracePeriodSeconds": integer(
            f"How long a pod may take to stop. Unset means {DEFAULT_GRACE_SECONDS}.", format="int64", minimum=10
        ),
        "preStopSleepSeconds": integer(
            f"How long a stopping pod goes on serving. Unset means {DEFAULT_PRE_STOP_SECONDS}.",
            format="int64",
            minimum=0,
        ),
        "strategy": DEPLOYMENT_STRATEGY.but("Unset means a rolling update with one extra pod and none unavailable."),
        "topologySpreadConstraints": list_of(
            SPREAD_CONSTRAINT, "Unset spreads the pods over zones and nodes where possible; `[]` turns that off."
        ),
        "priorityClassName": string("The pods' PriorityClass, which must exist."),
        **PLACEMENT,
        "verticalAutoscaling": VERTICAL_AUTOSCALING,
    },
    rules=(_LEAVES_TIME_TO_DRAIN,),
)

JOB = block(
    "The pods of Jobs and CronJobs.",
    {
        "resources": DEPLOYMENT.fields["resources"],
        "priorityClassName": string('Unset means that of spec.deployment; `""` means none.'),
        "nodeSelector": NODE_SELECTOR.but("Unset means that of spec.deployment; `{}` means none."),
        "tolerations": TOLERATIONS.but("Unset means those of spec.deployment; `[]` means none."),
        "affinity": AFFINITY.but("Unset means the node affinity of spec.deployment; `{}` means none."),
    },
)

UWSGI = block(
    "The application server.",
    {
        "processes": integer("Processes in each pod.", minimum=1, default=DEFAULT_PROCESSES),
        "threads": integer("Threads in each process.", minimum=1, default=DEFAULT_THREADS),
        "httpKeepAlive": boolean("Keeps clients' connections open between requests.", webhook_default=True),
        "httpKeepAliveTimeout": integer("Seconds after which an idle connection is closed.", minimum=1),
        "harakiri": integer(
            "Seconds after which a request's process is killed. Must be less than the grace period minus the sleep.",
            minimum=1,
        ),
    },
    rules=(
        Rule(
            "!has(self.httpKeepAliveTimeout) || !has(self.httpKeepAlive) || self.httpKeepAlive",
            "httpKeepAliveTimeout may only be set when httpKeepAlive is true",
            lambda uwsgi: "httpKeepAliveTimeout" not in uwsgi or uwsgi.get("httpKeepAlive", True),
        ),
    ),
)

AUTOSCALING = block(
    "Adds a HorizontalPodAutoscaler for the API's pods.",
    {
        "minReplicas": integer("The fewest pods. Unset means the Deployment's replicas.", minimum=1),
        "maxReplicas": integer("The most pods.", required=True, minimum=1),
        "targetCPUUtilization": integer("The CPU use to aim for, in percent of the request.", minimum=1),
        "targetMemoryUtilization": integer("The memory use to aim for, in percent of the request.", minimum=1),
        "behavior": SCALING_BEHAVIOR,
    },
    rules=(
        at_least_one("targetCPUUtilization", "targetMemoryUtilization"),
        Rule(
            "!has(self.minReplicas) || self.minReplicas <= self.maxReplicas",
            "minReplicas must not exceed maxReplicas",
            lambda scaling: "minReplicas" not in scaling or scaling["minReplicas"] <= scaling["maxReplicas"],
        ),
    ),
)
