"""`smalt site`"""

import click
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.folder import Site
from ansible_collections.smalt.openstack.plugins.module_utils.engine.site.syntax import checked_site
from smalt.cli.options import clear_errors
from smalt.workstation.terminal import printable


@click.command("site")
@click.argument("folder", envvar="SMALT_SITE", type=click.Path(readable=False))
@click.option(
    "-o",
    "--output",
    type=click.Choice(["text", "values"]),
    default="text",
    show_default=True,
    help="`values` prints the site as values for the Helm chart.",
)
def command(folder: str, output: str) -> None:
    """Check a site, and list its hooks, its patches and its digest.

    \b
    Examples:
      smalt site examples/site
      smalt site examples/site -o values > site-values.yaml
    """
    with clear_errors():
        site = checked_site(folder)
    if output == "values":
        click.echo(yaml.safe_dump({"site": {"files": _texts(site)}}, width=200), nl=False)
        return
    for hook in site.hooks:
        click.echo(f"hook    {hook}")
    for patch in site.patches:
        target = " ".join(f"{key}={value}" for key, value in patch.target.items())
        click.echo(printable(f"patch   {patch.place} {target or 'every object'}"))
    click.echo(f"digest  {site.digest or 'none: the site adds nothing'}")


def _texts(site: Site) -> dict[str, str]:
    texts = {}
    for path, content in site.files.items():
        try:
            texts[path] = content.decode()
        except UnicodeDecodeError:
            raise click.ClickException(printable(f"{path} is not UTF-8 text, which is all the chart takes")) from None
    return texts
