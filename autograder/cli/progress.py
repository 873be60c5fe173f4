"""A progress bar on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each step."""
    columns = TextColumn(title, markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, redirect_stdout=False, redirect_stderr=False
    )
    row, drawn = bar.add_task(title, total=total), 0.0

    def advance() -> None:
        nonlocal drawn
        if due := time.monotonic() - drawn > 0.1:
            drawn = time.monotonic()
        bar.update(row, advance=1, refresh=due)

    with bar:
        yield advance
