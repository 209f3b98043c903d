"""Progress bars on standard error."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Step = TypeVar("Step")


def with_progress(steps: Sequence[Step], description: str) -> Iterator[Step]:
    """Yield each step under a bar. Where standard error is a log, one line says it is done."""
    yield from track(steps, description, console=Console(stderr=True, markup=False))
