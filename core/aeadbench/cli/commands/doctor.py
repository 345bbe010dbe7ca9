# SPDX-License-Identifier: GPL-3.0-or-later

import click

from aeadbench import api
from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import list_option


@click.command("doctor")
@list_option("--platform", "-p", "platforms", help="The platforms to look at.")
def command(platforms: tuple[str, ...]) -> int:
    """Show each tool, its version, and how to get those that are missing."""
    findings = api.doctor(platforms)
    width = max(len(finding.tool) for finding in findings)
    group = None
    for finding in findings:
        if finding.group != group:
            click.echo(group := finding.group)
        verdict = "ok" if finding.works else "MISSING" if finding.required else "optional"
        click.echo(f"  {verdict:<8}  {finding.tool:<{width}}  {finding.detail}")
    return EXIT_FAILED if any(f.required and not f.works for f in findings) else 0
