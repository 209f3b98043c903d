"""The errors that are not bugs."""


class UserError(Exception):
    """A mistake in a request or a file. The message names the cause and is fit to show."""


class OperationalError(Exception):
    """A fault outside the program, such as a damaged file. The message says what to do."""
