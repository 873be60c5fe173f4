"""The one exception that a command shows as a plain message instead of a traceback."""


class UserError(Exception):
    """The job cannot be done; the message says why and what to do."""
