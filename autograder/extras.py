"""Libraries that only some features need."""

from importlib.util import find_spec

from autograder.errors import UserError

_MODULES = {"cluster": "distributed", "nbgrader": "nbgrader", "otter": "otter"}


def require(extra: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise UserError(f"This needs the '{extra}' extra. In autograder's source folder, run: pip install '.[{extra}]'")
