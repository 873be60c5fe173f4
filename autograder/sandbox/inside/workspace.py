"""The student's namespace, and running the checks' probes on it."""

import random
import sys
import warnings
from types import ModuleType
from typing import Any

import numpy as np


class Undefined(NameError):
    """The notebook does not define the name that a task asks for."""


class _NumPyForProbes:
    """With Colab's pandas 2.2, `np.array(series)` is no copy, so what a probe recorded would change afterwards."""

    def __getattr__(self, name: str) -> Any:
        return getattr(np, name)

    def array(self, value: Any, *arguments: Any, **options: Any) -> Any:
        made = np.array(value, *arguments, **options)
        return made.copy() if hasattr(value, "to_numpy") else made


class Workspace:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self._has_probed = False

    def load(self, modules: dict[str, str]) -> None:
        """Make the probes' modules from their source, in the order given."""
        for name, source in modules.items():
            parts = name.split(".")
            for depth in range(1, len(parts) + 1):
                sys.modules.setdefault(prefix := ".".join(parts[:depth]), ModuleType(prefix))
            exec(compile(source, f"<probes {name}>", "exec"), vars(sys.modules[name]))

    def probe(self, module: str, function: str, name: str, inputs: dict[str, Any]) -> Any:
        if name not in self.namespace:
            raise Undefined(name, name=name)
        if not self._has_probed:
            self._has_probed = True
            for loaded in [each for key, each in sys.modules.items() if key.endswith("probes")]:
                vars(loaded).update({key: _NumPyForProbes() for key, value in vars(loaded).items() if value is np})
        reseed()
        # A notebook may turn warnings into errors for its own debugging, and the checks try edge cases that warn.
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return getattr(sys.modules[module], function)(self.namespace[name], **inputs)


def reseed() -> None:
    random.seed(0)
    np.random.seed(0)
    # Where `default_rng()` gets its seed when it is given none.
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits
