"""The two ways in which the kernel confines a process. docs/security.md says what each promises."""

import os
from pathlib import Path
from typing import Any

from autograder.sandbox.confinement.base import Confinement
from autograder.sandbox.confinement.jail import Jail
from autograder.sandbox.confinement.namespaces import Namespaces
from autograder.sandbox.confinement.view import View

__all__ = ["Confinement", "candidates"]


def candidates(settings: dict[str, Any]) -> list[Confinement]:
    """What to try for this user, best first."""
    view = View.of_this_python([Path(path) for path in settings["private"]])
    kinds: list[type[Confinement]] = [Namespaces, Jail] if os.geteuid() == 0 else [Namespaces]
    limits = settings["memory_mb"] << 20, settings["scratch_mb"] << 20, bytes.fromhex(settings["filter"])
    return [kind(view, *limits) for kind in kinds]
