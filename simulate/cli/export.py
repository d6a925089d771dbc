"""The command that writes tables for a spreadsheet."""

from typing import Any

import click

import simulate
from simulate.cli.options import Count, json_option, print_json
from simulate.cli.studies import only_option


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--out", required=True, metavar="FILE.xlsx|DIR", help="A new workbook, or a folder for CSV files.")
@only_option("A table to write, in place of all.")
@click.option("-n", "--games", type=Count(), help="Keep only the first so many games.")
@json_option
def export(as_json: bool, **options: Any) -> None:
    """Write the tables of a result folder or a study for a spreadsheet."""
    written = simulate.export(**options)
    if as_json:
        print_json(written)
        return
    for table in written["tables"]:
        click.echo(f"{table['name']}: {table['rows']:,} row{'s' * (table['rows'] != 1)} in {table['file']}")
    for warning in written["warnings"]:
        click.echo(warning, err=True)
