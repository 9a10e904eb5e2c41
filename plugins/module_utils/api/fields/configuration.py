"""What a user may put into a service's configuration files."""

from ..schema.language import Rule, block, boolean, map_of, string
from .kubernetes import STRING_MAP
from .references import SECRET_REF

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_ONE_OF_THE_LEVELS = f"level must be one of {', '.join(LOG_LEVELS)}"

INI = map_of(STRING_MAP, "Options by section. Values are strings, so quote numbers and booleans.")

_SECRET_KEY = SECRET_REF.with_fields(key=SECRET_REF.fields["key"].but(required=True, min_size=1))
_SUPPLIED = block("", {"secretRef": _SECRET_KEY.but("A Secret beside the pods.", required=True)}, title="OptionSource")
INI_FROM_SECRETS = map_of(map_of(_SUPPLIED), "Options by section, whose values are in Secrets.")

LOGGING = block(
    "Logging.",
    {
        "format": string("The format of a log line.", enum=("text", "json"), default="text", webhook_default="text"),
        "level": string(
            "The root logger's level, with the json format.", enum=LOG_LEVELS, default="INFO", webhook_default="INFO"
        ),
        "debug": boolean("Turns on oslo.log's debug output.", webhook_default=False),
        "perLoggerLevels": STRING_MAP.but(
            "Levels by logger name.",
            rules=(
                Rule("!('' in self)", "logger name must not be empty", lambda levels: "" not in levels),
                Rule(
                    f"self.all(name, self[name] in {list(LOG_LEVELS)})",
                    f"per-logger {_ONE_OF_THE_LEVELS}",
                    lambda levels: all(level in LOG_LEVELS for level in levels.values()),
                    lambda levels: [
                        (f"[{name}]", _ONE_OF_THE_LEVELS) for name, level in levels.items() if level not in LOG_LEVELS
                    ],
                ),
            ),
        ),
    },
    webhook_default={},
)

SUSPEND = boolean("While true, nothing is created, changed or deleted for this resource. Its own deletion goes on.")
