"""Progress bars on standard error."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress, track

Step = TypeVar("Step")


def with_progress(steps: Sequence[Step], description: str) -> Iterator[Step]:
    """Yield each step under a bar. Where standard error is a log, one line says it is done."""
    yield from track(steps, description, console=Console(stderr=True, markup=False))


@contextmanager
def progress_bar(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar for work that reports its own steps. It gives a function that advances it."""
    with Progress(console=Console(stderr=True, markup=False), transient=True) as bar:
        task = bar.add_task(description, total=total)
        yield lambda steps: bar.advance(task, steps)
