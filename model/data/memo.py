"""How the model asks for work that an earlier forecast may already have done."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# The tables that say who is in a season. Results do not change them.
PRESEASON_LISTS = ("players", "rosters", "recruits")


class Memo:
    """Gives the result of some work. This one keeps nothing, and a refresh's keeps it on disk."""

    def recall(
        self,
        kind: type[Result],
        work: Callable[[], Result],
        inputs: object,
        through: int | None = None,
        next_lists: bool = False,
    ) -> Result:
        """The result of `work`, which is of type `kind`.

        `inputs` name the work and hold all that it depends on. It may also read the history's
        seasons up to and including `through`, but not its absences. With `next_lists` it may read
        the following season's `PRESEASON_LISTS` too.
        """
        return work()

    def depend_on(self, inputs: object) -> None:
        """Count `inputs` among those of all the work that is asked for from now on."""


NO_MEMO = Memo()
