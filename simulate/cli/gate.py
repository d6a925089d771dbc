"""The `check` command."""

import shlex
import sys
from pathlib import Path
from typing import Any

import click

import simulate
from simulate.cli.options import json_option, judging_options, print_json

STATUSES = {"pass": 0, "fail": 1, "inconclusive": 3}


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--init", metavar="GAME", help="Write a starter check file, and its baseline.")
@click.option("--update", is_flag=True, help="Write each file's baseline afresh.")
@click.option("--only", multiple=True, metavar="NAME", help="Judge only this check. Repeatable.")
@judging_options
@json_option
@click.option("--junit", metavar="FILE", help="Also write the verdicts as JUnit XML.")
@click.option("--markdown", metavar="FILE", help="Also write them as Markdown, for a pull request.")
def check(files: tuple[str, ...], init: str | None, update: bool, as_json: bool, **options: Any) -> None:
    """Judge check files. Exits with 0 for pass, 1 for fail and 3 for inconclusive. -n replaces max_games."""
    from simulate.store.folders import write_files

    outputs = {kind: Path(path) for kind in ("junit", "markdown") if (path := options.pop(kind))}
    only, written = options.pop("only"), list[Path]()
    if (init or update) and (only or outputs or (init and (update or files[1:]))):
        raise click.UsageError("--init writes one file, and --update whole baselines; neither judges anything")
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise click.UsageError("--junit and --markdown each need a file of their own")
    for kind, path in outputs.items():
        # With its own file name forgotten, the option would take the first check file and overwrite it.
        if path.name.lower().endswith((".toml", ".baseline.json")) or path.is_dir():
            raise click.UsageError(f"--{kind} takes the name of a file to write, and cannot write to {path}")
    if init:
        path = simulate.new_check(init, *files, progress=True, **options)
        written, advice = [path, path.with_suffix(".baseline.json")], f"Try it: simulate check {shlex.quote(str(path))}"
    elif update:
        written, advice = simulate.update_baseline(files, progress=True, **options), "Commit it with your change."
    if written:
        print_json({"written": list(map(str, written))}) if as_json else click.echo(
            f"Wrote {', '.join(map(str, written))}. {advice}"
        )
        return
    verdicts = simulate.check(files, only=only, progress=True, **options)
    for kind, path in outputs.items():
        write_files(path.parent, {path.name: getattr(verdicts, kind)()}, replace=True)
    print_json(verdicts.summary()) if as_json else click.echo(verdicts)
    sys.exit(STATUSES[verdicts.verdict])
