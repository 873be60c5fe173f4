"""Faults that are told in a plain message instead of a traceback."""


class UserError(Exception):
    """The job cannot be done; the message says why and what to do."""


class MachineFault(Exception):
    """The machine let the grader down. No student is to blame."""
