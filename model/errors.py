"""The error that tells a user's mistake from a bug."""


class UserError(Exception):
    """A mistake in a request or a file. The message names the cause and is fit to show."""
