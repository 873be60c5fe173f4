"""nbgrader and Otter are optional."""

from importlib.util import find_spec

from autograder.errors import UserError


def require(extra: str) -> None:
    """Each extra has the name of the module that it brings."""
    if find_spec(extra) is None:
        raise UserError(f"This needs the '{extra}' extra. In autograder's source folder, run: pip install '.[{extra}]'")
