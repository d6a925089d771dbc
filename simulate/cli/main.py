"""The `simulate` command, and how failures become exit statuses."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import NoReturn, TextIO, cast

import click

from simulate import SimulateError, __version__, shell
from simulate.cli import browse, export, gate, play, review, search, studies, train
from simulate.cli.completion import complete_arguments
from simulate.cli.help import Commands, open_with_examples
from simulate.cli.streams import PipeSafeStream
from simulate.cli.watching import watchable

INTERRUPTED = 130


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="simulate")
def cli() -> None:
    """\b
    Example:
      simulate run quacks -s expectimax -s odds -s casual -s threshold

    A balance simulator for tabletop games. `simulate COMMAND --help` explains each command.
    """


for command in (
    *(browse.games, browse.strategies, browse.rules, browse.new, play.run, play.play, play.replay, play.bench),
    *(studies.report, studies.compare, studies.impact, studies.sweep, studies.tournament, studies.explain),
    *(review.review, studies.playtests, gate.check, search.exploit, search.tune, train.train, export.export),
):
    cli.add_command(command)
for name in (
    "rules",
    "run",
    "replay",
    "compare",
    "impact",
    "sweep",
    "tournament",
    "explain",
    "exploit",
    "check",
    "review",
    "playtests",
):
    watchable(cli.commands[name])
open_with_examples(cli)
complete_arguments(cli)


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and nothing here needs them
    if os.environ.get("_SIMULATE_COMPLETE"):
        cli(prog_name="simulate")  # click answers the shell in bytes, and exits
    atexit.register(gc.freeze)  # Python would go through all of numba's objects before it ends
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # a job's time limit ends it as Ctrl-C does
    out, err = (cast(TextIO, PipeSafeStream(stream or io.StringIO())) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            run_command()
        finally:
            out.flush()


def run_command() -> NoReturn:
    try:
        # Given the words, click expands no wildcards on Windows: those of --only stand for cards.
        cli(shell.received(sys.argv[1:]), prog_name="simulate", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        fail("Interrupted.", INTERRUPTED)
    except SimulateError as error:
        fail(f"Error: {error}", error.exit_status)
    except Exception as error:
        if os.environ.get("SIMULATE_TRACEBACK"):
            raise
        fail(f"Error: {type(error).__name__}: {error} (SIMULATE_TRACEBACK=1 shows where)", SimulateError.exit_status)
    sys.exit(0)


def fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        click.echo(message, err=True)
    sys.exit(status)
