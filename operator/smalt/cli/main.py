"""The entry point. Each command is an entry point too, imported only when it is asked for."""

from importlib.metadata import entry_points

import click

_COMMAND_GROUP = "smalt.commands"


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(entry_points(group=_COMMAND_GROUP).names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for entry in entry_points(group=_COMMAND_GROUP, name=cmd_name):
            try:
                command: click.Command = entry.load()
            except ModuleNotFoundError as error:
                return _unavailable(cmd_name, error)
            return command
        return None


def _unavailable(name: str, error: ModuleNotFoundError) -> click.Command:
    """`--help` loads every command, and the demo's libraries are an extra that the image lacks too."""
    problem = f"Needs the Python module {error.name}"

    @click.command(name, help=f"{problem}.", context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1)
    def command(arguments: tuple[str, ...]) -> None:
        raise click.ClickException(f"{problem}. Install Smalt with all that it needs: pip install '.[sandbox]'")

    return command


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="smalt")
def main() -> None:
    """Run OpenStack on Kubernetes with Ansible roles.

    \b
    Examples:
      smalt preflight -f cloud.yaml   what the cluster still lacks
      smalt bootstrap -f cloud.yaml   prepare OpenBao for its planes
      smalt plan -f cloud.yaml        what would change
      smalt apply -f cloud.yaml       change it, and wait until it is Ready
      smalt status -A                 what is wrong, and what to do next

    \b
    Shell completion (also zsh_source and fish_source):
      eval "$(_SMALT_COMPLETE=bash_source smalt)"
    """
