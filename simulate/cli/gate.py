"""The `check` command."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path
from typing import Any

import click

import simulate
from simulate import shell
from simulate.cli.options import json_option, judging_options, print_json
from simulate.files import require_writable, write_files
from simulate.paths import portable_forms, replaced

STATUSES = {"pass": 0, "fail": 1, "inconclusive": 3}


class Check(click.Command):
    """A check that judges nothing must not leave the last one's verdicts standing, for CI to post."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        lenient = self.make_context(None, list(args), resilient_parsing=True, ignore_unknown_options=True)
        with withdrawing_verdicts(lenient.params):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with withdrawing_verdicts(dict(ctx.params)):
            return super().invoke(ctx)


@contextmanager
def withdrawing_verdicts(options: Mapping[str, Any]) -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        from simulate.report.gate_output import holds_verdicts, not_judged

        cause = replaced(
            str(error), portable_forms([*map(str, options.get("files") or ()), *(options.get("rules") or ())])
        )
        for kind, text in not_judged(cause or "The check was interrupted.").items():
            with suppress(simulate.SimulateError):
                if options.get(kind) and (path := Path(options[kind])).is_file():
                    write_files(path.parent, {path.name: text}, holds_verdicts)
        raise


def matching(patterns: Iterable[str]) -> list[str]:
    """Windows' shells leave *.toml to the program. A pattern that matches nothing stays, to be refused by name."""
    found = ([each] if os.path.lexists(each) else sorted(glob(each)) or [each] for each in patterns)  # noqa: PTH207
    return [file for files in found for file in files]


@click.command(cls=Check)
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--init", metavar="GAME", help="Write a starter check file, with its baseline and its bot.")
@click.option("--update", is_flag=True, help="Accept the changes: update each file's baseline, and say what moved.")
@click.option("--against", metavar="REF", help="Measure drift from this git commit, with its rules, bots and code.")
@click.option("--minutes", type=float, help="A budget for each file: about this long on two cores.")
@click.option("--only", multiple=True, metavar="NAME", help="Judge or update only this check. Repeatable.")
@judging_options("The most games to play.  [default: the file's max_games]")
@json_option
@click.option("--junit", metavar="FILE", help="Also write the verdicts as JUnit XML.")
@click.option("--markdown", metavar="FILE", help="Also write the verdicts as Markdown, for a pull request.")
def check(files: tuple[str, ...], init: str | None, update: bool, as_json: bool, **options: Any) -> None:
    """Judge whether a game still passes the balance checks in a file.

    It exits with 0 for a pass, 1 for a failure, and 3 if the games did not settle it.
    """
    from simulate.report.gate_output import holds_verdicts

    outputs = {kind: Path(path) for kind in ("junit", "markdown") if (path := options.pop(kind))}
    only, against = options.pop("only"), options.pop("against")
    if (init or update) and (against is not None or outputs or (init and (only or update or files[1:]))):
        raise click.UsageError("--init writes one check file, and --update baselines; neither judges anything")
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise click.UsageError("--junit and --markdown each need a file of their own")
    for kind, path in outputs.items():
        # With its own file name forgotten, the option would take the first check file and overwrite it.
        if path.name.lower().endswith((".toml", ".baseline.json")) or path.is_dir():
            raise click.UsageError(f"--{kind} takes the name of a file to write, and cannot write to {path}")
        require_writable(path.parent, [path.name], holds_verdicts)
    if init:
        path = simulate.new_check(init, *files, progress=True, **options)
        every = path, path.with_suffix(".baseline.json"), path.with_suffix(".bot")
        written = [str(each) for each in every if each.suffix != ".bot" or each.name in path.read_text("utf-8")]
        text = f"Wrote {', '.join(written)}. Commit them, and try it: simulate check {shell.typed([str(path)])}"
        print_json({"written": written}) if as_json else click.echo(text)
        return
    if update:
        baselines = simulate.update_baseline(matching(files), only=only, progress=True, **options)
        print_json(baselines.summary()) if as_json else click.echo(f"{baselines}\nCommit it with your change.")
        return
    verdicts = simulate.check(matching(files), only=only, against=against, progress=True, **options)
    for kind, path in outputs.items():
        write_files(path.parent, {path.name: getattr(verdicts, kind)()}, holds_verdicts)
    print_json(verdicts.summary()) if as_json else click.echo(verdicts)
    sys.exit(STATUSES[verdicts.verdict])
