"""The `autograder` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import gc
import sys

import typer

from autograder.cli import author, environment, export, grade, prove, remote, reseed, review, undo
from autograder.errors import UserError

app = typer.Typer(
    help="Build notebook assignments, grade them safely and report the results.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    author.init,
    author.new,
    author.build,
    author.translate,
    environment.environment,
    prove.prove,
    grade.grade,
    undo.undo,
    review.review,
    export.export,
    remote.pull,
    remote.push,
    reseed.reseed,
):
    app.command()(command)


def main() -> None:
    # Imports and results make many objects and few cycles, and looking for those slows a short command by a tenth.
    gc.set_threshold(50_000)
    try:
        app(prog_name="autograder")
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()
